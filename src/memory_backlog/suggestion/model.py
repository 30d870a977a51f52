"""The values that the classifier, the verifier and their callers exchange."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class Kind(StrEnum):
    AGENT_HOOK = "agent-hook"
    LINT = "lint"
    TEST = "test"
    PIPELINE = "pipeline"
    PREFERENCE = "preference"


class Route(Enum):
    """Where a rule goes next."""

    GUARD = auto()
    INSTRUCTION = auto()
    ISSUE = auto()
    """Real work: somebody has to write a test, a lint rule or a CI step."""


class Remedy(Enum):
    """A thing to build. The first remedy of each kind is its most general one."""

    GUARD_HOOK = Kind.AGENT_HOOK, Route.GUARD, "Match the command or the edit that breaks it."
    STEP_HOOK = Kind.AGENT_HOOK, Route.GUARD, "Require the command that must come first, in a `[[step]]` table."
    CODE_LINT = Kind.LINT, Route.ISSUE, "Turn on or write a lint rule that flags the unwanted pattern."
    TEXT_LINT = Kind.LINT, Route.GUARD, "Match the unwanted text with `adds`, in a `[[file]]` table."
    COMMIT_LINT = Kind.LINT, Route.GUARD, "Match a message that breaks it with `text`, in a `[[commit]]` table."
    TEST = Kind.TEST, Route.ISSUE, "It needs a test that fails when this behaviour is broken."
    PIPELINE = Kind.PIPELINE, Route.ISSUE, "It needs a required CI step that fails when a change breaks it."
    INSTRUCTION = Kind.PREFERENCE, Route.INSTRUCTION, "It takes judgement, so no program can check it."

    def __init__(self, kind: Kind, route: Route, advice: str) -> None:
        self.kind = kind
        self.route = route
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
    route: Route | None = None
    """None for a kind of a person's own."""
    place: str | None = None
    """The file, from the repository's root, where a test, a lint rule or a CI step would go, if one is known."""
    advice: str = ""
    """One sentence on what to build. It never holds the rule's text."""
