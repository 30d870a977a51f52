"""Past calls as the hook would have judged them. The files of that time are gone, so there is no disk to look at."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache, partial
from typing import NamedTuple

from memory_backlog.agents.claude import CLAUDE
from memory_backlog.agents.tools import text_of
from memory_backlog.check.exemptions import Exemptions
from memory_backlog.config.project import Project
from memory_backlog.git.command import Git
from memory_backlog.git.folders import checkout_at
from memory_backlog.guards.disk import Disk, NoDisk
from memory_backlog.guards.guard import Guard
from memory_backlog.guards.judge import Judge
from memory_backlog.guards.kinds.matcher import Breach
from memory_backlog.links import is_inside
from memory_backlog.progress import Advance
from memory_backlog.replay.transcripts import PastEvent, past_sessions
from memory_backlog.replay.worktrees import Worktrees


class JudgedCall(NamedTuple):
    time: datetime | None
    source: str
    is_tool: bool
    breaches: dict[Guard, Breach]
    too_slow: set[Guard]


def judged_calls(
    project: Project, guards: Sequence[Guard], since: datetime | None, advance: Advance
) -> Iterator[JudgedCall]:
    root, checkout = str(project.root), checkout_at(str(project.root))
    worktrees = Worktrees(checkout, Disk()) if checkout else None
    root_of = cache(lambda folder: _own_worktree(folder or "") or (worktrees.root_of(folder) if worktrees else root))
    judge_at = cache(lambda root: Judge(guards, root, Exemptions(root, project.mirror_dir)))
    listing = Git(project.root)("worktree", "list", "--porcelain") if checkout else ""
    roots = [root, *re.findall("(?m)^worktree (.+)", listing)]
    for _, events in past_sessions(roots, worktrees.holding if worktrees else partial(is_inside, root), advance):
        for call in events:
            is_too_early = since and call.time and call.time < since
            if (tool := CLAUDE.tools.get(call.tool or "")) and not call.is_repeat and not is_too_early:
                parts = tool(call.given, call.cwd, _RecordedDisk(call)).by_checkout(root_of)
                found = {one.guard: one for root, part in parts.items() for one in judge_at(root).breaches(part)}
                too_slow = {place.guard for root in parts for place in judge_at(root).timeouts}
                yield JudgedCall(call.time, call.tool or "", True, found, too_slow)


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


def _own_worktree(folder: str) -> str | None:
    """The root of the worktree, made by Claude Code for a session, that `folder` was in. Most are long deleted."""
    found = re.match(r".*[/\\]\.claude[/\\]worktrees[/\\][^/\\]+", folder)
    return found[0] if found else None
