"""Reads when a rule wants a command run: "before you commit", or "after changing `src/`"."""

import re

from memory_backlog.drafts.phrases import CODE, bare, split_clauses, whole
from memory_backlog.drafts.sentences import as_written

RUN_THESE = (
    r"(?:always|please|you|must|should|also|run|execute|make sure|be sure|ensure|remember|to|that|and|it|they|all|both"
    r"|of|the|these|this|following|required|mandatory|commands?|checks?|steps?|checklist|pass(?:es)?|locally|in|exact"
    r"|order|sequence|changes)"
)
"""A word of "always run these commands in order". It adds nothing to a command and its moment."""

AFTER_CHANGES = (
    r"after (?:(?:you|making|make|any|all|each|every) )*(?:(?:code )?(?:changes?|edits?|modifications?)"
    rf"|(?:changing|editing|modifying|changes? to) (?:any )?(?:code|files|(?:files in )?{CODE}(?: files)?))"
)
_BEFORE = {
    "git commit": r"commit(?:s|ting)?",
    "git push": r"push(?:es|ing)?",
    "gh pr create": r"(?:(?:open|creat|submitt?|rais)(?:e|ing)? )?(?:pr|pull request)s?",
    "finish": r"finish(?:ing)?|are done|completing|hand(?:ing)?[ -]?off|(?:consider|declar|mark)\w* (?:complete|done)",
}
_FILLER = r"(?i)\b(?:you|a|an|the|any|each|every|your|making|changes?|code|work|tasks?|as|git)\b|`"
_PHRASE = "(?:before|after|prior to) "


def split_moment(text: str) -> tuple[str, str]:
    """A moment that opens or ends the text, or "", and the rest of the text."""
    if found := whole(rf"({_PHRASE}.*?)(?:,? ((?:{RUN_THESE} )+`.*|(?<=, )(?!\w+ing\b).*))?", text):
        moment, rest = found[1], found[2] or ""
    elif found := whole(rf"(.*?),? ({_PHRASE}.*)", text):
        rest, moment = found[1], found[2]
    else:
        return "", text
    if not triggers(moment):  # "Before committing, always run", with the commands still to come
        moment = re.sub(rf"(?i)(?:,? (?!changes){RUN_THESE}){{1,8}}$", "", moment)
    return (moment, rest) if triggers(moment) else ("", text)


def moment_of_lead(lead: str) -> str:
    """That of "Run these before committing:" or "Checks (before pushing)", but not of "A hook runs these before"."""
    opened = re.sub(r"(?i)\(((?:run )?before [^()]*)\)", r"\1", lead)
    moment, rest = split_moment(bare(split_clauses(opened)[-1]))
    return moment if whole(rf"(?:{RUN_THESE} ?)*", rest) else ""


def triggers(moment: str) -> list[str]:
    """The values of a step's `before` that the words name."""
    if whole(AFTER_CHANGES, moment):
        return ["finish"]
    found = whole("(?:before|prior to) (.*)", as_written(moment))
    parts = (
        [" ".join(re.sub(_FILLER, "", part).split()) for part in re.split(",? (?:or|and) |, |/", found[1])]
        if found
        else []
    )
    return [name for name, pattern in _BEFORE.items() if any(whole(pattern, part) for part in parts)]
