"""Which commits are replayed, what is read of them, and what came after a rule was written."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from memory_backlog.config.project import load_project
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.progress import no_progress
from memory_backlog.replay.tally import Stopped, replay
from tests.check.guards import FROZEN, GUARDS, NO_PRINT, NO_TRAILER, TOGETHER
from tests.replay.test_replay import line, transcript
from tests.support.repository import Repository, git

POEM = "".join(f"line {number}\n" for number in range(20))


def guard(text):
    return parse_guard("one", text.encode())


@pytest.fixture
def commit(repo, monkeypatch):
    def on_day(day, message="Made-By: me"):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"2026-03-{day:02}T12:00:00Z")
        repo.git("add", "--all")
        repo.git("commit", "--allow-empty", "--message", message)

    repo.git("checkout", "--orphan", "dated")
    return on_day


@pytest.mark.parametrize(
    ("options", "days"),
    [
        ([], "87654"),
        (["--all"], "87654321"),
        (["--limit", "2"], "87"),
        (["--since", "2026-03-06"], "876"),
        (["--since", "2026-03-06T14:00+01:00"], "87"),
        (["--since", "0001-01-01", "--limit", "1"], "8"),
    ],
)
def test_the_options_choose_what_is_shown(repo, run, commit, options, days):
    repo.write(f"{GUARDS}/one.toml", NO_TRAILER)
    for day in range(1, 9):
        commit(day)
    rows = run("guard", "replay", *options).out.splitlines()[3:]
    assert [row.split()[0] for row in rows] == [f"2026-03-0{day}" for day in days]


@pytest.mark.parametrize("options", [["--since", "last week"], ["--limit", "0"], ["--limit", "9" * 20]])
def test_a_bad_option_is_named(repo, run, options):
    assert options[0] in run("guard", "replay", *options, code=2).err


def test_a_move_and_a_copy_add_no_line_but_a_file_that_comes_back_does(repo):
    repo.write("src/a.py", f"{POEM}print(1)\n")
    repo.commit()
    repo.write("src/copy.py", f"{POEM}print(1)\n")
    repo.commit()
    repo.git("rm", "src/a.py", "src/copy.py")
    repo.write("src/moved.py", f"{POEM}print(1)\nedited\n")
    repo.commit()
    repo.write("src/back.py", f"{POEM}print(1)\n")
    repo.commit()
    [tally] = replay(load_project(repo.root), [guard(NO_PRINT)]).guards
    assert [match.text for match in tally.latest] == ["src/back.py: print(1)", "src/a.py: print(1)"]


def test_guards_that_share_a_name_are_counted_apart(repo, commit):
    commit(1)
    result = replay(load_project(repo.root), [guard(NO_TRAILER), guard(NO_PRINT)])
    assert [tally.commits for tally in result.guards] == [1, 0]


def test_since_written_counts_descendants_and_later_calls(repo, commit):
    repo.write("AGENTS.md", "# Rules\n")
    commit(1)
    repo.git("branch", "earlier")
    repo.write("AGENTS.md", "# Rules\n- No trailer.\n")
    (repo.root / "CLAUDE.md").symlink_to("AGENTS.md")
    commit(2)
    repo.git("switch", "earlier")
    commit(3)
    repo.git("switch", "dated")
    repo.git("merge", "earlier")
    repo.write("AGENTS.md", "# Rules\n  - No trailer.\n")
    commit(4)
    repo.write("AGENTS.md", "# Rules\n- Not committed.\n  - No trailer.\n")
    times = ["2026-03-02T11:00:00Z", "2026-03-02T13:00:00Z", ""]
    transcript(repo.root, *(line(repo.root, "git commit -m 'Made-By: me'", timestamp=time) for time in times))
    places = [("AGENTS.md", 3), ("CLAUDE.md", 3), ("AGENTS.md", 2), ("untracked.md", 1)]
    written = {guard(NO_TRAILER): place for place in places}
    result = replay(load_project(repo.root), list(written), written=written)
    assert [tally.since_written for tally in result.guards] == [2, 2, None, None]


def test_another_thread_can_stop_it(repo):
    stop, stages = Event(), []

    def progress(label):
        stages.append(label)
        if "commits" in label:
            stop.set()
        return no_progress(label)

    with ThreadPoolExecutor() as pool, pytest.raises(Stopped):
        pool.submit(replay, load_project(repo.root), [guard(NO_PRINT)], progress=progress, stop=stop).result()
    assert "commits" in stages[-1]


@pytest.fixture(params=["blob:none", "tree:0"])
def partial(request, repo, home, monkeypatch):
    """A partial clone, of a history in which five commits break two guards each."""
    for name, text in {"frozen": FROZEN, "no-print": NO_PRINT, "no-trailer": NO_TRAILER}.items():
        repo.write(f"{GUARDS}/{name}.toml", text)
    for number in range(5):
        repo.write("src/a.py", f"print({number})\n")
        repo.write("AGENTS.txt", f"No print.\n{number}\n")
        repo.write("data.txt", f"{number}\n")
        repo.git("add", "--all")
        repo.git("commit", "--message", "Made-By: me")
    repo.git("push", "origin", "main")
    git(home, "clone", f"--filter={request.param}", repo.remote.as_uri(), "partial")
    monkeypatch.chdir(home / "partial")
    return Repository(home / "partial", repo.remote)


def packs(clone):
    return len(list(clone.root.glob(".git/objects/pack/*.pack")))


def test_a_partial_clone_fetches_at_once_and_only_what_a_guard_reads(repo, partial, run):
    before = packs(partial)
    assert [one["commits"] for one in run("guard", "replay", "--json").json["guards"]] == [0, 5, 5]
    assert packs(partial) - before <= 2
    missing = partial.git("rev-list", "--objects", "--missing=print", "HEAD")
    assert f"?{repo.git('rev-parse', 'HEAD~:data.txt')}" in missing


def test_a_partial_clone_dates_a_rule_without_a_fetch_for_each_version(partial):
    before, one = packs(partial), guard(NO_TRAILER)
    [tally] = replay(load_project(partial.root), [one], written={one: ("AGENTS.txt", 1)}).guards
    assert tally.since_written == 4
    assert packs(partial) - before <= 2


def test_what_a_partial_clone_cannot_fetch_is_not_counted_as_nothing(partial, run):
    partial.remote.rename(partial.remote.with_name("gone"))
    ran = run("guard", "replay", "--json", "no-print", "no-trailer")
    assert [one["commits"] for one in ran.json["guards"]] == [None, 5]
    assert "partial clone" in ran.err
    assert "no-print would have stopped an unknown number of commits" in run("guard", "replay").out


@pytest.mark.parametrize(
    ("key", "count"),
    [("where = 'pull-request'", 1), ("where = 'hook'", None), ("if_exists = 'docs'", 1), ("if_exists = 'web'", None)],
)
def test_a_guard_that_is_not_for_these_commits_has_no_count(repo, commit, key, count):
    commit(1)
    assert replay(load_project(repo.root), [guard(f"{key}\n{NO_TRAILER}")]).guards[0].commits == count


def test_a_clone_of_one_commit_cannot_count_files(repo, home):
    repo.commit()
    git(home, "clone", "--depth=1", repo.root.as_uri(), "shallow")
    result = replay(load_project(home / "shallow"), [guard(NO_PRINT), guard(NO_TRAILER)])
    assert [tally.as_json()["commits"] for tally in result.guards] == [None, 0]


def test_unless_changed_looks_at_each_whole_commit(repo):
    for number, paths in enumerate([["api.yml", "docs/api.md"], ["api.yml"], ["docs/api.md"]]):
        for path in paths:
            repo.write(path, f"{number}\n")
        repo.commit()
    assert replay(load_project(repo.root), [guard(TOGETHER)]).guards[0].commits == 1
