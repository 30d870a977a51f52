import subprocess
import sys

import pytest

from memory_backlog.backlog.instructions import forget_add, teach_add
from memory_backlog.proof.block import CLOSING, OPENING
from tests.redaction.made_up import GITHUB_TOKEN
from tests.support.memories import edit
from tests.support.repository import MIRRORS

LINE = f"- Be brief ([why]({MIRRORS}/brief.md))"
CONFLICT = "<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> theirs\n"


@pytest.fixture
def agents(repo):
    repo.draft("brief", description="Be brief")
    repo.draft("plan", description="Plan first")
    return repo.root / "AGENTS.md"


def test_a_rule_gets_a_line_that_it_cites_and_that_claude_imports(repo, run, agents):
    out = run("promote", "brief", "--instruction").out
    assert agents.read_text() == f"{OPENING}\n\n## Rules from past corrections\n\n{LINE}\n\n{CLOSING}\n"
    assert repo.values("brief").promoted_in == "AGENTS.md::brief"
    assert (repo.root / "CLAUDE.md").read_text() == "@AGENTS.md\n"
    assert not (repo.root / "GEMINI.md").exists()
    assert out.startswith(f"wrote AGENTS.md\nwrote CLAUDE.md\npromoted {MIRRORS}/brief.md\n")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("head", ["", "\ufeff", "\ufeff# Ours\x0c  \n\n"])
def test_every_other_byte_stays(run, agents, head, newline):
    before, after = f"{head}{OPENING}\nOur own note\n", f"{CLOSING}\n\nNo last line end"
    agents.write_bytes((before + after).replace("\n", newline).encode())
    run("promote", "brief", "--instruction")
    assert agents.read_bytes() == f"{before}{LINE}\n{after}".replace("\n", newline).encode()


def test_a_reworded_line_stays_until_text_replaces_it(repo, run, agents):
    run("promote", "brief", "plan", "--instruction")
    edit(agents, "Be brief", "Use few words")
    repo.commit()
    assert run("promote", "brief", "--instruction").out == "brief is promoted already.\n"
    assert repo.is_clean
    assert "was redacted" in run("promote", "brief", "--instruction", "--text", "Ask sam@corp.io").out
    assert "\n- Ask [redacted email] ([why]" in agents.read_text()
    assert agents.read_text().count("brief.md") == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"# Ours\n{OPENING}\n", "AGENTS.md:2: the block of rules has no end"),
        (f"{OPENING}\n{CLOSING}\n" * 2, "more than once"),
        (
            f"{OPENING}\n{CONFLICT.format('- a', '- b')}{CLOSING}\n",
            "AGENTS.md:2: the block of rules has a merge conflict",
        ),
        (CONFLICT.format(*[f"{OPENING}\n{CLOSING}"] * 2), "AGENTS.md:1: the block of rules has a merge conflict"),
        ("```\nnever closed\n", "inside a code fence"),
        ("Caf\xe9".encode("latin-1"), "AGENTS.md:1: the text is not UTF-8"),
        ("x" * ((1 << 20) - 10), "larger than 1 MiB"),
    ],
    ids=["no end", "doubled", "conflict", "conflict around", "open fence", "not UTF-8", "full"],
)
def test_a_file_that_cannot_take_the_line_is_named_and_nothing_changes(repo, run, agents, text, cause):
    repo.write(agents, text)
    repo.commit()
    assert cause in run("promote", "brief", "--instruction", code=1).err
    assert repo.is_clean


def test_a_mirror_that_fails_check_becomes_no_instruction_and_nor_does_any_other(repo, run, agents):
    repo.draft("leak", body=f"Use {GITHUB_TOKEN}\n")
    repo.commit()
    error = run("promote", "brief", "leak", "--instruction", code=1).err
    assert "leak.md:12: a credential" in error
    assert GITHUB_TOKEN not in error
    assert repo.is_clean


@pytest.mark.parametrize("text", ["@AGENTS.md", "\ufeff@./AGENTS.md\r\n", "- Follow @AGENTS.md too\n"])
def test_a_file_that_imports_already_is_left_alone(repo, run, agents, text):
    claude = repo.write("CLAUDE.md", text)
    run("promote", "brief", "--instruction")
    assert claude.read_bytes() == text.encode()


@pytest.mark.parametrize("text", ["`@AGENTS.md`", "```\n@AGENTS.md\n```", "<!-- @AGENTS.md -->", "@docs/AGENTS.md"])
def test_a_mention_is_no_import(repo, run, agents, text):
    claude = repo.write("CLAUDE.md", text)
    run("promote", "brief", "--instruction")
    assert claude.read_text() == f"{text}\n\n@AGENTS.md\n"


def test_gemini_imports_it_where_gemini_is_used(repo, run, agents):
    repo.write(".gemini/settings.json", "{}")
    run("promote", "brief", "--instruction")
    assert (repo.root / "GEMINI.md").read_text() == "@AGENTS.md\n"


@pytest.mark.parametrize(("link", "target"), [("CLAUDE.md", "AGENTS.md"), ("AGENTS.md", "CLAUDE.md")])
def test_one_file_with_two_names_does_not_import_itself(repo, run, agents, link, target):
    repo.write(target, "# Ours\n")
    (repo.root / link).symlink_to(target)
    assert "warning" not in run("promote", "brief", "--instruction").out
    assert (repo.root / link).is_symlink()
    assert LINE in agents.read_text()
    assert "@" not in agents.read_text()


