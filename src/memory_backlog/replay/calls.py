"""Past calls as the hook would have judged them. The files of that time are gone, so there is no disk to look at."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

from memory_backlog.agents.claude import CLAUDE
from memory_backlog.check.exemptions import Exemptions
from memory_backlog.config.project import Project
from memory_backlog.git.folders import checkout_at
from memory_backlog.guards.disk import Disk, NoDisk
from memory_backlog.guards.guard import Guard
from memory_backlog.guards.judge import Judge
from memory_backlog.guards.kinds.matcher import Breach
from memory_backlog.hook.checkouts import Worktrees
from memory_backlog.progress import Advance
from memory_backlog.replay.transcripts import own_worktree, past_calls


class JudgedCall(NamedTuple):
    time: datetime | None
    source: str
    is_tool: bool
    breaches: dict[Guard, Breach]
    too_slow: set[Guard]


def judged_calls(
    project: Project, guards: Sequence[Guard], since: datetime | None, advance: Advance
) -> Iterator[JudgedCall]:
    if not (checkout := checkout_at(str(project.root))):
        return
    worktrees = Worktrees(checkout, Disk())
    root_of = cache(lambda folder: own_worktree(folder or "") or worktrees.root_of(folder))
    judge_at = cache(lambda root: Judge(guards, root, Exemptions(root, project.mirror_dir)))
    for call in past_calls(worktrees, advance):
        if (tool := CLAUDE.tools.get(call.tool)) and not (since and call.time and call.time < since):
            parts = tool(call.given, call.cwd, NoDisk(call.branch)).by_checkout(root_of)
            found = {breach.guard: breach for root, part in parts.items() for breach in judge_at(root).breaches(part)}
            too_slow = {place.guard for root in parts for place in judge_at(root).timeouts}
            yield JudgedCall(call.time, call.tool, True, found, too_slow)
