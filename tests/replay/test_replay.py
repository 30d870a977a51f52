import json

import pytest

from memory_backlog.replay.transcripts import MAX_LINE_BYTES
from tests.support.calls import save_guard
from tests.support.memories import set_personal, usual_folder, write

NO_PRINT = "[[file]]\npaths = 'src/*.py'\nadds = 'print'\n"


def line(cwd, given="git push -f", tool="Bash", **fields):
    given = {"command": given} if isinstance(given, str) else given
    content = [{"type": "text", "text": "git push -f"}, {"type": "tool_use", "id": "a", "name": tool, "input": given}]
    return json.dumps({"type": "assistant", "cwd": str(cwd), "message": {"content": content}, **fields})


def result(error=None, **reported):
    """Of the call before it."""
    block = {"type": "tool_result", "tool_use_id": "a", "content": error or "", "is_error": bool(error)}
    return json.dumps({"type": "user", "message": {"content": [block]}, "toolUseResult": error or reported})


def transcript(start, *lines, name="one.jsonl"):
    return write(usual_folder(start).parent / name, "\n".join(lines))


@pytest.fixture
def stopped(repo, run):
    """How many commits, or calls, one guard would have stopped."""

    def count(what, *matchers):
        save_guard(repo, "one", *matchers)
        return run("guard", "replay", "--json").json["guards"][0][what]

    return count


def test_a_commit_counts_once_for_its_lines_and_its_message(repo, stopped):
    repo.write("src/a.py", "print(1)\nprint(2)\n")
    repo.write("src/b.py", "print(3)\n")
    repo.commit()
    repo.write("src/a.py", "print(1)\n")
    repo.git("mv", "src/b.py", "src/c.py")
    repo.commit()
    repo.git("commit", "--allow-empty", "-m", "WIP")
    assert stopped("commits", f"{NO_PRINT}[[commit]]\ntext = 'WIP'") == 2


def test_subfolders_worktrees_and_subagents_are_this_projects(repo, stopped):
    tree = repo.root.with_name("elsewhere")
    repo.git("worktree", "add", tree)
    for start in (repo.root, repo.root / "deleted/since", tree):
        transcript(start, line(start))
    transcript(repo.root, line(repo.root), name="one/subagents/agent-1.jsonl")
    assert stopped("calls") == 4


def test_another_projects_transcripts_are_never_read(repo, stopped):
    for name in ("widgets-web", "widgets/vendored"):
        start = repo.another_checkout(name).root
        transcript(start, line(start), line(repo.root))
    assert stopped("calls") == 0


def test_paths_in_a_deleted_worktree_start_from_its_root(repo, stopped):
    tree = repo.root / ".claude/worktrees/gone"
    transcript(tree, line(tree, {"file_path": f"{tree}/src/a.py", "content": "print(1)"}, "Write"))
    assert stopped("calls", NO_PRINT) == 1


def test_a_call_is_judged_on_its_recorded_branch_and_not_on_todays_files(repo, stopped):
    repo.write("src/a.py", "print(1)\n")
    edit = {"file_path": "src/a.py", "old_string": "pass", "new_string": "print(1)"}
    commits = [line(repo.root, "git commit", gitBranch=branch) for branch in ("main", "fix", "")]
    transcript(repo.root, *commits, line(repo.root, edit, "Edit"))
    assert stopped("calls", f"{NO_PRINT}[[command]]\nrun = 'git commit'\nbranch = 'main'") == 2


@pytest.mark.parametrize(
    ("tool", "given", "before", "count"),
    [
        ("Edit", {"old_string": "log", "new_string": "print"}, "log(1)\n", 1),
        ("Edit", {"old_string": "log(1)", "new_string": "print(1)"}, "# log(1)\n", 0),
        ("Write", {"content": "print(1)\nx\n"}, "print(1)\n", 0),
        ("Write", {"content": "print(1)\nx\n"}, None, 1),
    ],
)
def test_an_edit_is_judged_against_the_file_that_its_result_recorded(repo, stopped, tool, given, before, count):
    transcript(repo.root, line(repo.root, given | {"file_path": "a.py"}, tool), result(originalFile=before))
    assert stopped("calls", "[[file]]\nadds = '^print\\('") == count


def test_calls_before_the_date_are_left_out(repo, run):
    save_guard(repo, "no-force")
    transcript(repo.root, *(line(repo.root, timestamp=f"2026-03-0{day}T10:00:00.000Z") for day in (1, 2, 3)))
    assert run("guard", "replay", "--json", "--since", "2026-03-02").json["calls"] == 2


def test_a_line_that_a_forked_session_repeats_counts_once(repo, stopped):
    transcript(repo.root, line(repo.root, uuid="a"))
    transcript(repo.root, line(repo.root, uuid="a"), line(repo.root, uuid="b"), name="fork.jsonl")
    assert stopped("calls") == 2


def test_what_is_not_understood_is_passed_over(repo, stopped):
    huge = json.dumps({"type": "user", "tool_use": "x" * MAX_LINE_BYTES})
    odd = ['["tool_use"]', '{"type": "assistant", "message": "tool_use"}', line(repo.root, [1]), line(repo.root)[:-9]]
    transcript(repo.root, huge, *odd, line(repo.root, tool="Read"), line(repo.root))
    assert stopped("calls") == 1


def test_the_latest_matches_are_shown_newest_first_redacted_and_as_text(repo, run):
    save_guard(repo, "no-force")
    set_personal('[redaction]\npatterns = ["initech"]\n')
    text = "git push -f /home/dana/initech '\x1b[2J'"
    transcript(repo.root, *(line(repo.root, text, timestamp=f"2026-03-0{day}T10:00:00Z") for day in range(1, 8)))
    out = run("guard", "replay").out
    assert "no-force would have stopped 7 calls" in out
    assert [row.split()[0] for row in out.splitlines()[-5:]] == [f"2026-03-0{day}" for day in (7, 6, 5, 4, 3)]
    assert not any(private in out for private in ("dana", "initech", "\x1b"))


def test_it_writes_nothing(repo, run):
    save_guard(repo, "no-force")
    transcript(repo.root, line(repo.root))
    before = set(repo.root.parent.rglob("*"))
    run("guard", "replay")
    assert set(repo.root.parent.rglob("*")) == before


def test_a_broken_guard_is_named_and_the_others_are_replayed(repo, run):
    save_guard(repo, "no-force")
    save_guard(repo, "faulty", "nonsense = 1")
    ran = run("guard", "replay", "--json", code=1)
    assert "faulty.toml" in ran.err
    assert ran.json == {"commits": 1, "calls": 0, "guards": [{"name": "no-force", "commits": 0, "calls": 0}]}
    run("guard", "replay", "no-force")
    run("guard", "replay", "unknown", code=2)


def test_a_repository_with_no_commit_has_nothing_to_replay(repo, stopped):
    repo.git("checkout", "--orphan", "fresh")
    assert stopped("commits") == 0
