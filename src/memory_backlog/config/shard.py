"""Spreading repositories over machines, with no list kept by hand."""

import re
from hashlib import sha256
from typing import NamedTuple

MAX_SHARDS = 400
"""Each gets a share of the issues that one run may create, and a share must be one at least."""


class Shard(NamedTuple):
    number: int
    """From 0."""
    of: int

    @classmethod
    def parse(cls, value: object) -> "Shard":
        if isinstance(value, Shard):
            return value
        match = re.fullmatch(r"([0-9]{1,9}) ?/ ?([0-9]{1,9})", str(value).strip())
        if not match or not int(match[1]) < int(match[2]) <= MAX_SHARDS:
            raise ValueError(f"must be i/n, such as 0/4, with i from 0 to n-1 and n at most {MAX_SHARDS}")
        return cls(int(match[1]), int(match[2]))

    def holds(self, repo: str) -> bool:
        """Shards of two releases can run side by side during an upgrade, so this hash never changes."""
        return int.from_bytes(sha256(repo.lower().encode()).digest()) % self.of == self.number
