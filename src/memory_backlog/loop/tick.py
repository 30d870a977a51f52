"""MemoryBacklogLoop: one tick of one repository. Gate, observe, plan, apply, publish."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace

from filelock import FileLock, Timeout

from memory_backlog.config.settings import Settings, settings_for
from memory_backlog.errors import Failure, UsageError, explain
from memory_backlog.git.locate import Location
from memory_backlog.loop.apply import Applier, preview, report
from memory_backlog.loop.observe import observe_and_plan
from memory_backlog.loop.publish import Publication
from memory_backlog.loop.result import Journal, TickResult
from memory_backlog.loop.run import Run
from memory_backlog.loop.switch import Gate, Stopped
from memory_backlog.loop.writer import Writer
from memory_backlog.mirror.editing import save_values
from memory_backlog.mirror.entry import Entry, Values
from memory_backlog.planning.issue import Issue
from memory_backlog.planning.plan import Backlog, Plan
from memory_backlog.planning.steps import Note
from memory_backlog.sync.survey import Survey
from memory_backlog.trackers.auth import Account
from memory_backlog.workspace import Workspace, open_checkout, open_workspace, utc_now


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
        settings = self._settings
        result = TickResult(",".join(settings.repo) or settings.directory.resolve().name)
        journal = Journal(result, dry_run)
        try:
            gate = Gate(settings, self._enabled_cb)
            gate.check()
            _Tick(settings, gate, self._run or Run(Account(settings)), journal, dry_run).go()
        except Stopped as stop:
            result.status = stop.outcome
            journal.note(Note("", str(stop)), "warning")
        except UsageError:
            raise
        except (Failure, OSError) as error:
            result.status = "partial" if result.actions else "failed"
            journal.problem("", explain(error))
        journal.finish()
        return result


@dataclass(frozen=True, slots=True)
class _Tick:
    given: Settings
    gate: Gate
    run: Run
    journal: Journal
    dry_run: bool

    def go(self) -> None:
        with ExitStack() as stack:
            location = stack.enter_context(open_checkout(self.given, self.run.account, self.gate.sleep))
            self.gate.root = location.root
            self.gate.check()
            stack.enter_context(_only_tick(location))
            workspace, publication = self._enter(location, stack)
            if publication.catch_up() and settings_for(location.root, self.given)[1] != workspace.project:
                workspace, publication = self._enter(location, stack)  # the remote brought other settings

            found, listed = self._observe(workspace, publication)
            plan = self._plan(workspace, found, listed)
            if self.dry_run:
                preview(plan, self.journal)
                self.run.created += self.journal.result.filed + self.journal.result.escalated
                return
            try:
                self._apply(workspace, plan)
            finally:  # a tick that is stopped midway still records what it has filed
                publication.publish(found)

    def _enter(self, location: Location, stack: ExitStack) -> tuple[Workspace, Publication]:
        opened = open_workspace(self.given, location, self.run.account, self.gate.sleep, read_only=self.dry_run)
        workspace = stack.enter_context(opened)
        self.journal.result.repo = workspace.repo or self.journal.result.repo
        self.gate.tracker = workspace.tracker
        self.gate.check()
        publication = Publication(workspace, self.journal, self.dry_run)
        publication.fetch()
        return workspace, publication

    def _observe(self, workspace: Workspace, publication: Publication) -> tuple[Survey, list[Issue]]:
        if not workspace.project.mirror_folder.is_dir():
            advice = "run `memory-backlog init`, or set mirror_dir"
            raise Stopped("no-mirror-dir", f"there is no {workspace.project.mirror_dir}; {advice}")
        with ThreadPoolExecutor(1) as disk:  # the mirrors are read while the tracker answers
            reading = disk.submit(publication.survey)
            listed = workspace.tracker.labelled()
        found = reading.result()
        for path, error in found.broken:
            self.journal.problem(path, error.at(path.rpartition("/")[2]))
        return found, listed

    def _plan(self, workspace: Workspace, found: Survey, listed: list[Issue]) -> Plan:
        pushes_aside = workspace.settings.status_branch and workspace.publish == "push"
        backlog = Backlog(found.entries, found.slugs, found.held, found.unmerged_verdicts if pushes_aside else ())
        policy = replace(workspace.policy, max_issues=min(workspace.policy.max_issues, self.run.allowance))
        plan = observe_and_plan(workspace.tracker, listed, backlog, policy, utc_now(), workspace.repo or "")
        report(plan, self.journal)
        return plan

    def _apply(self, workspace: Workspace, plan: Plan) -> None:
        def save(entry: Entry, values: Values) -> bool:
            return save_values(workspace.location.root / entry.path, entry.values, values)

        writer = Writer(workspace.tracker, workspace.settings, self.gate.check, self.gate.sleep, self.run.pace)
        applier = Applier(plan, writer, save, workspace.wording(), self.journal, self.run.progress)
        try:
            applier.apply()
        finally:
            self.run.created += applier.created


@contextmanager
def _only_tick(location: Location) -> Iterator[None]:
    """The system drops this lock when its process dies, so a killed tick blocks no other."""
    try:
        held = FileLock(location.git_dir / "memory-backlog.lock").acquire(blocking=False)
    except Timeout:
        raise Stopped("busy", "another tick is running in this checkout") from None
    with held:
        yield
