import json
from pathlib import Path

import pytest

from memory_backlog.git.locate import locate
from memory_backlog.memories.folders import encoded, memory_files, memory_folders
from tests.support.memories import usual_folder, write


@pytest.fixture
def folders(repo):
    return lambda: memory_folders(locate(Path())).paths


def move_to(settings, folder):
    write(settings, json.dumps({"autoMemoryDirectory": folder}))


def test_the_folder_is_named_after_the_checkouts_path(repo, folders):
    assert folders() == [usual_folder(repo.root)]


def test_whatever_is_no_ascii_letter_or_digit_becomes_a_dash():
    assert encoded(Path("/my_app.v2 é")) == "-my-app-v2--"


def test_an_emoji_counts_as_two_characters():
    assert encoded(Path("/app-\U0001f680")) == "-app---"


def test_a_long_path_is_cut_and_gets_its_own_hash():
    assert encoded(Path("/" + "a" * 199)) == "-" + "a" * 199
    assert encoded(Path("/" + "a" * 200 + "/ours")) == "-" + "a" * 199 + "-ceh8u1"


def test_claude_config_dir_moves_it(home, folders, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", "~/elsewhere")
    assert folders()[0].is_relative_to(home / "elsewhere/projects")


def test_the_strongest_readable_setting_moves_it(repo, home, folders):
    move_to(home / ".claude/settings.json", "~/personal")
    assert folders() == [home / "personal"]
    move_to(repo.root / ".claude/settings.json", "~/shared")
    move_to(repo.root / ".claude/settings.local.json", "~/local")
    assert folders() == [home / "local"]
    repo.write(".claude/settings.local.json", "{")
    assert folders() == [home / "shared"]


def test_a_relative_setting_means_the_usual_folder(repo, home, folders):
    move_to(home / ".claude/settings.json", "~/personal")
    move_to(repo.root / ".claude/settings.local.json", "notes")
    assert folders() == [usual_folder(repo.root)]


def test_settings_are_not_read_through_a_committed_link_that_leads_out(repo, home, folders):
    move_to(home / "other.json", "~/other")
    (repo.root / ".claude").mkdir()
    (repo.root / ".claude/settings.json").symlink_to(home / "other.json")
    assert folders() == [home / "other"]
    repo.commit()
    assert folders() == [usual_folder(repo.root)]


def test_a_worktree_shares_the_projects_folder_and_prefers_its_own_agents(repo, home):
    tree = home / "tree"
    repo.git("worktree", "add", tree)
    expected = [tree / ".claude/agent-memory/a", repo.root / ".claude/agent-memory-local/b"]
    for folder in (repo.root / ".claude/agent-memory/a", *expected):
        folder.mkdir(parents=True)
    assert memory_folders(locate(tree)).paths == [usual_folder(repo.root), *expected]


@pytest.mark.parametrize("ignored", ["", ".claude/", "agent-memory-local/", "*.md"])
def test_subagents_folders_below_the_root_are_found_but_not_those_of_dependencies(repo, folders, ignored):
    repo.write(".gitignore", f"node_modules/\n{ignored}\n")
    ours = repo.write("apps/web/.claude/agent-memory-local/reviewer/a.md", "")
    repo.write("node_modules/left-pad/.claude/agent-memory/reviewer/a.md", "")
    assert folders()[1:] == [ours.parent]


def test_memories_are_found_in_subfolders_but_not_in_hidden_ones(home):
    found = [write(home / name, "") for name in ("z.md", "git/a.md", "git/hooks/a.md")]
    for name in (".draft.md", ".trash/a.md", "notes.txt"):
        write(home / name, "")
    assert memory_files([home]) == found
