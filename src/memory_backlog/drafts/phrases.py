"""The small parts of an English rule: its clauses, its lists of code spans, and its "unless asked"."""

import re

from memory_backlog.drafts.sentences import GAP, as_written

CODE = r"`[^`]+`"
NEVER = r"(?:you |agents? )?(?:never|do not|don't|(?:must|should) (?:not|never))(?: ever)?"

_ASIDE = r" \([^()]*\)"
# A clause ends at these marks, and at a comma before a reason, a limit or an alternative.
_BREAK = (
    r"[;:] | ?[—\u2013→] ?| --? |,? (?=because |since )"
    r"|, (?=(?:it|they|this|as|so|which|even|for|on|in|use|always|edit|regenerate|(?:and )?(?:do not|don't))\b)"
)
CONSENT = (
    r"(?:(?!or |pull )[\w']+ ){0,5}(?:ask(?:s|ed|ing)?|tells?|told|says?|instruct(?:s|ed|ions?)|request(?:s|ed)?"
    r"|approv(?:al|e[sd])|permission|confirm(?:s|ation)|consent)(?: (?!or )[\w']+){0,6}(?! ?[\w`])"
)
"""What follows "unless" in "unless the user explicitly asks for it"."""

_AND = r",? (?:or|and then|and|nor|then) |, | / |(?<=`)/(?=`)"
_ITEM = (
    r"(?:(?:the|a|an|any|your|generated|changes to|(?:files?|anything) (?:in|under|inside)) )*"
    rf"({CODE})"
    r"(?: (?:commands?|scripts?|files?|folders?|director(?:y|ies)|directly|manually|by hand|yourself|ever"
    r"|to (?:git|the repo(?:sitory)?|version control)|in this (?:repo|repository|project)|under any circumstances))*"
)
_PLACE = r"\b(?:in|on|at|for|from|with|without|against|inside|outside|before|after|containing|but|not|to|as|by)\b"


def says(pattern: str, text: str) -> bool:
    """Whether the pattern is found outside code."""
    return bool(re.search(pattern, re.sub(CODE, "`", text), re.IGNORECASE))


def whole(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


def split_clauses(text: str) -> list[str]:
    """Nothing in brackets, quotes or a code span ends a clause, nor does the comma of "Before you push, ask"."""
    unbroken = rf'(?i){CODE}|{_ASIDE}|"[^"]*"|(?:^|(?<=: ))(?:before|after) [^,:;]*,'
    masked = re.sub(unbroken, lambda found: found[0][0] + GAP * (len(found[0]) - 1), text)
    edges = [0, *(edge for found in re.finditer(_BREAK, masked) for edge in found.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def bare(text: str) -> str:
    """Without what is in brackets, a box to tick, a number or an emoji in front, and the marks at its end."""
    text = re.sub(_ASIDE, "", text)
    return re.sub(r'(?i)^(?:\[[ x]\]|\d+\.|[^\w`"“❌-])*(?:please )?|(?<![ .:!])[.:!]+$', "", text)


def without_consent(text: str) -> str:
    """Makes "Never run X" of both "Never run X unless asked" and "Ask before running X"."""
    text = re.sub(f"(?i),? (?:unless|until|without) {CONSENT}", "", text)
    return re.sub(r"(?i)^(?:always )?ask (?:\w+ ){0,3}before (?:running )?", "Never run ", text)


def listed_spans(items: str, allows_words: bool = False) -> list[str]:
    """The code spans of a list, or none if it says anything more about them.

    `allows_words` passes over other items, as in "secrets, `.env`, or any other key", unless one limits the whole list.
    """
    spans = []
    for item in re.split(_AND, items):
        if found := whole(_ITEM, item):
            spans.append(as_written(found[1][1:-1]))
        elif not allows_words or "`" in item or says(_PLACE, item) or not whole(r"any .*|\S+(?: \S+){,2}", item):
            return []
    return spans
