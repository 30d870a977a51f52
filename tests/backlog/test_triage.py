import signal
from unittest.mock import Mock

import pytest

from memory_backlog import files
from memory_backlog.cli.triage.cards import RECIPE_KEYS
from memory_backlog.guards.recipes import recipe_text
from tests.backlog.rules import TRAILERS
from tests.redaction.made_up import GITHUB_TOKEN
from tests.support.terminal import ENTER, ESCAPE, RealTerminal, open_triage

GUARD = ".memory-backlog/guards/a.toml"


def test_it_needs_a_terminal(repo, rules, run):
    assert "needs a terminal" in run("triage", code=2).err
    assert repo.is_clean


def test_the_overview_counts_open_and_relapsed_rules_by_kind(repo, rules, triage):
    repo.draft("done", status="promoted", promoted_in="'#7'")
    repo.draft("parked", body="<!-- memory-backlog: off -->\n")
    repo.draft("again", name="Rule again", status="promoted", promoted_in="'#7'", relapsed="'2026-01-02'")
    overview, first = triage("q")
    assert "4 rules need a decision" in overview
    assert "3  A matter of judgement" in overview
    assert "Broken again on 2026-01-02, despite #7" in first


def test_a_guard_is_offered_with_what_it_would_have_stopped(repo, run, triage, levels):
    repo.git("commit", "--allow-empty", "-m", "Fix it", "-m", "Co-Authored-By: Bot <bot@example.com>")
    repo.draft("a", **TRAILERS)
    _, card, closing = triage(f"g{ENTER}")
    assert "recipe no-co-author" in card
    assert "would have stopped 1 of 2 past commits." in card
    assert "Done: 1 guard" in closing
    assert levels() == ["guarded"]
    run("check", "--base", "HEAD")


def test_one_key_decides_each_rule(repo, run, rules, triage, levels):
    triage("i1d")
    assert levels() == ["instructed", "open", "declined"]
    assert "Answer briefly" in (repo.root / "AGENTS.md").read_text()
    assert "priority: high" in repo.path("b").read_text()
    run("check", "--base", "HEAD")


def test_a_line_or_a_reason_can_be_typed(repo, rules, triage):
    triage(f"IBe brief{ENTER}Dcancelled{ESCAPE}Dsam@corp.io said no{ENTER}")
    assert "- Be brief" in (repo.root / "AGENTS.md").read_text()
    assert repo.values("b").wontfix_reason == "[redacted email] said no"


def test_skipping_changes_nothing(repo, rules, triage):
    triage(f"sss{ENTER}")
    assert repo.is_clean


def test_a_rule_left_for_an_issue_comes_last_the_next_time(rules, triage):
    triage("2q")
    overview, first = triage("q")
    assert "2 rules need a decision" in overview
    assert "1  Already has an issue or a priority" in overview
    assert "Rule b" in first


def test_one_answer_serves_the_rest_of_a_kind_and_no_other(repo, rules, triage, levels):
    repo.draft("d", name="Rule d", status="issue-open", issue=4)
    assert "Rule d" in triage(f"da{ESCAPE}a{ENTER}")[-1]
    assert levels() == ["declined", "instructed", "instructed", "open"]


def test_one_answer_for_the_rest_shows_the_lines_that_it_would_write(rules, triage):
    assert "instruction  Plan before large work" in triage("a")[-1]


def test_a_description_that_is_the_title_is_shown_once(repo, triage):
    rule = "Say what you found" + ", and then what you changed" * 4
    repo.draft("a", name="a", description=rule, kind="preference")
    assert triage("")[-1].count("Say what you found") == 1


def test_a_long_line_is_pointed_out_before_it_is_written(repo, triage):
    repo.draft("a", description="Be brief. " * 29 + "Be brief.", kind="preference")
    assert "299 characters" in triage("")[-1]


@pytest.mark.parametrize("keys", ["ib", "1b", "db", "sb", "iidbbb", "aib", "eb", "gagb"])
def test_back_restores_every_byte(repo, rules, triage, keys):
    repo.write("CLAUDE.md", "# Ours\r\n")
    repo.commit()
    assert "1 of 3" in triage(keys, editor=lambda text, _: text + "More.\n")[-1]
    assert repo.is_clean


def test_back_undoes_nobody_elses_change(repo, rules, triage):
    def meanwhile(text, _):
        repo.write("AGENTS.md", "Theirs.\n")
        return text

    assert "AGENTS.md has been changed since" in triage("ieb", editor=meanwhile)[-1]
    assert (repo.root / "AGENTS.md").read_text() == "Theirs.\n"


def test_a_duplicate_is_declined_and_its_look_alike_is_then_no_duplicate(repo, triage):
    repo.draft("a", description="Always squash commits when merging a pull request")
    repo.draft("b", description="Always squash the commits when merging a pull request")
    _, first, second = triage("uq")
    assert "Looks like b" in first
    assert "duplicate" not in second
    assert repo.values("a").wontfix_reason == "Duplicate of b"


def test_an_edit_is_redacted_and_used(repo, rules, triage):
    triage("ei", editor=lambda text, _: text.replace("Answer briefly", "Answer sam@corp.io"))
    assert "redacted email" in (repo.root / "AGENTS.md").read_text()
    assert "sam@" not in repo.path("a").read_text()


def test_an_edit_that_breaks_the_mirror_is_refused(repo, rules, triage):
    assert "unknown status" in triage("e", editor=lambda text, _: text.replace("pending", "maybe"))[-1]
    assert repo.is_clean


