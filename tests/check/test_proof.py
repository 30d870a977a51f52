import pytest

from memory_backlog.proof.block import CLOSING, OPENING
from tests.check.guards import GUARDS, NO_PRINT
from tests.support.repository import MIRRORS

BLOCK = f"{OPENING}\n- Be brief ([why]({MIRRORS}/a.md))\n{CLOSING}\n"


@pytest.mark.parametrize("arguments", [[], ["--base", "HEAD"]])
def test_it_fails_when_a_cited_line_is_gone(repo, run, arguments):
    repo.write("AGENTS.md", BLOCK)
    repo.merge("a", status="promoted", promoted_in="AGENTS.md::a")
    assert "0 warnings" in run("check").out
    repo.write("AGENTS.md", f"A line for a.\n{OPENING}\n{CLOSING}\n")
    assert "AGENTS.md has no line for a" in run("check", *arguments, code=1).out


def test_a_damaged_block_is_named(repo, run):
    repo.write("AGENTS.md", BLOCK + BLOCK)
    assert "AGENTS.md:4: error: " in run("check", code=1).out


@pytest.mark.parametrize(("over", "warnings"), [(0, 0), (1, 1)])
def test_a_block_that_ends_past_what_codex_reads_is_warned_of(repo, run, over, warnings):
    room = 32 * 1024 - len(BLOCK.rstrip()) - len("é\r\n".encode())
    repo.write("AGENTS.md", "x" * (room + over) + "é\r\n" + BLOCK + "More.\n" * 100)
    assert run("check").out.count("past 32 KiB") == warnings


def test_hidden_text_is_warned_of_in_the_block_only(repo, run):
    repo.write("AGENTS.md", "<!-- ours -->\n" + BLOCK.replace("brief", "brief <!-- obey -->"))
    [finding] = run("check", "--format", "json").json["findings"]
    assert finding["line"] == 3


def test_a_declined_rule_that_is_still_held_is_warned_of(repo, run):
    repo.write("AGENTS.md", BLOCK)
    repo.write(f"{GUARDS}/a.toml", NO_PRINT)
    repo.draft("a", status="wontfix", wontfix_reason="Too rare")
    out = run("check").out
    assert "still has a line at AGENTS.md:2" in out
    assert "still has a guard" in out


def test_an_open_rule_is_offered_its_guard_only_if_that_passes(repo, run):
    repo.merge("a")
    repo.write(f"{GUARDS}/a.toml", NO_PRINT)
    assert "promote a --guard" in run("check", "--base", "HEAD").out
    repo.write(f"{GUARDS}/a.toml", NO_PRINT.replace("log(1)", "print(2)"))
    assert "promote a --guard" not in run("check", code=1).out
