"""Servers for tests: the fake GitHub, through `responses` or on a loopback socket, a git server, and broken ones."""

import json
import os
import re
import subprocess
import threading
from base64 import b64decode
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.client import parse_headers
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler
from urllib.parse import urlsplit

import requests
import responses

_FOR_GIT = "Content-Type", "Git-Protocol"


def _encoded(body):
    return (body if isinstance(body, str) else json.dumps(body)).encode()


@contextmanager
def mocked(github):
    github.url = "http://127.0.0.1:9"

    def respond(request):
        authorization = request.headers.get("Authorization", "")
        status, body, headers = github.answer(
            request.method, request.url, authorization, json.loads(request.body or "null")
        )
        if status == "drop":
            raise requests.ConnectionError
        return status, {name: str(value) for name, value in headers.items()}, _encoded(body)

    with responses.RequestsMock(assert_all_requests_are_fired=False) as mock:
        for method in ("GET", "POST", "PATCH"):
            mock.add_callback(method, re.compile(re.escape(github.url)), respond)
        yield github


@contextmanager
def listening(github):
    """For timeouts, which `responses` cannot simulate, and for commands that run in a process of their own."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def respond(self):
            payload = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
            status, body, headers = github.answer(
                self.command, self.path, self.headers.get("Authorization", ""), payload
            )
            if status == "drop":
                self.close_connection = True
                return
            data = _encoded(body)
            with suppress(ConnectionError):  # the client has given up or been killed
                self.send_response(status)
                for name, value in {
                    **headers,
                    "Content-Type": "application/json; charset=utf-8",
                    "Content-Length": len(data),
                }.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(data)

        do_GET = do_POST = do_PATCH = respond  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, _serving(server) as github.url:
        yield github


@contextmanager
def raw_server(reply):
    """Yields a loopback address at which `reply(connection)` answers each request, in whatever bytes it likes."""

    class Handler(StreamRequestHandler):
        def handle(self):
            self.rfile.readline()
            self.rfile.read(int(parse_headers(self.rfile).get("Content-Length", 0)))
            with suppress(OSError):
                reply(self.connection)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, _serving(server) as url:
        yield url


@contextmanager
def dripping():
    """A server that never finishes its answer, and is never silent for long enough to time out."""
    is_over = threading.Event()

    def drip(connection):
        connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 100000\r\n\r\n")
        while not is_over.wait(0.02):
            connection.sendall(b" ")

    with raw_server(drip) as url:
        try:
            yield url
        finally:
            is_over.set()


@dataclass
class GitServer:
    url: str = ""
    refuse: object = lambda path, password: None  # may return a status
    requests: list = field(default_factory=list)  # (path, password, headers)


@contextmanager
def git_over_http(remote):
    """Serves a bare repository behind a login, as GitHub does."""
    served = GitServer()

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            sent, url = self.rfile.read(int(self.headers.get("Content-Length", 0))), urlsplit(self.path)
            password = b64decode(self.headers.get("Authorization", "").partition(" ")[2]).decode().partition(":")[2]
            served.requests.append((self.path, password, self.headers))
            status = served.refuse(self.path, password) if password else 401
            head, body = b'WWW-Authenticate: Basic realm="git"', b""
            if not status:
                env = {"GIT_PROJECT_ROOT": str(remote.parent), "GIT_HTTP_EXPORT_ALL": "1", "REMOTE_USER": "x"}
                env |= {"PATH_INFO": url.path, "QUERY_STRING": url.query, "REQUEST_METHOD": self.command}
                env |= {name.upper().replace("-", "_"): self.headers[name] or "" for name in _FOR_GIT}
                done = subprocess.run(["git", "http-backend"], input=sent, env=os.environ | env, capture_output=True)
                head, _, body = done.stdout.partition(b"\r\n\r\n")
            self.wfile.write(b"HTTP/1.0 %d -\r\n%b\r\n\r\n%b" % (status or 200, head, body))

        do_GET = do_POST = respond  # noqa: N815

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, _serving(server) as url:
        served.url = f"{url}/{remote.name}"
        yield served


@contextmanager
def _serving(server):
    server.handle_error = lambda *_: None
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
