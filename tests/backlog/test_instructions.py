import pytest

from memory_backlog.backlog.instructions import forget_add, teach_add
from memory_backlog.proof.block import CLOSING, OPENING
from tests.redaction.made_up import GITHUB_TOKEN
from tests.support.memories import edit
from tests.support.repository import MIRRORS

LINE = f"- Be brief ([why]({MIRRORS}/brief.md))"


@pytest.fixture
def agents(repo):
    repo.draft("brief", description="Be brief")
    repo.draft("plan", description="Plan first")
    return repo.root / "AGENTS.md"


def test_a_rule_gets_a_line_that_it_cites_and_that_claude_imports(repo, run, agents):
    out = run("promote", "brief", "--instruction").out
    assert agents.read_text() == f"{OPENING}\n## Rules from past corrections\n\n{LINE}\n{CLOSING}\n"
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
        ("```\nnever closed\n", "inside a code fence"),
        ("Caf\xe9".encode("latin-1"), "AGENTS.md:1: the text is not UTF-8"),
        ("x" * ((1 << 20) - 10), "larger than 1 MiB"),
    ],
    ids=["no end", "doubled", "open fence", "not UTF-8", "full"],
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
