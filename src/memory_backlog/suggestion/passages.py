"""The parts of a rule that state it, and quotations from them."""

import re

from memory_backlog.markdown import lines_outside_code
from memory_backlog.suggestion.model import Rule

QUOTE_LIMIT = 100
# A rule is stated early, so reading no further costs little and bounds the time for any input.
_PASSAGE_LIMIT = 300
_BODY_LIMIT = 2000

_STORY = r"(?im)^\W{0,6}why\W{0,3}(?::|$)"
_PROSE_START = r"(?m)^[ \t]*(?![#|]|<!--)(?:(?:[-*>]|\d+\.) )?(?=\S)"
_SENTENCE_END = r"(?<!e\.g)(?<!i\.e)(?<!add )[.!?]\**(?=\s)|。|\n\s*\n"
# A clause also ends wherever `str.splitlines` would break, which keeps quotes on one line.
_CLAUSE = r"(?:(?![.;] | — )[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029])+"

_ENGLISH = "the and to of is are not for with when never always don't before after must use it that"
_OTHER_LANGUAGES = """der das und nicht ist mit für nie immer ein eine
    le les des une pas est pour dans avec toujours jamais el la los las que de en una para por con sin nunca siempre
    não uma um com sem sempre il di che non het een niet"""


def passages(rule: Rule) -> tuple[str, str, str]:
    """The name, the description and the body's first sentence. What follows is mostly a story, and misleads."""
    return rule.name[:_PASSAGE_LIMIT], rule.description[:_PASSAGE_LIMIT], _first_sentence(rule.body)


def _first_sentence(body: str) -> str:
    """Code blocks do not count, nor does the story that follows "Why:"."""
    statement = re.split(_STORY, body[:_BODY_LIMIT], maxsplit=1)[0]
    opening = _from_first_prose(statement)
    if "```" in opening or "~~~" in opening:  # The parser is slow, and few rules have code this early.
        opening = _from_first_prose("\n".join(line for _, line in lines_outside_code(statement)))
    return re.split(_SENTENCE_END, opening, maxsplit=1)[0]


def _from_first_prose(text: str) -> str:
    start = re.search(_PROSE_START, text)
    return text[start.end() :][:_PASSAGE_LIMIT] if start else ""


def is_english(text: str) -> bool:
    """Terse English may have no function words at all, so only signs of another language count against it."""
    words = re.findall(r"[\w']+", text.lower())
    if sum(not word.isascii() for word in words) > len(words) / 5:
        return False
    return len(set(_OTHER_LANGUAGES.split()).intersection(words)) <= len(set(_ENGLISH.split()).intersection(words))


def quote(passage: str, position: int) -> str:
    """The clause around `position`, or as much of it as is allowed."""
    clause = next(clause for clause in re.finditer(_CLAUSE, passage) if clause.end() > position)
    start, end = clause.span()
    if end - start > QUOTE_LIMIT and position - start > QUOTE_LIMIT // 2:
        start = position
    text = passage[start:end]
    if len(text) > QUOTE_LIMIT:
        text = text[:QUOTE_LIMIT].rsplit(" ", 1)[0]
    return text.strip().removeprefix("- ").strip("—,:* ")
