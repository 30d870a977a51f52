"""The recipes, on more commands than their own examples."""

import os
import re
import tomllib

import pytest

from benchmarks.commands.__main__ import FILES, HERE, make_repository
from memory_backlog.guards.examples import faults
from memory_backlog.guards.kinds import KINDS
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.guards.recipes import recipe_guard, recipe_names, recipe_text
from tests.support.guards import breaches, is_stopped, on_disk

EVERYDAY = [
    "git status && git diff --stat && git log --oneline -n 5",
    "git add src/a.py tests/",
    "git switch -c fix && git stash && git stash pop",
    "git fetch --all --prune && git rebase origin/main",
    "git reset HEAD a.py && git checkout main && git pull",
    "git push --help; git commit -h",
    "pnpm install && pnpm dlx prettier --check .",
    "uv sync && uv run pytest -x && uv pip list",
    "which npm pip yarn && npm --version && pip --version && yarn --version",
    "grep -rn 'git push --force\\|rm -rf\\|Co-Authored-By' docs",
    "cat > notes.md <<'EOF'\ngit reset --hard\nnpm install\npip install x\ngit commit -n\nEOF",
    "docker run --rm app && docker rm app",
]

CASES = sorted(HERE.glob("recipes/*.toml"))


@pytest.mark.parametrize("recipe", recipe_names())
def test_a_recipe_passes_its_examples(recipe):
    assert faults(recipe_guard(recipe, "a")) == []


@pytest.mark.parametrize("recipe", recipe_names())
def test_a_recipe_leaves_everyday_work_alone(recipe):
    guard = recipe_guard(recipe, "a")
    assert [command for command in EVERYDAY if is_stopped(guard, command, "main")] == []


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_recipe_tells_a_breach_from_a_near_miss(path, tmp_path):
    guard, cases = recipe_guard(path.stem, "a"), tomllib.loads(path.read_text(encoding="utf-8"))
    make_repository(tmp_path, FILES, cases.get("branch", "feature"), dict(os.environ))
    commands = cases["violating"] + cases["harmless"]
    wrong = [
        one
        for one in commands
        if bool(breaches(guard, on_disk(one, tmp_path), tmp_path)) != (one in cases["violating"])
    ]
    assert wrong == cases.get("known_wrong", [])


@pytest.mark.parametrize("recipe", recipe_names())
def test_a_recipe_needs_no_character_for_unknown_text(recipe):
    assert not re.search(r"(?im)u001a|^without", recipe_text(recipe))


def test_the_matchers_that_the_skeleton_shows_are_valid():
    text = re.sub(r"(?m)^# (?=\[\[|\w+ = )", "", recipe_text(None)).replace('message = ""', 'message = "No."')
    guard = parse_guard("a", text.encode())
    assert guard.matchers[0].piped_to == ["head", "tail"]
    assert [matcher.kind for matcher in guard.matchers] == list(KINDS)
