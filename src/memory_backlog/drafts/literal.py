"""Literal drafts: guards for the rules that name a command, a path or a recipe's subject. They need no model."""

from memory_backlog.drafts.draft import Draft
from memory_backlog.mirror.entry import Entry
from memory_backlog.redaction import Rules


def literal_drafts(path: str, text: str, rules: Rules, is_personal: bool = False) -> list[Draft]:
    """The drafts for an instruction file, in its order, with distinct names. A rule that is written twice has one.

    `path` is from the repository's root, or with `is_personal` a user's own global file, such as `~/.claude/CLAUDE.md`.
    """
    return []


def mirror_drafts(entry: Entry, rules: Rules) -> list[Draft]:
    """The drafts for a mirror, named `slug`, `slug-2` and so on."""
    return []
