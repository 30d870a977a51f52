"""The recipes, on more commands than their own examples."""

import re

import pytest

from memory_backlog.guards.examples import faults
from memory_backlog.guards.kinds import KINDS
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.guards.recipes import recipe_guard, recipe_names, recipe_text
from tests.support.guards import is_stopped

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

# For each recipe, commands that it stops and near misses that it allows.
CASES = {
    "ask-before-push": (['git push -u origin "$(git branch --show-current)"'], ["git push -n origin fix"]),
    "ask-before-rm": (["sudo rm a", "find . -exec rm {} +", 'git rm "$file"'], ["git rm -rn a", "echo rm a"]),
    "conventional-commits": (
        ["git commit -m 'feat:no space'", "git commit -m 'feature: a'", "git commit -m 'Merge the two parsers'"],
        ['git commit -m "fix($scope): a" -m Body', 'git commit -m "$message"', "git commit --fixup HEAD -s"],
    ),
    "no-add-all": (["git add -vA", "git add ./", "git add :/"], ["git add '*.py'", "git add -p", "git add ../a"]),
    "no-destructive-git": (
        ["git clean -xdf", 'git clean -fd "$folder"', "git checkout HEAD -- a", "git restore ."],
        ["git clean -fdn", 'git restore --staged "$a"', "git checkout -", "git reset a", "git stash list"],
    ),
    "no-emoji": (["echo '\u274c' > a", "git commit -m '\U0001f916 Made'"], ["echo '\U0001f389'", "echo '\u2318' > a"]),
    "no-force-push": (["git push origin +HEAD:main"], ["git push --force-with-lease --force-if-includes"]),
    "no-verify": (["git commit --amend -n"], ["git commit -uno -m x", "git merge -n a", "git config core.hooksPath"]),
    "pnpm-only": (["npm --prefix web i -D a", "npm ci", "yarn", "yarn build"], ["npm ls", "pnpm add npm"]),
    "uv-only": (["uv run pip install a", "python -m pip -q install a"], ["python -m uv pip install a", "pip show a"]),
}


@pytest.mark.parametrize("recipe", recipe_names())
def test_a_recipe_passes_its_examples(recipe):
    assert faults(recipe_guard(recipe, "a")) == []


@pytest.mark.parametrize("recipe", recipe_names())
def test_a_recipe_leaves_everyday_work_alone(recipe):
    guard = recipe_guard(recipe, "a")
    assert [command for command in EVERYDAY if is_stopped(guard, command, "main")] == []


@pytest.mark.parametrize("recipe", CASES)
def test_a_recipe_tells_a_breach_from_a_near_miss(recipe):
    guard, (stops, allows) = recipe_guard(recipe, "a"), CASES[recipe]
    assert [command for command in stops + allows if is_stopped(guard, command)] == stops


def test_the_matchers_that_the_skeleton_shows_are_valid():
    text = re.sub(r"(?m)^# (?=\[\[|\w+ = )", "", recipe_text(None)).replace('message = ""', 'message = "No."')
    guard = parse_guard("a", text.encode())
    assert guard.matchers[0].piped_to == ["head", "tail"]
    assert [matcher.kind for matcher in guard.matchers] == list(KINDS)
