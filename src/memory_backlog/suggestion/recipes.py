"""Tells which ready-made guard, if any, a rule asks for."""

import re

from memory_backlog.mirror.entry import Entry

_BAN = r"(?i)\b(?:never|no|don't|do not)\b[^.;,]{0,30}"
_BANNED = {
    "no-co-author": "co-?author",
    "no-emoji": "emoji",
    "no-em-dash": "em[- ]?dash",
    "no-force-push": "force[- ]push",
    "no-verify": "--no-verify",
    "no-add-all": r"git add (?:-A|\.)",
}


def recipe_for(entry: Entry) -> str | None:
    """The name of the recipe that the rule clearly asks for, such as "no-force-push". None when in doubt."""
    return next(
        (
            recipe
            for recipe, subject in _BANNED.items()
            if re.search(_BAN + subject, entry.title + ". " + entry.description)
        ),
        None,
    )
