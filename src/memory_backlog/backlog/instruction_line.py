"""A rule as one line of `AGENTS.md`. Every agent obeys that file, so the line must be no more than it seems."""

import re
from urllib.parse import quote

from memory_backlog import redaction
from memory_backlog.check.hidden import INVISIBLE
from memory_backlog.mirror.entry import Entry

_CODE_OR_PROSE = r"(?P<code>(?P<ticks>`++)(?:[^`]++|(?!(?P=ticks)(?!`))`++)*+(?P=ticks))|`++|[^`]++"
_ACTIVE_EVEN_IN_CODE = r"\s@|<!--|\]\("
"""Some readers look for imports, comments and links with a pattern, and cannot tell code from prose."""
_ACTIVE = "|".join(
    [
        r"(?<![^\W_])@",  # an import, unless it is inside a word, as in an email address
        r"<(?=[A-Za-z/?])|(?<=<)!",  # HTML, or a comment
        r"&(?=#?\w+;)",  # an entity, which could spell an invisible character
        r"(?<=\])[(\[:]",  # a link or an image, whose address and title are not shown
        r"~(?=~~)",  # a code fence, whose first line is not shown
        r"\\(?![^\W_])",  # a backslash that would undo one of these escapes
    ]
)


def rule_line(entry: Entry, text: str | None, rules: redaction.Rules) -> str:
    """Such as `- Be brief ([why](docs/wiki/memory-feedback/brief.md))`. The link is how `check` finds the line."""
    words = next(filter(None, map(_visible, (text or "", entry.description, entry.name))), "See the reason")
    plain = re.sub(_CODE_OR_PROSE, _defused, redaction.redact(words, rules))
    return f"- {plain} ([why]({quote(entry.path)}))"


def _visible(text: str) -> str:
    return " ".join(re.sub(INVISIBLE, "", " ".join(text.split())).split())


def _defused(piece: re.Match[str]) -> str:
    if piece["code"] and not re.search(_ACTIVE_EVEN_IN_CODE, piece[0]):
        return piece[0]
    return re.sub(_ACTIVE, r"\\\g<0>", piece[0].replace("`", "'"))
