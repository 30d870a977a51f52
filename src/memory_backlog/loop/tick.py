"""One tick of one repository: gate, observe, plan, apply, publish."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial

from filelock import FileLock, Timeout

from memory_backlog.config.resolved import resolve
from memory_backlog.config.settings import Settings
from memory_backlog.errors import Failure, UsageError, explain
from memory_backlog.git.locate import Location
from memory_backlog.loop.apply import Applier, preview, report
from memory_backlog.loop.publish import Upstream, already_waiting, catch_up, fetch, publish, survey_mirrors
from memory_backlog.loop.result import Journal, TickResult
from memory_backlog.loop.run import Run
from memory_backlog.loop.switch import KillSwitch, Stopped
from memory_backlog.loop.writer import Writer
from memory_backlog.mirror.editing import save_values
from memory_backlog.mirror.entry import Entry, Values
from memory_backlog.planning.plan import Backlog, Plan
from memory_backlog.planning.steps import Note
from memory_backlog.planning.wikilinks import LinkTargets
from memory_backlog.sync.survey import Survey
from memory_backlog.trackers.auth import Account
from memory_backlog.trackers.observe import observe_and_plan
from memory_backlog.workspace import Workspace, open_checkout, open_workspace, utc_now


class MemoryBacklogLoop:
    """Files an issue for each pending mirror, and follows it to a verdict.

    `enabled_cb` is asked, with "memory_backlog", at the start of each tick and before each write to the tracker.
    """

    def __init__(self, settings: Settings, enabled_cb: Callable[[str], bool] | None = None) -> None:
        self._switch = KillSwitch(settings, enabled_cb)

    def tick(self, dry_run: bool = False) -> TickResult:
        """Runs one tick. Wrong settings raise `ValueError`; everything else that goes wrong is in the result."""
        return tick(self._switch, Run(Account(self._switch.given), dry_run))


def tick(switch: KillSwitch, run: Run) -> TickResult:
    given = switch.given
    journal = Journal(TickResult(",".join(given.repo) or given.directory.resolve().name), run.is_dry)
    try:
        with _open(switch, run, journal) as (workspace, upstream):
            found, plan = _observe_and_plan(workspace, upstream, run, journal)
            if run.is_dry:
                run.quota.issues -= preview(plan, journal, already_waiting(workspace, plan))
            else:
                _apply_and_publish(workspace, upstream, found, plan, switch, run, journal)
            if run.afterwards:
                run.afterwards(workspace)
    except Stopped as stop:
        journal.result.status = stop.status
        journal.note(Note("", str(stop)), "warning")
    except UsageError:
        raise
    except (Failure, OSError) as error:
        journal.result.status = "partial" if journal.result.actions else "failed"
        journal.problem("", explain(error))
    return journal.finish()


@contextmanager
def _open(switch: KillSwitch, run: Run, journal: Journal) -> Iterator[tuple[Workspace, Upstream | None]]:
    """Opens the checkout and its tracker, and asks the kill switch before each step and after the last."""

    def enter() -> tuple[Workspace, Upstream | None]:
        workspace = stack.enter_context(open_workspace(switch.given, location, run.account, switch.sleep, run.is_dry))
        journal.result.repo = workspace.repo or journal.result.repo
        switch.check(location.root, workspace.tracker)
        if not run.is_dry:
            workspace.require_branch()
        return workspace, fetch(workspace)

    switch.check()
    with ExitStack() as stack:
        location = stack.enter_context(open_checkout(switch.given, run.account, switch.sleep))
        switch.check(location.root)
        stack.enter_context(_only_tick(location))
        workspace, upstream = enter()
        has_moved = not run.is_dry and catch_up(workspace, upstream, journal)
        has_new_settings = has_moved and resolve(switch.given, location.root) != workspace.config
        yield enter() if has_new_settings else (workspace, upstream)


def _observe_and_plan(
    workspace: Workspace, upstream: Upstream | None, run: Run, journal: Journal
) -> tuple[Survey, Plan]:
    config, pushes = workspace.config, workspace.publish == "push"
    if not config.project.mirror_folder.is_dir():
        raise Stopped("no-mirror-dir", f"there is no {config.mirror_dir}; run `memory-backlog init`, or set mirror_dir")
    found = survey_mirrors(workspace, upstream, as_if_pulled=run.is_dry and pushes)
    listed = workspace.tracker.labelled()
    for path, error in found.broken:
        journal.problem(path, error.at(path.rpartition("/")[2]))
    on_status_branch = found.unmerged_verdicts if config.status_branch and pushes else ()
    backlog = Backlog(found.entries, found.slugs, found.blocked, on_status_branch)
    policy = replace(workspace.policy, max_issues=min(config.max_issues_per_tick, run.share))
    plan = observe_and_plan(workspace.tracker, listed, backlog, policy, utc_now(), workspace.repo or "")
    report(plan, journal)
    return found, plan


def _apply_and_publish(
    workspace: Workspace,
    upstream: Upstream | None,
    found: Survey,
    plan: Plan,
    switch: KillSwitch,
    run: Run,
    journal: Journal,
) -> None:
    root, tracker = workspace.location.root, workspace.tracker

    def save(entry: Entry, values: Values) -> bool:
        return save_values(root / entry.path, entry.values, values)

    writer = Writer(tracker, workspace.config, partial(switch.check, root, tracker), switch.sleep, run.quota)
    merged = LinkTargets(entry for entry in found.entries if entry.slug not in found.blocked)
    wording = replace(workspace.wording(), link_targets=merged)
    applied = Applier(plan, writer, save, wording, journal, run.progress, already_waiting(workspace, plan)).apply()
    run.quota.issues -= applied.created
    publish(workspace, upstream, found, applied.changed, {note.path for note in plan.unsafe}, journal)
    if isinstance(applied.interruption, UsageError):  # the settings broke midway, and the result must not be lost
        raise Failure(str(applied.interruption))
    if applied.interruption:
        raise applied.interruption


@contextmanager
def _only_tick(location: Location) -> Iterator[None]:
    """The system drops this lock when its process dies, so a killed tick blocks no other."""
    try:
        lock = FileLock(location.git_dir / "memory-backlog.lock").acquire(blocking=False)
    except Timeout:
        raise Stopped("busy", "another tick is running in this checkout") from None
    with lock:
        yield
