"""From an order to a guard's matchers and examples."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from memory_backlog.drafts import commands
from memory_backlog.drafts.orders import Ban, Requirement
from memory_backlog.drafts.paths import example_path, pattern_for
from memory_backlog.guards.writing import Value, keys

_MOMENTS: dict[str, tuple[str, Value]] = {
    "git commit": ("commit", "git commit -m x"),
    "git push": ("push", "git push"),
    "gh pr create": ("pr", "gh pr create --fill"),
    "finish": ("finishing", {"finish": True}),
}
"""For each, its word in a guard's name and an example of it."""
_ENV_FILES = r"\.env\.?\*$"
_LONGEST_NAME = 50
_MOST_SHOWN = 20


class Scope(NamedTuple):
    """What a file's rules are for."""

    folder: str = ""
    """Such as "web/" for `web/AGENTS.md`."""
    is_for_some_files: bool = False
    is_personal: bool = False

    @property
    def is_everything(self) -> bool:
        """A guard cannot hold a command, or a recipe, to a part of a repository."""
        return not self.folder and not self.is_for_some_files


class Proposal(NamedTuple):
    """A draft that has yet to get its rule's words."""

    name: str
    matchers: str
    """Its keys and tables, as TOML. Two rules that say the same thing agree in this."""
    examples: str = ""
    message: str = ""
    """A recipe's own, as TOML. Any other draft says what the rule says."""
    recipe: str | None = None


def for_ban(ban: Ban, alternatives: list[str], shown: Mapping[str, list[str]], scope: Scope) -> Proposal | None:
    """The file's own examples are near misses.

    If it shows `uv run pytest`, then "never run `pytest`" leaves that alone. If it shows `pytest tests/a.py`, the rule
    may be only about the whole suite, and so gets no draft.
    """
    action = "ask" if ban.unless_asked else ""
    if ban.verb not in ("run", "use"):
        return _for_paths(ban, action, scope)
    if not scope.is_everything or (ban.instead and not commands.read_commands([ban.instead])):
        return None
    # In "`git reset`, `clean` or `rm`", the lone words are git's.
    spans = [span for span in ban.spans if " " in span or " " not in ban.spans[0]]
    named = commands.read_commands(spans, may_be_code=ban.verb == "use")
    found = []
    for command in named:
        longer = [one for one in shown.get(command.text, [])[:_MOST_SHOWN] if one not in ban.spans]
        launched = [one.partition(command.text)[0] + command.text for one in longer if not one.startswith(command.text)]
        offered = [one for one in commands.read_commands(alternatives + launched) if one not in named]
        is_doubtful = {one for one in longer if one.startswith(command.text)} - {one.text for one in offered}
        if not is_doubtful and (matching := commands.forbidding(command, offered)):
            found.append(matching)
    if not found:
        return None
    stops = [example for one in found for example in one.stops]
    allows = list(dict.fromkeys(example for one in found for example in one.allows if example not in stops))
    matchers = keys({"action": action}) + "".join(f"\n[[command]]\n{keys(one.table)}" for one in found)
    return Proposal(_name("ask before" if action else "no", stops[0]), matchers, _examples(stops, allows))


def for_requirement(requirement: Requirement, scope: Scope) -> Proposal | None:
    """One step for each command."""
    patterns = [pattern_for(span, "") for span in requirement.paths]
    paths = [one for one in patterns if one] or (["*", "!*.md"] if requirement.is_for_code else [])
    tables, calls = [], []
    for part in " && ".join(requirement.spans).split(" && "):
        command = commands.read_command(part)
        if not command or command.program == "cd" or not (requirement.says_run or commands.is_surely_command(command)):
            return None
        if table := commands.requiring(command):
            tables.append({**table, "before": requirement.before, "paths": paths})
            calls.append(command.text)
    if not tables or not all(patterns) or not scope.is_everything:
        return None
    word, moment = _MOMENTS[requirement.before[0]]
    write = {"path": example_path(paths[0]) if patterns else "src/example"}
    matchers = "".join(f"\n[[step]]\n{keys(table)}" for table in tables)
    name = f"{_name(calls[0])}-before-{word}"
    return Proposal(name, matchers, _examples([[write, moment]], [[write, *calls, moment]]))


def for_recipe(recipe: str, unless_asked: bool, scope: Scope) -> Proposal:
    """With `unless_asked`, a recipe that would deny asks instead, and so is that recipe no longer."""
    from memory_backlog.guards.recipes import made_personal, recipe_text

    text = recipe_text(recipe)
    top, _, tables = (made_personal(recipe, text) if scope.is_personal else text).partition("\n\n")
    is_softened = unless_asked and "\naction = " not in top
    matchers = keys({"action": "ask" if is_softened else ""}) + f"\n{tables}"
    return Proposal(recipe, matchers, message=f"{top}\n", recipe=None if is_softened else recipe)


def for_agents_credit() -> Proposal:
    """Less than the recipe `no-co-author`, which also stops the credit that one person gives another."""
    table = keys({"text": "(?i)^ *co-authored-by:.*(claude|anthropic|codex|openai|copilot|cursor|gemini)"})
    stops, allows = ([{"commit": f"Fix it\n\nCo-Authored-By: {name}"}] for name in ("Claude", "A colleague"))
    return Proposal("no-agent-co-author", f"\n[[commit]]\n{table}", _examples(stops, allows))


def _for_paths(ban: Ban, action: str, scope: Scope) -> Proposal | None:
    """Deleting is no edit: it is how a generated file is made afresh, and how a committed one is taken out again."""
    spans = [span for span in ban.spans if not scope.is_for_some_files or "/" in span.rstrip("/")]
    paths = [pattern for span in spans if (pattern := pattern_for(span, scope.folder))]
    is_commit = ban.verb == "commit"
    if not paths or (is_commit and scope.is_personal):  # Only the hook reads a personal guard.
        return None
    stops = [example_path(re.sub(_ENV_FILES, ".env.local", path)) for path in paths]
    if any(re.search(_ENV_FILES, path) for path in paths):
        paths += ["!.env.example", "!.env.sample", "!.env.template"]  # These hold no secrets.
    table = {"paths": paths, "on": ["create", "change"]}
    top = keys({"action": action, "where": ["commit", "pull-request"] if is_commit else ["hook"]})
    examples = _examples([{"path": stop} for stop in stops], [{"path": "another.file"}])
    name = _name("no", "commit" if is_commit else "edit", paths[0])
    return Proposal(name, f"{top}\n[[file]]\n{keys(table)}", examples)


def _examples(stops: Value, allows: Value) -> str:
    return f"\n[examples]\n{keys({'stops': stops, 'allows': allows})}"


def _name(*parts: str) -> str:
    words = re.findall(r"(?!x\b)[a-z0-9]+", f"{' '.join(parts)} ".lower().replace(" . ", " dot "))
    return "-".join(words)[:_LONGEST_NAME].rstrip("-")
