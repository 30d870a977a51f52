"""The kinds of matcher. To add one, write its module and give it a row here."""

from memory_backlog.guards.kinds.command import CommandMatcher
from memory_backlog.guards.kinds.commit import CommitMatcher
from memory_backlog.guards.kinds.file import FileMatcher
from memory_backlog.guards.kinds.matcher import Matcher
from memory_backlog.guards.kinds.step import StepMatcher

KINDS: dict[str, type[Matcher]] = {
    kind.kind: kind for kind in (CommandMatcher, FileMatcher, CommitMatcher, StepMatcher)
}
