"""Past calls as the hook would have judged them, from what their transcripts recorded."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from memory_backlog.agents.claude import CLAUDE
from memory_backlog.agents.results import of_claude
from memory_backlog.agents.tools import shell, text_of
from memory_backlog.check.exemptions import Exemptions
from memory_backlog.config.project import Project
from memory_backlog.guards.activity import Activity
from memory_backlog.guards.disk import Disk, NoDisk
from memory_backlog.guards.guard import Guard
from memory_backlog.guards.judge import Judge
from memory_backlog.guards.kinds.matcher import HOOK, Breach
from memory_backlog.guards.steps import ImaginedSteps
from memory_backlog.hook.applying import without_history, without_throwaway_work
from memory_backlog.links import is_inside
from memory_backlog.progress import Advance
from memory_backlog.replay.transcripts import PastEvent, past_sessions

if TYPE_CHECKING:
    from memory_backlog.guards.steps import Result


class JudgedCall(NamedTuple):
    time: datetime | None
    tool: str | None
    """None at the end of a turn."""
    breaches: dict[Guard, Breach]
    too_slow: set[Guard]


def judged_calls(
    project: Project, guards: Sequence[Guard], since: datetime | None, advance: Advance
) -> Iterator[JudgedCall]:
    """Those of the sessions that started in the project's repository or, if its root is in none, under its root."""
    judges = _Judges(project, guards)
    for events in past_sessions(judges.starts, judges.is_ours, advance):
        session = _Session(judges)
        for event in events:
            if event.tool is None or event.tool in CLAUDE.tools:
                judged = session.judge(event)  # even one that is not counted may have passed a step
                if not event.is_repeat and not (since and event.time and event.time < since):
                    yield judged


class _Judges:
    """Which guards hold in which checkout. Of a checkout that has been deleted since, only the path is known."""

    def __init__(self, project: Project, guards: Sequence[Guard]) -> None:
        self.disk, self._project = Disk(), project
        self.guards = [guard for guard in guards if guard.is_for([HOOK])]
        self._checkout = self.disk.checkout(str(project.root))
        self.home = self._checkout.root if self._checkout else ""
        self.starts = [str(project.root), *(self._checkout.worktrees() if self._checkout else ())]
        self.root_of, self.is_home, self.at = cache(self._root_of), cache(self._is_home), cache(self._at)

    def is_ours(self, folder: str) -> bool:
        if not self._checkout:
            return is_inside(str(self._project.root), self.disk.real(folder))
        checkout = self.disk.checkout(self.disk.real(folder))
        return bool(checkout and checkout.common_dir == self._checkout.common_dir)

    def _root_of(self, folder: str | None) -> str:
        """It is empty for a folder in no checkout. Claude Code's own worktrees are told by their place."""
        if worktree := re.match(r".*[/\\]\.claude[/\\]worktrees[/\\][^/\\]+", folder or ""):
            return worktree[0]
        checkout = self.disk.checkout(self.disk.real(folder)) if folder else self._checkout
        return checkout.root if checkout else ""

    def _at(self, root: str) -> list[Judge]:
        """In another repository, the project's `paths` still start at its own root."""
        checkout = self.disk.checkout(root) if root else None
        existing = checkout.root if checkout else ""
        guards = [one for one in self.guards if one.applies_in(existing or ("" if one.is_personal else self.home))]
        disk = self.disk if existing == root else None  # today's .gitignore is the best guess at that day's
        if self.is_home(root):
            return [Judge(guards, root, Exemptions(root, self._project.mirror_dir), disk=disk)]
        personal = Judge([guard for guard in guards if guard.is_personal], root, Exemptions(root), disk=disk)
        return [personal, Judge([guard for guard in guards if not guard.is_personal], self.home)]

    def _is_home(self, root: str) -> bool:
        return bool(root and self.home) and self.is_ours(root)


class _Session:
    def __init__(self, judges: _Judges) -> None:
        self._judges = judges
        self._steps = defaultdict[str, ImaginedSteps](ImaginedSteps)
        """By the root of each checkout that the session has acted in."""
        self._made: set[str] = set()
        """Where it ran `git init`, if that repository is gone by now."""

    def judge(self, event: PastEvent) -> JudgedCall:
        judged = JudgedCall(event.time, event.tool, {}, set())
        # An edit that failed wrote nothing, but a command may have.
        has_run = event.tool is not None and (event.error is None or CLAUDE.tools[event.tool] is shell)
        for root, part in self._parts(event) if self._judges.guards else ():
            for judge in self._judges.at(root):
                judge.steps = self._steps[root] if root and judge.root == root else None
                judged.breaches.update((breach.guard, breach) for breach in judge.breaches(part))
                judged.too_slow.update(place.guard for place in judge.timeouts)
                if judge.steps and has_run:
                    judge.steps.note_start(part, judge)
                    judge.steps.note_end(_result(event), judge)
        return judged

    def _parts(self, event: PastEvent) -> Iterable[tuple[str, Activity]]:
        if event.tool is None:
            return [(root, Activity(is_finish=True)) for root in self._steps]
        activity, disk = CLAUDE.tools[event.tool](event.given, event.cwd, _RecordedDisk(event)), self._judges.disk
        for command in activity.commands:
            if command.git_command == "init" and command.folder:
                made = os.path.normpath(os.path.join(command.folder, command.arguments.operand(1)))
                self._made |= set() if self._judges.root_of(made) == made else {made}
        parts = activity.by_checkout(self._root_of)
        for root, part in parts.items():
            if root in self._made:
                parts[root] = without_history(part)
            elif root and not self._judges.is_home(root):
                parts[root] = without_throwaway_work(part, disk.checkout(root), disk)
        return parts.items()

    def _root_of(self, folder: str | None) -> str:
        root = self._judges.root_of(folder)
        return max([root, *(made for made in self._made if folder and is_inside(made, folder))], key=len)


class _RecordedDisk(NoDisk):
    """An edit's result holds the file as it was before, so its lines are judged whole, and only the new ones."""

    def __init__(self, call: PastEvent) -> None:
        super().__init__(call.branch)
        self._before = text_of(call.result, "originalFile")
        self._existed = bool(self._before) or call.result.get("type") == "update"

    def is_file(self, path: str) -> bool:
        return self._existed

    def text(self, path: str, limit: int = 0) -> str | None:
        return self._before or None


def _result(call: PastEvent) -> "Result":
    """The transcript holds what the event after the command would have."""
    name = "PostToolUse" if call.error is None else "PostToolUseFailure"
    return of_claude({"hook_event_name": name, "tool_response": call.result, "error": call.error})
