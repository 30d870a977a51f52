"""A tick with no git and no HTTP, quick enough to run a hundred thousand times."""

from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlencode

from memory_backlog import Settings, TickResult
from memory_backlog.loop.apply import Applier
from memory_backlog.loop.result import Journal
from memory_backlog.loop.writer import Writer
from memory_backlog.mirror.editing import with_values
from memory_backlog.mirror.reading import read_entry
from memory_backlog.planning.plan import Backlog
from memory_backlog.planning.tracker import TrackerError
from memory_backlog.trackers.answers import Unavailable, data_of
from memory_backlog.trackers.github import GitHubTracker
from memory_backlog.trackers.observe import observe_and_plan
from tests.histories.turns import interleave
from tests.support.fake_github import REPO, FakeGitHub
from tests.support.values import CONTEXT, LABELS

SETTINGS = Settings.model_construct(
    write_delay=timedelta(0), find_label="find", backlog_label="backlog", stuck_label="stuck"
)


@dataclass
class Fault:
    """Strikes the tick's write of this number, to the tracker or to a mirror."""

    write: int
    after_it_lands: bool
    kind: str


class Killed(BaseException):
    pass


class SilentJournal(Journal):
    def log(self, *_, **__):
        pass


class Stage:
    """The fake GitHub, and the mirrors as texts by slug."""

    ticks = 0

    def __init__(self, mirrors, on_write):
        self.mirrors, self.on_write = mirrors, on_write
        self.github = FakeGitHub()

    def tick(self, policy, fault=None):
        """Returns whether the tick did all that it planned, and how many entries it deferred."""
        return Machine(self, self.mirrors, fault).tick(policy)

    def two_ticks_at_once(self, policy, turns):
        """Each has a clone of its own, and they take turns request by request. Only the first one's push lands."""
        clones = dict(self.mirrors), dict(self.mirrors)
        jobs = [lambda pause, clone=clone: Machine(self, clone, pause=pause).tick(policy) for clone in clones]
        interleave(*jobs, turns)
        self.mirrors = clones[0]


class Machine:
    """Runs one tick, and stands in for its GitHub client and for its disk."""

    def __init__(self, stage, mirrors, fault=None, pause=lambda: None):
        self.github, self.on_write, self.mirrors = stage.github, stage.on_write, mirrors
        self._fault, self._pause, self._writes = fault, pause, 0

    def tick(self, policy):
        Stage.ticks += 1
        tracker, journal = GitHubTracker(self, REPO, LABELS), SilentJournal(TickResult(REPO))
        entries = [read_entry(f"m/{slug}.md", text) for slug, text in sorted(self.mirrors.items())]
        backlog = Backlog(entries, set(self.mirrors))
        plan = observe_and_plan(tracker, tracker.labelled(), backlog, policy, self.github.now())
        try:
            applied = Applier(
                plan, Writer(tracker, SETTINGS, sleep=lambda _: None), self._save, CONTEXT, journal
            ).apply()
        except Killed:
            return False, 0
        if applied.interruption:
            raise applied.interruption
        return not journal.result.problems, journal.result.deferred

    def query(self, query, **variables):
        return data_of(self._call("POST", "/graphql", {"query": query, "variables": variables}), {})

    def query_page(self, size, query_for, **variables):
        return self.query(query_for(size.items), **variables)

    def get(self, path, **parameters):
        return self._call("GET", f"{path}?{urlencode(parameters)}")

    def write(self, method, path, payload):
        def send():
            answer = self._call(method, path, payload)
            if path.endswith("/issues") or "state" in payload:
                self.on_write(self.github.repo.tickets[answer["number"]], "closed" if "state" in payload else "created")
            return answer

        return self._under_fault(send, TrackerError("502"))

    def _save(self, entry, values):
        def save():
            self.mirrors[entry.slug] = with_values(self.mirrors[entry.slug], values)
            return True

        return self._under_fault(save, OSError(28, "No space left on device"))

    def _under_fault(self, write, error):
        self._writes += 1
        if not self._fault or self._fault.write != self._writes - 1:
            return write()
        if self._fault.after_it_lands:
            write()
        raise Killed if self._fault.kind == "kill" else error

    def _call(self, method, target, payload=None):
        self._pause()
        status, body, _ = self.github.answer(method, target, f"token {self.github.token}", payload)
        if status in (404, 410):
            raise Unavailable("", status)
        return body
