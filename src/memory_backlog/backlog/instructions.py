"""Instructions: rules that need judgement, as lines in `AGENTS.md`, which every agent is made to load."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import quote

from memory_backlog import redaction
from memory_backlog.backlog.edits import Edits
from memory_backlog.backlog.instruction_text import with_add_line, with_import, with_rules, without_add_line
from memory_backlog.check.hidden import INVISIBLE
from memory_backlog.check.mirrors import errors_in
from memory_backlog.config.project import Project
from memory_backlog.errors import Failure
from memory_backlog.instruction_files import AGENTS_MD, CLAUDE_MD, GEMINI_MD
from memory_backlog.mirror.entry import Entry
from memory_backlog.mirror.folder import read_mirror
from memory_backlog.redaction import redact

_CODE_OR_PROSE = r"(?P<code>(?P<ticks>`++)(?:[^`]++|(?!(?P=ticks)(?!`))`++)*+(?P=ticks))|`++|[^`]++"
_ACTIVE_EVEN_IN_CODE = r"\s@|<!--|\]\("
"""Some readers look for imports, comments and links with a pattern, and cannot tell code from prose."""
_ACTIVE = "|".join(
    [
        r"(?<![^\W_])@|(?<=\\.)@",  # an import, unless it is inside a word, as in an email address
        r"<(?=[A-Za-z/?])|(?<=<)!",  # HTML, or a comment
        r"&(?=#?\w+;)",  # an entity, which could spell an invisible character
        r"(?<=\])[(\[:]",  # a link or an image, whose address and title are not shown
        r"~(?=~~)",  # a code fence, whose first line is not shown
        r"(?<![^\W_])_|_(?![^\W_])",  # emphasis, which a formatter would respell: `__init__` as `**init**`
        r"(?<!\*)\*(?!\*)|\*(?=\*?/)|(?<=/)\*|(?<=/\*)\*",  # the same in a glob; `**bold**` may stay
        r"\\(?![^\W_])",  # a backslash that would undo one of these escapes
    ]
)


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
    return [one.path for one in edits.save()]


def forget_add(root: Path) -> list[str]:
    """Undoes `teach_add`'s sentence, unless someone has reworded it. Returns the paths that changed."""
    edits = Edits(root)
    edits.change(AGENTS_MD, without_add_line)
    return [one.path for one in edits.save()]


def _edit_block(edits: Edits, change: Callable[[str], str]) -> None:
    """Claude Code and Gemini CLI load a file of their own, so that has to import `AGENTS.md`."""
    edits.change(AGENTS_MD, change)
    uses_gemini = (edits.root / GEMINI_MD).exists() or (edits.root / ".gemini").is_dir()
    for name in (CLAUDE_MD, GEMINI_MD) if uses_gemini else (CLAUDE_MD,):
        if edits.real(name) != edits.real(AGENTS_MD):
            edits.change(name, with_import)


def rule_line(entry: Entry, text: str | None, rules: redaction.Rules) -> str:
    """Such as `- Be brief ([why](docs/wiki/memory-feedback/brief.md))`. The link is how `check` finds the line.

    Every agent obeys the file, so the line must be no more than it seems.
    """
    words = next(filter(None, map(_visible, (text or "", entry.description, entry.name))), "See the reason")
    plain = re.sub(_CODE_OR_PROSE, _defused, redaction.redact(words, rules))
    return f"- {plain} ([why]({quote(entry.path)}))"


def _visible(text: str) -> str:
    return " ".join(re.sub(INVISIBLE, "", " ".join(text.split())).split())


def _defused(piece: re.Match[str]) -> str:
    if piece["code"] and not re.search(_ACTIVE_EVEN_IN_CODE, piece[0]):
        return piece[0]
    return re.sub(_ACTIVE, r"\\\g<0>", piece[0].replace("`", "'"))
