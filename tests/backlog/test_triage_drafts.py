import io
import shlex
from threading import Event

from rich.console import Console

from memory_backlog.cli.cards import Terminal
from memory_backlog.cli.keyboard import Keyboard
from memory_backlog.cli.triage import counting
from memory_backlog.cli.triage.keys import TriageKeys
from memory_backlog.guards.recipes import recipe_text
from tests.backlog.rules import TRAILERS
from tests.support.repository import MIRRORS
from tests.support.terminal import ENTER, RealTerminal, open_triage

GUARD = ".memory-backlog/guards/a.toml"

TWO_RULES = {"name": "Servers", "description": "Never run `rails server`", "body": "Never run `terraform apply`.\n"}


def guards_of(repo):
    return sorted(file.stem for file in repo.root.glob(".memory-backlog/guards/*"))


def test_enter_saves_every_draft_of_a_rule_and_files_no_issue(repo, run, triage, levels):
    repo.draft("a", **TWO_RULES)
    assert "Suggested: guard. Drafted from the rule's words." in triage(ENTER)[1]
    assert guards_of(repo) == ["a", "a-2"]
    assert levels() == ["guarded"]
    run("check")


def test_a_draft_that_is_emptied_in_the_editor_is_dropped(repo, triage):
    repo.draft("a", **TWO_RULES)
    triage(f"G{ENTER}g", editor=lambda text, _: "" if "rails" in text else text)
    assert guards_of(repo) == ["a"]
    assert "terraform" in (repo.root / GUARD).read_text()


def test_a_second_draft_does_not_take_another_mirrors_name(repo, triage):
    repo.draft("a", **TWO_RULES)
    repo.draft("a-2", kind="preference")
    triage("g")
    assert guards_of(repo) == ["a", "a-3"]


def test_a_guard_that_most_of_the_history_breaks_is_never_suggested_in_silence(repo, triage):
    for _ in range(2):
        repo.git("commit", "--allow-empty", "-m", "Fix it", "-m", "Co-Authored-By: Bot <bot@example.com>")
    repo.draft("a", **TRAILERS)
    overview, card, rest, closing = triage(f"a{ENTER}")
    for screen in (overview, card, rest, closing):
        assert "Most of this project's own history breaks the guard a." in screen


def test_screens_come_before_the_counts_and_then_show_them(repo, monkeypatch):
    repo.draft("a", **TRAILERS)
    may_count, replay = Event(), counting.replay
    monkeypatch.setattr(counting, "replay", lambda *given, **more: may_count.wait() and replay(*given, **more))
    counts, output = counting.Counting((session := open_triage(repo)).project), io.StringIO()

    def keys():
        yield "enter"
        assert "Still counting" in output.getvalue()
        may_count.set()
        counts._threads[0].join()
        yield from ("", "q")

    TriageKeys(session, counts, Terminal(Console(file=output, width=80, height=24), Keyboard(keys()), None)).run()
    assert "It would have stopped 0 of 1 past commit." in output.getvalue()


def test_it_starts_in_a_partial_clone_whose_remote_is_gone(repo, home, monkeypatch):
    for number in range(3):
        repo.write("notes.txt", f"{number}\n")
        repo.commit()
    repo.draft("a", name="No emoji", description="Never use emoji")
    repo.commit()
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "--filter=blob:none", repo.root.as_uri(), str(home / "partial"))
    repo.git("-C", str(home / "partial"), "remote", "set-url", "origin", (home / "gone").as_uri())
    with RealTerminal("-C", home / "partial", "triage") as terminal:
        terminal.wait_for("1 rule needs a decision")
        terminal.process.send(ENTER)
        terminal.wait_for("Past commits could not be counted.")
        terminal.process.send("gq")
        assert terminal.exit_code() == 0


def test_with_an_agent_its_draft_is_offered_now_and_the_next_time(repo, home, triage):
    repo.draft("a", name="Schema", description="Laptops leave the schema alone")
    guard = f'source = "{MIRRORS}/a.md::Laptops leave the schema alone"\n{recipe_text("no-force-push")}'
    (home / "answer").write_text(f"```toml schema\n{guard}```\n")
    with RealTerminal("triage", "--with-command", shlex.join(["cat", str(home / "answer")])) as terminal:
        terminal.wait_for("A guard is ready")
        terminal.process.send("q")
        assert terminal.exit_code() == 0
    assert "Drafted by your agent." in triage("")[-1]
