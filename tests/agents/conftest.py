import json

import pytest

from tests.support.calls import command, read_answer


@pytest.fixture
def send(run):
    """Gives the guard hook an event, or a shell command to make one from, and returns its answer."""

    def call(event, agent="claude", **fields):
        flags = ["--agent", agent] if agent in ("codex", "gemini") else []
        event = command(event, agent, **fields) if isinstance(event, str) else event
        return read_answer(run("guard", "hook", *flags, stdin=json.dumps(event)).out, agent)

    return call
