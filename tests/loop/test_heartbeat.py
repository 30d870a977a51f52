import secrets
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

SECRET = secrets.token_hex(8)

pytestmark = pytest.mark.usefixtures("repo")


@pytest.fixture
def monitor(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.pings.append(self)
            self.send_response(server.status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pings, server.status = [], 200
        monkeypatch.setenv(
            "MEMORY_BACKLOG_HEARTBEAT_URL", f"http://127.0.0.1:{server.server_port}/{SECRET}?status=up\n"
        )
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_good_run_sends_one_ping_with_no_credential(monitor, github, run, home):
    (home / ".netrc").write_text("default login sam password words\n")
    ran = run("tick")
    [ping] = monitor.pings
    assert ping.path == f"/{SECRET}?status=up"
    assert "Authorization" not in ping.headers
    assert SECRET not in ran.out + ran.err


def test_a_dry_run_and_a_run_with_problems_send_none(monitor, repo, github, run):
    run("tick", "--dry-run")
    repo.merge("bad", status="maybe")
    run("tick", code=1)
    assert monitor.pings == []


def test_a_refused_ping_is_a_warning(monitor, github, run):
    monitor.status = 404
    log = run("tick").err
    assert "heartbeat_url answered 404" in log
    assert SECRET not in log


def test_a_terminal_gets_the_warning_but_not_the_events_that_the_report_repeats(monitor, github, run, monkeypatch):
    monitor.status = 404
    for stream in (sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    log = run("tick").err
    assert "heartbeat_url answered 404" in log
    assert "acme/widgets" not in log


@pytest.mark.parametrize(("listens", "said"), [(True, "did not answer in time"), (False, "cannot be reached")])
def test_a_monitor_that_is_silent_or_gone_fails_no_run(run, monkeypatch, listens, said):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen()
        monkeypatch.setenv("MEMORY_BACKLOG_HEARTBEAT_URL", f"http://127.0.0.1:{port.getsockname()[1]}/{SECRET}")
        monkeypatch.setenv("MEMORY_BACKLOG_TIMEOUT", "0.5")
        log = run("tick", "--tracker", "local").err
    assert said in log
    assert SECRET not in log
