"""What a tick did."""

from dataclasses import dataclass, field
from typing import Any, Literal

from memory_backlog.logs import log
from memory_backlog.mirror.entry import IssueId, slug_of
from memory_backlog.planning.steps import Note

TickStatus = Literal["ok", "partial", "failed", "disabled", "config_disabled", "busy", "no-mirror-dir"]
_COUNTS = "filed", "escalated", "promoted", "wontfix", "closed", "deferred", "skipped"


@dataclass(frozen=True, slots=True)
class Action:
    slug: str
    action: str
    issue: IssueId | None
    reason: str
    url: str | None = None


@dataclass(slots=True)
class TickResult:
    """Has an attribute for each key of `tick --json`."""

    repo: str
    status: TickStatus = "ok"
    deferred: int = 0
    skipped: int = 0
    actions: list[Action] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    problems: list[Note] = field(default_factory=list)
    publication: str = ""
    """For people, and no part of the API: what became of the tick's commit."""

    @property
    def filed(self) -> int:
        return self._count("file")

    @property
    def escalated(self) -> int:
        return self._count("escalate")

    @property
    def promoted(self) -> int:
        return self._count("promote")

    @property
    def wontfix(self) -> int:
        return self._count("wontfix")

    @property
    def closed(self) -> int:
        return self._count("close")

    @property
    def counts(self) -> dict[str, int]:
        return {key: getattr(self, key) for key in _COUNTS}

    def to_dict(self) -> dict[str, Any]:
        """What `tick --json` prints."""
        return {
            "repo": self.repo,
            "status": self.status,
            **self.counts,
            "actions": [
                {"slug": a.slug, "action": a.action, "issue": a.issue, "reason": a.reason} for a in self.actions
            ],
            "notes": [{"path": note.path, "message": note.message} for note in self.notes],
            "problems": [{"path": note.path, "message": note.message} for note in self.problems],
        }

    def _count(self, action: str) -> int:
        return sum(done.action == action for done in self.actions)


@dataclass(frozen=True, slots=True)
class Totals:
    """What the ticks of one run add up to."""

    results: list[TickResult]

    @property
    def failed(self) -> list[str]:
        return [result.repo for result in self.results if result.status == "failed"]

    @property
    def partial(self) -> list[str]:
        return [result.repo for result in self.results if result.status == "partial"]

    @property
    def went_well(self) -> bool:
        return not self.failed and not self.partial

    @property
    def counts(self) -> dict[str, int]:
        return {key: sum(getattr(result, key) for result in self.results) for key in _COUNTS}


class Journal:
    """Puts each decision in the result and in the log, so that the two cannot disagree."""

    def __init__(self, result: TickResult, dry_run: bool = False) -> None:
        self.result = result
        self._context = {"dry_run": True} if dry_run else {}

    def act(self, action: Action) -> None:
        self.result.actions.append(action)
        self.log(action.action, slug=action.slug, issue=action.issue, reason=action.reason)

    def defer(self, slug: str, reason: str) -> None:
        self.result.deferred += 1
        self.log("defer", slug=slug, reason=reason)

    def skip(self, note: Note, is_problem: bool = False) -> None:
        self.result.skipped += 1
        (self.result.problems if is_problem else self.result.notes).append(note)
        self._log_note("skip", "error" if is_problem else "info", note)

    def note(self, note: Note, level: str = "info") -> None:
        self.result.notes.append(note)
        self._log_note("note", level, note)

    def problem(self, path: str, message: str) -> None:
        self.result.problems.append(note := Note(path, message))
        self._log_note("problem", "error", note)

    def finish(self) -> TickResult:
        if self.result.status == "ok" and self.result.problems:
            self.result.status = "partial"
        counts = {key: count for key, count in self.result.counts.items() if count}
        self.log("tick", "info", status=self.result.status, **counts)
        return self.result

    def log(self, event: str, level: str = "info", **fields: object) -> None:
        log(event, level, is_in_the_report=event != "wait", repo=self.result.repo, **self._context, **fields)

    def _log_note(self, event: str, level: str, note: Note) -> None:
        about = {"slug": slug_of(note.path)} if note.path.endswith(".md") else {"path": note.path} if note.path else {}
        self.log(event, level, **about, reason=note.message)
