"""The bounds on steps, over generated sessions of two agents in one checkout."""

import errno
import shutil
from contextlib import chdir, nullcontext
from unittest.mock import patch

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.calls import SHELLS, save_guard
from tests.support.sessions import COMMIT, STEP, Session

RUNS = st.tuples(st.sampled_from(["make test", "make test | tail"]), st.sampled_from(["succeeded", "failed"]))
MOVES = st.one_of(
    st.tuples(st.sampled_from(["edit", "edit", "person edits"]), st.sampled_from("12345")),
    st.tuples(st.sampled_from(["run", "start"]), RUNS),
    st.tuples(st.sampled_from(["end", "commit", "commit", "finish", "finish", "finish", "fill the disk"]), st.none()),
    st.tuples(st.just("damage"), st.binary(max_size=40)),
)


def full_disk():
    def opened(path, mode="r", **options):
        if "a" in mode:
            raise OSError(errno.ENOSPC, "No space left on device")
        return open(path, mode, **options)

    return patch("memory_backlog.hook.records.open", opened, create=True)


class World:
    """Plays moves, and knows what really happened."""

    def __init__(self, repo, agents):
        self.repo, self.sessions = repo, [Session(agent) for agent in agents]
        self.text, self.tested, self.is_full = "0", set(), False
        self.running, self.has_written, self.sent_back = {}, set(), {session: [] for session in self.sessions}
        self.seen = set()
        for session in self.sessions:
            session.runs("ls")

    def play(self, session, move, detail):
        with full_disk() if self.is_full else nullcontext():
            getattr(self, move.replace(" ", "_"))(session, detail)

    def edit(self, session, text):
        session.writes("src/a.py", text)
        self.text = text
        self.has_written.add(session)
        self.running = {one: (call, result, False) for one, (call, result, _) in self.running.items()}

    def person_edits(self, _, text):
        self.repo.write("src/a.py", text)
        self.text = text

    def start(self, session, run):
        assert session.tries(run[0]).decision is None
        self.running[session] = session.call, run[1], "|" not in run[0]

    def end(self, session, _):
        if session in self.running:
            call, result, can_pass = self.running.pop(session)
            session.ends(result, call)
            if can_pass and result == "succeeded":
                self.tested.add(self.text)
                self.sent_back = {one: [] for one in self.sessions}

    def run(self, session, run):
        self.start(session, run)
        self.end(session, None)
        if run == ("make test", "succeeded"):
            assert session.tries(COMMIT).decision is None, "a pass always lets the agent go on"

    def commit(self, session, _):
        answer = session.tries(COMMIT)
        if self.is_full:
            assert answer.decision is None, "no run could be recorded, so nothing is stopped"
        elif answer.decision is None:
            assert self.text in self.tested, "passed on contents that the step did not see"
            self.repo.commit()

    def finish(self, session, _):
        if session.finishes():
            assert not self.is_full, "sent back with no way to count it"
            assert session in self.has_written, "sent back for another's work"
            assert (session, self.text) not in self.seen, "sent back twice for one state"
            self.seen.add((session, self.text))
            self.sent_back[session].append(self.text)
            assert len(self.sent_back[session]) <= 3, "sent back too often with no pass between"

    def fill_the_disk(self, *_):
        self.is_full = not self.is_full

    def damage(self, _, junk):
        for path in (self.repo.root / ".git/memory-backlog").glob("s*/*"):
            path.write_bytes(path.read_bytes() + b"\n" + junk + b".")


@settings(
    max_examples=settings().max_examples // 5,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(
    st.lists(st.sampled_from(list(SHELLS)), min_size=2, max_size=2),
    st.lists(st.tuples(st.integers(0, 1), MOVES), min_size=10, max_size=30),
)
def test_no_session_is_trapped_and_no_step_passes_unseen(repo, agents, moves):
    if not (repo.root / "src").exists():
        save_guard(repo, "tested", STEP)
        repo.write("src/a.py", "base")
        repo.push()
    repo.git("reset", "--hard", "origin/main")
    repo.write("src/a.py", "0")
    shutil.rmtree(repo.root / ".git/memory-backlog", ignore_errors=True)
    with chdir(repo.root):
        world = World(repo, agents)
        for who, (move, detail) in moves:
            world.play(world.sessions[who], move, detail)
