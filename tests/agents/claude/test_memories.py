import json
from pathlib import Path

from memory_backlog.agents.claude.memories import encoded, memory_folders
from memory_backlog.git.locate import Location
from tests.support.memories import usual_folder, write


def checkout(root):
    return Location(root, root / ".git", root / ".git")


def test_the_folder_is_named_after_the_checkouts_path(home):
    [folder] = memory_folders(checkout(home / "my_app.v2 é"))
    assert folder == usual_folder(home / "my-app-v2--")


def test_claude_config_dir_moves_it(home, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", "~/elsewhere")
    assert memory_folders(checkout(home / "app"))[0].is_relative_to(home / "elsewhere/projects")


def test_the_strongest_readable_setting_moves_it(home):
    root = home / "app"
    for path in (".claude/settings.json", "app/.claude/settings.json", "app/.claude/settings.local.json"):
        write(home / path, json.dumps({"autoMemoryDirectory": f"~/{len(path)}"}))
        assert memory_folders(checkout(root)) == [home / str(len(path))]
    write(root / ".claude/settings.local.json", "{")
    assert memory_folders(checkout(root)) == [home / "25"]


def test_an_emoji_counts_as_two_characters():
    assert encoded(Path("/app-\U0001f680")) == "-app---"


def test_a_long_path_is_cut_and_gets_its_own_hash():
    assert encoded(Path("/" + "a" * 199)) == "-" + "a" * 199
    assert encoded(Path("/" + "a" * 200 + "/ours")) == "-" + "a" * 199 + "-ceh8u1"


def test_a_worktree_shares_the_projects_folder_and_prefers_its_own_agents(home):
    main, tree = home / "app", home / "tree"
    for folder in ("app/.claude/agent-memory/a", "tree/.claude/agent-memory/a", "app/.claude/agent-memory-local/b"):
        (home / folder).mkdir(parents=True)
    assert memory_folders(Location(tree, main / ".git/worktrees/tree", main / ".git")) == [
        usual_folder(main),
        tree / ".claude/agent-memory/a",
        main / ".claude/agent-memory-local/b",
    ]
