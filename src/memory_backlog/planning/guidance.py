"""The parts of an issue that say what to do: how this rule could be held, and how to finish the issue."""

import re
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from memory_backlog.drafts.draft import Draft
from memory_backlog.markdown import code_block, code_span
from memory_backlog.mirror.entry import Entry
from memory_backlog.suggestion import Layout, Profile, Profiler, Route
from memory_backlog.suggestion.suggesting import suggest

_MAX_KIND = 100
_COMMAND_START = r"(memory-backlog (?:promote|wontfix|guard new|guard test) )"


@dataclass(frozen=True, slots=True)
class _Way:
    """One way to hold a rule."""

    name: str
    suits: str
    """The rules that it suits, as words that follow "if"."""
    explanation: str
    commands: tuple[str, ...]


def how_to_hold(entry: Entry, profiler: Profiler, drafts: Sequence[Draft]) -> str:
    """The suggested way in full and the others in brief, or all in full if the rule's words suggest none."""
    route, drafts, profile = suggest(entry, profiler, drafts)
    ways = {
        Route.GUARD: _guard(entry, drafts),
        Route.ISSUE: _test_or_lint(entry.slug, profiler.layout, profile.place if profile else None),
        Route.INSTRUCTION: _instruction(entry.slug, profiler.layout),
    }
    if route:
        reason = _reason(profile) if profile and (entry.kind or not drafts) else ""
        parts = [_suggested(ways.pop(route), reason), _in_brief(ways.values())]
    else:
        kind = f"The mirror gives this rule the kind {code_span(profile.kind[:_MAX_KIND])}. " if profile else ""
        parts = [f"{kind}Choose the first of these that fits."]
        parts += [f"#### If {way.suits}: {way.name}\n\n{_in_full(way)}" for way in ways.values()]
    return "\n\n".join(["### How to hold the rule", *parts])


def how_to_finish(slug: str, is_local: bool) -> str:
    wontfix = code_span(command("wontfix", slug, "--reason 'WHY NOT'"))
    cite = code_span(command("promote", slug, "PATH::NAME"))
    if is_local:
        land = "commit the change together with the mirror"
        by_closing = "You can also set `state` to `closed` above, and `fixed_in` to the test or the commit."
        decline = "set `state` to `closed` and `state_reason` to `not_planned`"
    else:
        land = "merge the change together with the mirror"
        by_closing = "A merged pull request that just closes this issue counts too, but then a revert goes unnoticed."
        decline = "close this issue as not planned"
    return (
        "### How to finish\n\n"
        "- **Hold the rule.** Run `promote` as above, which records the proof in the mirror. "
        f"Then run `memory-backlog check`, and {land}. This issue is closed for you, "
        f"and `check` fails if the guard, line or test is ever removed. {by_closing}\n"
        "- **Cite what already holds it**, if something does: "
        f"{cite}, with the file and the name of the test or the lint rule.\n"
        f"- **Decline it.** Run {wontfix} and commit the mirror, or {decline}.\n\n"
        "If this issue is closed in any other way, the rule comes back in a new one.\n"
    )


def command(name: str, slug: str, rest: str = "") -> str:
    return f"memory-backlog {name} {shlex.quote(slug)} {rest}".rstrip()


def with_slug_renamed(body: str, old: str, new: str) -> str:
    """The body with its commands naming the mirror's new slug."""
    old_command = rf"{_COMMAND_START}{re.escape(shlex.quote(old))}(?=[\s`])"
    return re.sub(old_command, lambda found: found[1] + shlex.quote(new), body)


def _guard(entry: Entry, drafts: Sequence[Draft]) -> _Way:
    slug, recipe = entry.slug, drafts[0].recipe if drafts else None
    if recipe:
        task = f"copies the ready-made guard `{recipe}` and prints its path. Adapt it where this rule differs."
    elif drafts:
        task = "writes one that was drafted from this rule's words, and prints its path. Read it before you go on."
    else:
        task = "writes a skeleton that explains the format, and prints its path. Fill it in before you run the others."
    if len(drafts) > 1:
        task += f" {code_span(command('audit', entry.path))} shows the guards for this mirror's other rules too."
    return _Way(
        "a guard",
        "a command, a path or some text breaks the rule",
        f"A guard is a small file that stops an agent's call when it breaks the rule. The first command {task}",
        (
            command("guard new", slug, f"--recipe {recipe}" if recipe else ""),
            command("guard test", slug),
            command("promote", slug, "--guard"),
        ),
    )


def _instruction(slug: str, layout: Layout) -> _Way:
    explanation = (
        "The command adds one line to `AGENTS.md`, which agents load, and creates that file if need be. "
        "To word the line yourself, add `--text 'LINE'`."
    )
    if layout.instruction_files:
        explanation += f" First see what is already said in {_listed(layout.instruction_files)}."
    return _Way("an instruction", "the rule takes judgement", explanation, (command("promote", slug, "--instruction"),))


def _test_or_lint(slug: str, layout: Layout, place: str | None) -> _Way:
    sentences = [f"A good place is {code_span(place)}."] if place else []
    if layout.tool_settings:
        sentences.append(f"This repository's tools are set up in {_listed(layout.tool_settings)}.")
    sentences.append("Make sure that it fails when the rule is broken, and then cite its file and its `NAME`.")
    return _Way(
        "a test, a lint rule or a CI step",
        "a program can check the code for it",
        " ".join(sentences),
        (command("promote", slug, shlex.quote(f"{place or 'PATH'}::NAME")),),
    )


def _reason(profile: Profile) -> str:
    source = f"its words {_listed(profile.quotes)}" if profile.quotes else "the mirror"
    return f"The rule's kind is `{profile.kind}`, going by {source}. {profile.advice}\n\n"


def _suggested(way: _Way, reason: str) -> str:
    return f"#### Suggested: {way.name}\n\n{reason}{_in_full(way)}"


def _in_full(way: _Way) -> str:
    return f"{way.explanation}\n\n" + code_block("\n".join(way.commands))


def _in_brief(ways: Iterable[_Way]) -> str:
    lines = (f"- If {way.suits}, add {way.name}. {way.explanation} Commands: {_listed(way.commands)}." for way in ways)
    return "#### If that does not fit\n\n" + "\n".join(lines)


def _listed(texts: Iterable[str]) -> str:
    return ", ".join(map(code_span, texts))