def test_any_recipe_can_be_chosen(repo, rules, triage):
    key = next(key for key, recipe in RECIPE_KEYS.items() if recipe == "uv-only")
    triage(f"g{key}g")
    assert (repo.root / GUARD).read_text() == recipe_text("uv-only")


def test_a_guard_written_by_hand_is_saved_only_once_it_passes(repo, rules, triage):
    good = recipe_text("no-force-push")
    editor = Mock(side_effect=[bad := good.replace("git push", "git pull", 1), good])
    screens = triage(f"g{ENTER}g{ENTER}g", editor=editor)
    assert "does not stop" in screens[3]
    assert editor.call_args.args[0] == bad
    assert (repo.root / GUARD).read_text() == good


def test_after_a_relapse_the_guard_is_mended_or_the_rule_is_filed_again(repo, triage):
    repo.write(GUARD, recipe_text("no-force-push"))
    repo.draft("a", status="promoted", promoted_in=GUARD, relapsed="'2026-01-02'")
    repo.draft("b", status="promoted", promoted_in="'#7'", relapsed="'2026-01-02'")
    triage(f"gg{ENTER}", editor=lambda text, _: text.replace("stops = [", 'stops = ["git push -uf", '))
    assert "git push -uf" in (repo.root / GUARD).read_text()
    assert repo.values("b").status == "pending"
    assert "relapsed" not in repo.path("a").read_text() + repo.path("b").read_text()


def test_a_rule_that_cannot_be_saved_waits_and_stops_no_other(repo, rules, triage):
    repo.draft("b", name="Rule b", kind="preference", body=f"Use {GITHUB_TOKEN}.\n")
    screen = triage("ai")[-1]
    assert "Rule b" in screen
    assert "must pass" in " ".join(screen.split())
    assert [repo.values(slug).status for slug in "abc"] == ["promoted", "pending", "promoted"]


def test_ctrl_c_in_the_middle_of_a_decision_leaves_no_half_of_it(repo, monkeypatch):
    repo.merge("a", **TRAILERS)
    session = open_triage(repo)
    write = files.write_text
    monkeypatch.setattr(files, "write_text", lambda path, text: write(path, text) if ".toml" in path else interrupt())
    interrupt = Mock(side_effect=KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        session.decide(session.waiting, None)
    assert repo.is_clean


def test_an_editor_that_reads_lines_gets_the_terminal_with_its_echo(rules, monkeypatch):
    monkeypatch.setenv("VISUAL", "sh -c 'printf Choose:; read answer'")
    with RealTerminal("triage") as terminal:
        terminal.wait_for("3 rules need a decision")
        terminal.process.send(f"{ENTER}e")
        terminal.wait_for("Choose:")
        terminal.process.send("first")
        terminal.wait_for("Choose:first")
        terminal.process.send(ENTER)
        terminal.wait_for("1 of 3")
        terminal.process.send("q")
        assert terminal.exit_code() == 0


def test_on_a_real_terminal_ctrl_c_keeps_what_was_decided(repo, rules, levels):
    repo.draft("b", name="테스트를 먼저 작성한다", kind="preference", body="긴 문단입니다.\n\n" * 2000)
    with RealTerminal("triage") as terminal:
        terminal.wait_for("3 rules need a decision")
        terminal.process.send(f"{ENTER}i")
        terminal.wait_for("2 of 3")
        terminal.process.send("  ")
        assert "테스트를 먼저 작성한다" in terminal.wait_for("lines 3").splitlines()[1]
        terminal.process.sendintr()
        assert terminal.exit_code() == 130
    assert "1 instruction, 2 still to decide." in terminal.output
    assert levels() == ["instructed", "open", "open"]


@pytest.mark.parametrize(
    "keys", ["idd", f"i{ENTER * 3}", f"IBe brief.{ENTER}Do not add a summary.{ENTER}" + "d" * 9000]
)
def test_keys_typed_ahead_decide_no_other_rule(rules, levels, keys):
    with RealTerminal("triage") as terminal:
        terminal.wait_for("3 rules need a decision")
        terminal.process.send(ENTER + keys)
        terminal.wait_for("2 of 3")
        terminal.process.send("q")
        assert terminal.exit_code() == 0
    assert levels() == ["instructed", "open", "open"]


def test_a_paste_is_text_in_a_line_and_no_answer_anywhere_else(repo, rules, triage):
    paste = f"\x1b[200~Be brief.{ENTER}Do not ramble.{ENTER}\x1b[201~"
    triage(f"{paste}I{paste}{ENTER}\x1b[200~d\x1b[201~")
    assert "- Be brief. Do not ramble. (" in (repo.root / "AGENTS.md").read_text()
    assert [repo.values(slug).status for slug in "abc"] == ["promoted", "pending", "pending"]


def test_sigterm_gives_the_terminal_back(rules):
    with RealTerminal("triage") as terminal:
        terminal.wait_for("3 rules need a decision")
        terminal.process.kill(signal.SIGTERM)
        assert terminal.exit_code() == 143
    assert "\x1b[?1049l" in terminal.output
    assert "\x1b[?2004l" in terminal.output


def test_one_answer_for_the_rest_cannot_be_typed_ahead(repo, rules):
    with RealTerminal("triage") as terminal:
        terminal.wait_for("3 rules need a decision")
        terminal.process.send(f"{ENTER}add")
        terminal.wait_for("One answer for 3 rules")
        terminal.process.sendintr()
        assert terminal.exit_code() == 130
    assert repo.is_clean
