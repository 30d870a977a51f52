"""Two ways to reach the fake GitHub: through `responses` in this process, and on a loopback socket."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import requests
import responses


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

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None
        github.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield github
        finally:
            server.shutdown()