@pytest.mark.parametrize("name", ["AGENTS.md", "CLAUDE.md"])
def test_a_committed_link_is_not_followed_out_of_the_repository(repo, run, agents, home, name):
    (repo.root / name).symlink_to(home / "notes.md")
    repo.commit()
    assert "leads out" in run("promote", "brief", "--instruction", code=1).err
    assert not (home / "notes.md").exists()
    assert repo.is_clean


def test_the_sentence_about_add_is_written_once_and_can_be_taken_out(repo, run, agents):
    run("promote", "brief", "--instruction")
    before = agents.read_text()
    assert teach_add(repo.root) == ["AGENTS.md"]
    assert teach_add(repo.root) == []
    assert "memory-backlog add" in agents.read_text()
    assert forget_add(repo.root) == ["AGENTS.md"]
    assert agents.read_text() == before


def test_taking_out_the_only_sentence_leaves_one_blank_line_even_if_it_was_wrapped(repo, agents):
    teach_add(repo.root)
    edit(agents, "feedback memories", "feedback\n  memories")
    forget_add(repo.root)
    assert agents.read_text() == f"{OPENING}\n\n## Rules from past corrections\n\n{CLOSING}\n"


@pytest.mark.parametrize("padding", ["\n", ""], ids=["new block", "block of 1.1"])
@pytest.mark.parametrize("slugs", [("ask", "test"), ("ask", "check"), ("check", "test")])
def test_two_branches_that_each_add_a_line_merge(repo, run, agents, slugs, padding):
    for slug in slugs:
        repo.draft(slug)
    agents.write_text(f"{OPENING}\n{padding}{LINE.replace('brief', 'plan')}\n{LINE}\n{padding}{CLOSING}\n")
    repo.commit()
    for slug in slugs:
        repo.git("checkout", "-b", slug, "main")
        run("promote", slug, "--instruction")
        repo.commit()
    repo.git("merge", "--no-edit", slugs[0])
    assert agents.read_text().count("[why]") == 4


@pytest.mark.parametrize(("way", "file"), [("--instruction", "AGENTS.md"), ("--adr", "docs/adr/README.md")])
def test_promotions_at_the_same_time_are_all_kept(repo, way, file):
    slugs = [f"rule-{letter}" for letter in "abcdef"]
    repo.write("docs/adr/README.md", "# Records\n\n- [0001](0001-first.md) First\n")
    repo.write("docs/adr/0001-first.md", "# First\n\nStatus: Accepted\n")
    for slug in slugs:
        repo.draft(slug, name=slug, description=slug)
    runs = [subprocess.Popen([sys.executable, "-m", "memory_backlog", "promote", slug, way]) for slug in slugs]
    assert [one.wait() for one in runs] == [0] * 6
    assert [slug for slug in slugs if slug not in (repo.root / file).read_text()] == []


@pytest.mark.parametrize(
    "wrapped", ["* Old\n  words {}", "* Old\nwords\n{}", "* Old {}\n  words", "* Old\n  {} words", "* Old {}\nwords"]
)
def test_rewording_replaces_the_whole_of_a_wrapped_line_and_no_more(run, agents, wrapped):
    link = f"([why]({MIRRORS}/brief.md))"
    around = f"{OPENING}\n* A note\n  of ours\n{{}}\n  - A detail\n{CLOSING}\n"
    agents.write_text(around.format(wrapped.format(link)))
    run("promote", "brief", "--instruction", "--text", "New")
    assert agents.read_text() == around.format(f"* New {link}")


def test_a_line_that_two_rules_share_is_not_reworded(run, agents):
    agents.write_text(f"{OPENING}\n{LINE} ([why]({MIRRORS}/plan.md))\n{CLOSING}\n")
    assert "shares its line" in run("promote", "brief", "--instruction", "--text", "New", code=1).err


@pytest.mark.parametrize(
    ("path", "text", "warning"),
    [
        (".gitignore", "CLAUDE.md\n", "CLAUDE.md:1: warning: git ignores it"),
        ("AGENTS.override.md", "Use tabs.\n", "AGENTS.override.md:1: warning: Codex reads it in place of AGENTS.md"),
    ],
)
def test_a_file_that_keeps_the_rules_from_an_agent_is_named_at_once_and_by_check(
    repo, run, agents, path, text, warning
):
    repo.write(path, text)
    assert warning.replace(":1: warning", "") in run("promote", "brief", "--instruction").out
    assert warning in run("check").out


@pytest.mark.parametrize("name", ["CLAUDE.md", "GEMINI.md"])
@pytest.mark.parametrize("left", ["# Ours\n", "<!-- @AGENTS.md -->\n", None])
def test_a_change_that_removes_the_import_is_warned_of(repo, run, agents, name, left):
    repo.write("GEMINI.md", "")
    run("promote", "brief", "--instruction")
    repo.commit()
    assert "0 warnings" in run("check").out
    repo.write(name, left) if left else (repo.root / name).unlink()
    assert f"{name}:1: warning: without the import @AGENTS.md" in run("check", "--base", "HEAD").out
