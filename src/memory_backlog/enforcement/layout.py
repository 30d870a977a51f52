"""What the verifier knows about a repository."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from memory_backlog.enforcement.model import Kind

_PLACES = {
    Kind.AGENT_HOOK: (".claude/settings.json",),
    Kind.LINT: (".pre-commit-config.yaml", "pyproject.toml"),
    Kind.TEST: ("tests/test_rules.py",),
    Kind.PIPELINE: (".github/workflows/ci.yml", ".gitlab-ci.yml"),
    Kind.PREFERENCE: ("CLAUDE.md", "AGENTS.md"),
}


@dataclass(frozen=True)
class Layout:
    paths: frozenset[str]

    @classmethod
    def of(cls, paths: Iterable[str]) -> Self:
        return cls(frozenset(paths))

    def place(self, kind: Kind) -> str:
        return next((path for path in _PLACES[kind] if path in self.paths), _PLACES[kind][0])
