"""A file that holds rules: an instruction file or a mirror."""

from typing import NamedTuple

from memory_backlog.mirror.entry import Entry
from memory_backlog.redaction import Rules, redact


class RuleFile(NamedTuple):
    path: str
    """From the repository's root, or for a person's own file from `~`."""
    text: str
    entry: Entry | None = None
    """What it says, if it is a mirror."""

    def to_send(self, rules: Rules) -> str:
        """All that an agent sees of it. A mirror's status is left out, so that a tick voids no kept answer."""
        entry = self.entry
        parts = dict.fromkeys([entry.name, entry.description, entry.body]) if entry else [self.text]
        return redact("\n\n".join(filter(None, parts)).replace("\r\n", "\n"), rules)
