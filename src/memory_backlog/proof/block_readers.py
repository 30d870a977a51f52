"""Whether every teammate's agent loads `AGENTS.md`, and so reads the block of rules."""

import re
from collections.abc import Iterator

from memory_backlog.files import without_bom
from memory_backlog.instruction_files import AGENTS_MD, CLAUDE_MD, CODEX_OVERRIDE, GEMINI_MD
from memory_backlog.proof.block import OPENING
from memory_backlog.proof.evidence import Evidence

IMPORT_LINE = f"@{AGENTS_MD}"

_IMPORT = rf"(?<!\S)@(?:\./)?{re.escape(AGENTS_MD)}(?!\S)"


def has_import(text: str) -> bool:
    """Agents follow no import in code or in a comment."""
    from markdown_it import MarkdownIt

    blocks = MarkdownIt("commonmark").parse(without_bom(text))
    prose = (token.content for block in blocks for token in block.children or () if token.type == "text")
    return any(re.search(_IMPORT, words) for words in prose)


def who_misses_the_block(evidence: Evidence) -> Iterator[tuple[str, str]]:
    """Each file that keeps the rules from an agent, with why and the cure."""
    snapshot = evidence.snapshot
    importers = {CLAUDE_MD: "Claude Code"}
    if AGENTS_MD not in snapshot.text(".gemini/settings.json"):  # as its `context.fileName`
        importers[GEMINI_MD] = "Gemini CLI"
    for name, agent in importers.items():
        real = snapshot.real_path(name)
        is_own_file = (real or name in evidence.changed) and real != snapshot.real_path(AGENTS_MD)
        if real and evidence.is_ignored(name):
            yield name, f"git ignores it, so a teammate's {agent} may miss the rules (add it with `git add --force`)"
        elif is_own_file and not has_import(snapshot.text(name)):
            yield name, f"without the import {IMPORT_LINE}, {agent} may miss the rules (add that line to it)"
    if (override := snapshot.text(CODEX_OVERRIDE)).strip() and OPENING not in override:
        yield CODEX_OVERRIDE, f"Codex reads it in place of {AGENTS_MD}, and misses the rules (merge it into that file)"
