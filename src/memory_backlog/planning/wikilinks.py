"""Finds the mirror that a memory means by a link such as `[[feedback_small_batches]]`."""

import re
from collections.abc import Iterable
from functools import cached_property

from memory_backlog.mirror.entry import Entry


class LinkTargets:
    """The entries that links may lead to. They are indexed when the first link is looked up."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._entries = list(entries)

    def find(self, link: str) -> Entry | None:
        """The entry that `link`, the text between the brackets, names by its memory's file, its slug or its name."""
        return self._index.get(_key(link)) or self._index.get(_key(re.split("[|#]", link)[0].rpartition("/")[2]))

    @cached_property
    def _index(self) -> dict[str, Entry]:
        # Where two entries share a key, the later line wins, since slugs are unique and names are not.
        return {
            **{_key(entry.slug).removeprefix("feedback-"): entry for entry in self._entries},
            **{_key(entry.name): entry for entry in self._entries},
            **{_key(entry.slug): entry for entry in self._entries},
        }


def _key(name: str) -> str:
    """The same for `feedback_no_mocks.md`, `feedback-no-mocks` and `Feedback no mocks`."""
    return re.sub(r"[\s_]+", "-", name.strip().casefold().removesuffix(".md"))
