import os
from pathlib import Path

import pytest

from memory_backlog.audit.reading import read_personal, read_repository
from memory_backlog.config.project import load_project
from memory_backlog.errors import UsageError
from memory_backlog.files import MAX_BYTES
from memory_backlog.guards.recipes import recipe_text

TEXT = "Be brief.\n"


def read(repo, *named):
    return read_repository(load_project(repo.root), list(map(Path, named)))


def paths(reading):
    return [file.path for file in reading.files]


@pytest.mark.parametrize(
    "path",
    [
        "AGENTS.md",
        "web/deep/CLAUDE.md",
        "GEMINI.md",
        ".claude/CLAUDE.md",
        ".claude/rules/web/style.md",
        ".github/copilot-instructions.md",
        ".github/instructions/web.instructions.md",
        ".cursor/rules/web.mdc",
        ".cursorrules",
    ],
)
def test_an_instruction_file_is_read_before_it_is_committed(repo, path):
    repo.write(path, TEXT)
    assert paths(read(repo)) == [path]


@pytest.mark.parametrize("path", ["docs/agents.md", "clients/AGENTS.md", "CLAUDE.local.md", ".claude/rules/logo.png"])
def test_other_files_and_private_ones_are_not(repo, path):
    repo.write(".gitignore", "clients/\n")
    repo.write(path, TEXT)
    assert paths(read(repo)) == []


def test_a_file_with_several_names_is_read_once_under_its_own(repo):
    repo.write("CLAUDE.md", TEXT)
    (repo.root / "AGENTS.md").symlink_to("CLAUDE.md")
    assert paths(read(repo)) == ["CLAUDE.md"]


def test_a_link_to_a_folder_of_the_repository_is_followed(repo):
    repo.write("docs/rules/web.md", TEXT)
    (repo.root / ".claude").mkdir()
    (repo.root / ".claude/rules").symlink_to("../docs/rules")
    assert paths(read(repo)) == [".claude/rules/web.md"]


@pytest.mark.parametrize("named", [[], ["AGENTS.md"]])
@pytest.mark.parametrize("target", ["../diary.md", "ignored.md", ".git/config", "gone.md", ".."])
def test_a_link_to_anything_else_is_named_and_not_read(repo, target, named):
    repo.write(".gitignore", "ignored.md\n")
    repo.write("ignored.md", TEXT)
    repo.write("../diary.md", TEXT)
    (repo.root / "AGENTS.md").symlink_to(target)
    reading = read(repo, *named)
    assert reading.files == []
    assert "AGENTS.md is not read" in reading.passed_over[0]


def test_a_link_to_itself_is_an_error(repo):
    (repo.root / "AGENTS.md").symlink_to("AGENTS.md")
    assert read(repo).errors == ["AGENTS.md: it is not a regular file"]


def test_a_tracked_folder_that_became_a_link_out_is_not_read(repo):
    repo.write("web/AGENTS.md", TEXT)
    repo.commit()
    (repo.root / "web").rename(repo.root.parent / "private")
    (repo.root / "web").symlink_to("../private")
    assert read(repo).files == []


def test_a_file_that_was_deleted_is_no_error(repo):
    repo.write("AGENTS.md", TEXT)
    repo.commit()
    (repo.root / "AGENTS.md").unlink()
    assert read(repo).errors == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"x" * (MAX_BYTES + 1), "larger than 1 MiB"), (b"caf\xe9", "not UTF-8"), (TEXT.encode("utf-16-le"), "NUL")],
    ids=["large", "Latin-1", "UTF-16"],
)
def test_a_file_that_cannot_be_used_is_refused_by_name_and_the_others_are_read(repo, data, cause):
    (repo.root / "AGENTS.md").write_bytes(data)
    repo.write("CLAUDE.md", TEXT)
    reading = read(repo)
    assert reading.errors[0].startswith("AGENTS.md:")
    assert cause in reading.errors[0]
    assert paths(reading) == ["CLAUDE.md"]


def test_a_named_pipe_is_not_waited_for(repo):
    repo.write("AGENTS.md", TEXT)
    repo.commit()
    (repo.root / "AGENTS.md").unlink()
    os.mkfifo(repo.root / "AGENTS.md")
    assert read(repo).errors == ["AGENTS.md: it is not a regular file"]


def test_only_mirrors_that_are_open_or_instructed_are_read(repo, run):
    for slug in ("open", "instructed", "guarded", "declined"):
        repo.draft(slug, description=f"A rule that is {slug}")
    repo.draft("parked", body="<!-- memory-backlog: off -->\n")
    repo.write(".memory-backlog/guards/guarded.toml", recipe_text("no-force-push"))
    run("promote", "instructed", "--instruction")
    run("promote", "guarded", "--guard")
    run("wontfix", "declined", "--reason", "Out of date")
    assert [file.entry.slug for file in read(repo).files if file.entry] == ["instructed", "open"]


def test_any_file_of_the_repository_can_be_named_from_a_subfolder(repo, monkeypatch):
    repo.write("AGENTS.md", TEXT)
    repo.write("web/STYLE.md", TEXT)
    monkeypatch.chdir(repo.root / "web")
    assert paths(read(repo, "STYLE.md", "../web/STYLE.md")) == ["web/STYLE.md"]


@pytest.mark.parametrize(
    ("named", "cause"),
    [("gone.md", "no such file"), ("docs", "is a folder"), ("../diary.md", "outside"), ("ignored.md", "git ignores")],
)
def test_a_named_file_that_is_not_the_repositorys_is_a_usage_error(repo, named, cause):
    repo.write(".gitignore", "ignored.md\n")
    repo.write("ignored.md", TEXT)
    repo.write("../diary.md", TEXT)
    with pytest.raises(UsageError, match=cause):
        read(repo, named)


def test_a_persons_own_files_are_read_once_through_their_links(repo, home):
    repo.write(home / "dotfiles/rules.md", TEXT)
    repo.write(home / ".claude/rules/git.md", TEXT)
    repo.write(home / ".claude/projects/shop/memory/deal.md", TEXT)
    (home / ".codex").mkdir()
    for link in (".claude/CLAUDE.md", ".codex/AGENTS.md"):
        (home / link).symlink_to(home / "dotfiles/rules.md")
    assert paths(read_personal([])) == ["~/.claude/CLAUDE.md", "~/.claude/rules/git.md"]
    assert paths(read_personal([home / "dotfiles/rules.md"])) == ["~/.claude/CLAUDE.md"]
    with pytest.raises(UsageError, match="none of your global instruction files"):
        read_personal([home / ".claude/projects/shop/memory/deal.md"])


def test_a_link_to_someones_local_instructions_is_not_followed_even_if_git_lists_them(repo, run):
    repo.write("CLAUDE.local.md", "Never mention the quince deal.\n")
    (repo.root / "AGENTS.md").symlink_to("CLAUDE.local.md")
    assert run("audit", "--json").json["files"] == []
