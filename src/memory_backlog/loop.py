"""MemoryBacklogLoop: one tick of one repository. Gate, observe, plan, apply, publish."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from filelock import FileLock, Timeout

from memory_backlog.errors import Failure, UsageError, explain
from memory_backlog.git.locate import Location, find_checkout
from memory_backlog.mirror.editing import save_values
from memory_backlog.planning.plan import Backlog
from memory_backlog.planning.steps import Note
from memory_backlog.settings import Settings, settings_for
from memory_backlog.tick.apply import Applier, preview, report
from memory_backlog.tick.gate import Gate, Stopped, pause_file
from memory_backlog.tick.observe import observe_and_plan
from memory_backlog.tick.publish import Publication
from memory_backlog.tick.result import Journal, TickResult
from memory_backlog.tick.run import Run
from memory_backlog.tick.workspace import Workspace, labels_of, open_checkout, open_workspace, utc_now
from memory_backlog.tick.writer import Writer
from memory_backlog.trackers.auth import Account


class MemoryBacklogLoop:
    """Files an issue for each pending mirror, and follows it to a verdict.

    `enabled_cb` is asked, with "memory_backlog", at the start of each tick and before each write to the tracker.
    """

    def __init__(
        self, settings: Settings, enabled_cb: Callable[[str], bool] | None = None, *, _run: Run | None = None
    ) -> None:
        self._settings = settings
        self._enabled_cb = enabled_cb
        self._run = _run

    def tick(self, dry_run: bool = False) -> TickResult:
        """Runs one tick. Wrong settings raise `ValueError`; everything else that goes wrong is in the result."""
        result = TickResult(",".join(self._settings.repo) or self._settings.directory.resolve().name)
        journal = Journal(result, dry_run)
        try:
            gate = self._pass_gate()
            self._tick(gate, self._run or Run(Account(self._settings)), journal, dry_run)
        except Stopped as stop:
            result.status = stop.outcome
            journal.note(Note("", str(stop)), "warning")
        except UsageError:
            raise
        except (Failure, OSError) as error:
            result.status = "partial" if result.actions else "failed"
            journal.problem("", explain(error))
        if result.status == "ok" and result.problems:
            result.status = "partial"
        journal.log(
            "tick", "info", status=result.status, **{key: count for key, count in result.counts.items() if count}
        )
        return result

    def _pass_gate(self) -> Gate:
        """The switches that need no checkout are asked before anything else can go wrong."""
        settings = self._settings
        gate = Gate(
            settings,
            self._enabled_cb,
            pause_file(settings, None if settings.clone else find_checkout(settings.directory)),
        )
        gate.check()
        return gate

    def _tick(self, gate: Gate, run: Run, journal: Journal, dry_run: bool) -> None:
        with open_checkout(self._settings, run.account, gate.sleep) as location:
            gate.root = location.root
            gate.check()
            with _only_tick(location), ExitStack() as stack:

                def enter() -> tuple[Workspace, Publication]:
                    workspace = stack.enter_context(
                        open_workspace(self._settings, location, run.account, gate.sleep, dry_run)
                    )
                    journal.result.repo = workspace.repo or journal.result.repo
                    gate.tracker = workspace.tracker
                    gate.check()
                    publication = Publication(workspace, journal, dry_run)
                    publication.fetch()
                    return workspace, publication

                workspace, publication = enter()
                if publication.catch_up() and settings_for(location.root, self._settings)[1] != workspace.project:
                    workspace, publication = enter()  # the remote brought other settings
                _work(workspace, publication, gate, run, journal, dry_run)


def _work(
    workspace: Workspace, publication: Publication, gate: Gate, run: Run, journal: Journal, dry_run: bool
) -> None:
    settings, root = workspace.settings, workspace.location.root
    if not workspace.project.mirror_folder.is_dir():
        raise Stopped(
            "no-mirror-dir", f"there is no {settings.mirror_dir}; run `memory-backlog init`, or set mirror_dir"
        )
    found = publication.survey()
    for broken in found.broken:
        journal.problem(broken.path, broken.error.at(broken.path.rpartition("/")[2]))

    policy = replace(workspace.policy, max_issues=min(settings.max_issues_per_tick, run.allowance))
    backlog = Backlog(found.entries, found.slugs, found.held)
    plan = observe_and_plan(workspace.tracker, backlog, policy, utc_now(), workspace.repo or "")
    report(plan, journal)
    if dry_run:
        preview(plan, journal)
        run.created += journal.result.filed + journal.result.escalated
        return

    delay = settings.write_delay.total_seconds() if workspace.repo else 0
    max_wait = settings.max_wait.total_seconds()
    writer = Writer(workspace.tracker, labels_of(settings), delay, max_wait, gate.check, gate.sleep, run.pace)
    applier = Applier(
        writer,
        lambda entry, values: save_values(root / entry.path, entry.values, values),
        workspace.wording(),
        journal,
        run.progress,
    )
    try:
        applier.apply(plan)
    finally:  # a tick that is stopped midway still records what it has filed
        run.created += applier.created
        publication.publish(found)


@contextmanager
def _only_tick(location: Location) -> Iterator[None]:
    """The system drops this lock when its process dies, so a killed tick blocks no other."""
    try:
        held = FileLock(location.git_dir / "memory-backlog.lock").acquire(blocking=False)
    except Timeout:
        raise Stopped("busy", "another tick is running in this checkout") from None
    with held:
        yield
