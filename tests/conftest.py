"""Every test gets a scratch HOME, no git identity, and an API address on loopback."""

import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from memory_backlog import MemoryBacklogLoop, Settings
from memory_backlog.cli.main import run_command
from memory_backlog.loop.run import Run
from memory_backlog.loop.switch import KillSwitch
from memory_backlog.loop.tick import tick as one_tick
from memory_backlog.trackers.auth import Account
from tests.support import calls
from tests.support.fake_github import REPO, FakeGitHub
from tests.support.repository import Repository
from tests.support.transports import listening, mocked

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("fuzz", settings.get_profile("seeded"), derandomize=False, max_examples=10_000)
settings.load_profile("seeded")

_FOREIGN = (
    "MEMORY_BACKLOG_",
    "HYDRAFLOW_",
    "GIT_",
    "GITHUB_",
    "GH_",
    "CLAUDE_",
    "CODEX_",
    "COPILOT_",
    "GEMINI_",
    "XDG_",
    "NO_COLOR",
    "FORCE_COLOR",
    "COLUMNS",
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(_FOREIGN)]:
        monkeypatch.delenv(name)
    folder = tmp_path.resolve() / "home"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("MEMORY_BACKLOG_API_URL", "http://127.0.0.1:9")
    monkeypatch.setenv("MEMORY_BACKLOG_WRITE_DELAY", "0")
    monkeypatch.setattr("memory_backlog.retry.FIRST_BACKOFF", 0.001)
    return folder


@pytest.fixture
def repo(home, monkeypatch):
    """A checkout with an empty mirror folder, pushed to its remote. It is the current folder."""
    repository = Repository.create(home.parent / "widgets", home.parent / "remote.git")
    monkeypatch.chdir(repository.root)
    monkeypatch.setenv("MEMORY_BACKLOG_GIT_URL", repository.remote.as_uri())
    return repository


def _connected(github, monkeypatch):
    monkeypatch.setenv("MEMORY_BACKLOG_API_URL", github.url)
    monkeypatch.setenv("MEMORY_BACKLOG_REPO", REPO)
    monkeypatch.setenv("GITHUB_TOKEN", github.token)
    return github


@pytest.fixture
def github(monkeypatch):
    with mocked(FakeGitHub()) as fake:
        yield _connected(fake, monkeypatch)


@pytest.fixture
def github_on_a_socket(monkeypatch):
    with listening(FakeGitHub()) as fake:
        yield _connected(fake, monkeypatch)


@pytest.fixture
def tick():
    """One tick through the public API, with settings as keywords. `nap` stands in for every wait."""

    def run(dry_run=False, enabled_cb=None, nap=None, **values):
        if nap:
            given = Settings(**values)
            return one_tick(KillSwitch(given, enabled_cb, nap), Run(Account(given), dry_run))
        return MemoryBacklogLoop(Settings(**values), enabled_cb).tick(dry_run)

    return run


@pytest.fixture
def issue(repo, github, tick):
    """The issue of one entry, `squash`, filed and recorded on the remote."""
    repo.merge("squash")
    tick()
    repo.push()
    return github.repo.filed()[0]


@dataclass
class Ran:
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs a command in this process, and checks its exit code unless `code` is None."""

    def command(*arguments, code=0, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        capsys.readouterr()
        exit_code = run_command(list(map(str, arguments)))
        ran = Ran(*capsys.readouterr())
        assert code in (exit_code, None), ran
        return ran

    return command


@pytest.fixture
def send(run):
    """Gives the guard hook an event, or a shell command to make one from, and returns its answer."""

    def call(event, agent="claude", **fields):
        flags = ["--agent", agent] if agent in ("codex", "gemini") else []
        event = calls.command(event, agent, **fields) if isinstance(event, str) else event
        return calls.read_answer(run("guard", "hook", *flags, stdin=json.dumps(event)).out, agent)

    return call


@pytest.fixture
def start():
    """Starts a command in a process of its own, which does not outlive the test."""
    processes = []

    def command(*arguments):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        processes.append(
            subprocess.Popen([sys.executable, "-m", "memory_backlog", *map(str, arguments)], text=True, **pipes)
        )
        return processes[-1]

    yield command
    for process in processes:
        with process:
            process.kill()
