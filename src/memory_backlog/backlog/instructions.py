"""Instructions: rules that need judgement, as lines in `AGENTS.md`, which every agent is made to load."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from memory_backlog.backlog.edits import Edits
from memory_backlog.backlog.instruction_line import rule_line
from memory_backlog.backlog.instruction_text import with_add_line, with_import, with_rules, without_add_line
from memory_backlog.check.mirrors import errors_in
from memory_backlog.config.project import Project
from memory_backlog.errors import Failure
from memory_backlog.instruction_files import AGENTS_MD, CLAUDE_MD, GEMINI_MD
from memory_backlog.mirror.entry import Entry
from memory_backlog.mirror.folder import read_mirror
from memory_backlog.redaction import redact

FILES = (AGENTS_MD, CLAUDE_MD, GEMINI_MD)
"""All that an instruction may change, besides its mirror."""


def instruct(edits: Edits, project: Project, entries: Sequence[Entry], text: str | None) -> None:
    """Gives each entry its line. `text` stands in for the entry's description, and replaces a line that it has."""
    for entry in entries:
        if errors := errors_in(read_mirror(project.root, entry.path), project):
            cause = redact(f"{entry.path}:{errors[0].line}: {errors[0].message}", project.redaction)
            raise Failure(f"{cause}. A mirror must pass `memory-backlog check` before it becomes an instruction")
    lines = {entry.slug: rule_line(entry, text, project.redaction) for entry in entries}
    _edit_block(edits, partial(with_rules, rule_lines=lines, reword=text is not None))


def teach_add(root: Path) -> list[str]:
    """Tells agents with no feedback memories to record corrections with `add`. Returns the paths that changed."""
    edits = Edits(root)
    _edit_block(edits, with_add_line)
    return edits.save()


def forget_add(root: Path) -> list[str]:
    """Undoes `teach_add`'s sentence, unless someone has reworded it. Returns the paths that changed."""
    edits = Edits(root)
    edits.change(AGENTS_MD, without_add_line)
    return edits.save()


def _edit_block(edits: Edits, change: Callable[[str], str]) -> None:
    """Claude Code and Gemini CLI load a file of their own, so that has to import `AGENTS.md`."""
    edits.change(AGENTS_MD, change)
    uses_gemini = (edits.root / GEMINI_MD).exists() or (edits.root / ".gemini").is_dir()
    for name in (CLAUDE_MD, GEMINI_MD) if uses_gemini else (CLAUDE_MD,):
        if edits.real(name) != edits.real(AGENTS_MD):
            edits.change(name, with_import)
