"""The values that the classifier, the verifier and their callers exchange."""

from dataclasses import dataclass
from enum import Enum, StrEnum


class Kind(StrEnum):
    AGENT_HOOK = "agent-hook"
    LINT = "lint"
    TEST = "test"
    PIPELINE = "pipeline"
    PREFERENCE = "preference"


class Remedy(Enum):
    """A thing to build. The first remedy of each kind is its most general one."""

    GUARD_HOOK = Kind.AGENT_HOOK, "Add a hook that inspects each tool call and refuses one that breaks the rule."
    STEP_HOOK = Kind.AGENT_HOOK, "Add a hook that runs the required step, or holds the agent back until it has run."
    CODE_LINT = Kind.LINT, "Turn on or write a lint rule that flags the unwanted pattern."
    TEXT_LINT = Kind.LINT, "Add a check that searches changed files for the unwanted text."
    COMMIT_LINT = Kind.LINT, "Add a commit message check that rejects a message that breaks the rule."
    TEST = Kind.TEST, "Write a test that fails when this behaviour is broken."
    PIPELINE = Kind.PIPELINE, "Add a required CI step that fails when a change breaks the rule."
    INSTRUCTION = Kind.PREFERENCE, "Add a line to the agent's instructions, since this rule takes judgement."

    def __init__(self, kind: Kind, advice: str) -> None:
        self.kind = kind
        self.advice = advice


@dataclass(frozen=True)
class Rule:
    name: str
    description: str
    body: str
    kind: str | None = None
    """What a person wrote in the mirror. It wins, and may be a kind of their own."""


@dataclass(frozen=True)
class Candidate:
    """One suggestion of the classifier, not yet verified."""

    remedy: Remedy
    quotes: tuple[str, ...]


@dataclass(frozen=True)
class Profile:
    kind: str
    quotes: tuple[str, ...]
    """Short, single-line and verbatim from the rule. Empty when a person chose the kind."""
    place: str | None
    """The file where the work would go, relative to the repository. None for a kind of a person's own."""
    advice: str
    """One sentence on what to build. It never holds the rule's text."""
