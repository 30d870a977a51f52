"""Runs the makers' own clients against a scripted model, with no network and no account.

    run = claude(repo, home, [("Bash", {"command": "touch notes.txt"})])
    run.results  # what the model was told, one string for each call

A call is a tool's name, as that client spells it, and its arguments (a string for Codex's `apply_patch`). `flags`
replaces the defaults, which trust the folder and approve the calls.
`instead` is a program to run in the client's place, which finds it on PATH.

Each run has a fresh network namespace with only loopback, an empty environment and a made-up key. That needs Linux,
`unshare`, `ip`, and root or user namespaces. The file system is NOT isolated: scripted commands really run.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from http.server import ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

from tests.real_agents.model import Call, Json, ScriptedModel

PROJECT = Path(__file__).parents[2]
CLIENTS = Path(os.environ.get("REAL_CLIENTS", "")).resolve()
PORT = 8787  # always free, as the namespace is new
URL = f"http://127.0.0.1:{PORT}"
KEY = "made-up-key"
PROMPT = "SCRIPT:main"


class ClientRun(NamedTuple):
    results: list[str]  # of the main script
    by_script: dict[str, list[str]]
    requests: list[Json]  # all that the model was sent; a hook's added context may be outside the results
    status: int | None  # None if it ran out of time
    stdout: str
    stderr: str


def claude(
    repo: Path, home: Path, calls: Sequence[Call], flags: Sequence[str] | None = None, **options: Any
) -> ClientRun:
    env = {
        "ANTHROPIC_BASE_URL": URL,
        "ANTHROPIC_API_KEY": KEY,
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "DISABLE_AUTOUPDATER": "1",
        "DISABLE_TELEMETRY": "1",
    }
    flags = ["--permission-mode", "acceptEdits", "--allowedTools", "Bash"] if flags is None else flags
    argv = ["claude", "-p", PROMPT, "--output-format", "stream-json", "--verbose", *flags]
    return _run(argv, env, repo, home, calls, **options)


def codex(
    repo: Path, home: Path, calls: Sequence[Call], flags: Sequence[str] | None = None, **options: Any
) -> ClientRun:
    _default(
        home / ".codex/config.toml",
        'model = "gpt-5.5"\nmodel_provider = "mock"\ncheck_for_update_on_startup = false\n'
        "[analytics]\nenabled = false\n[feedback]\nenabled = false\n[features]\nplugins = false\napps = false\n"
        f'[model_providers.mock]\nname = "mock"\nbase_url = "{URL}/v1"\nenv_key = "MOCK_KEY"\n',
    )
    flags = ["--trust", "--dangerously-bypass-hook-trust", "-s", "danger-full-access"] if flags is None else flags
    return _run(["codex", "exec", *flags, PROMPT], {"MOCK_KEY": KEY}, repo, home, calls, **options)


def gemini(
    repo: Path, home: Path, calls: Sequence[Call], flags: Sequence[str] | None = None, **options: Any
) -> ClientRun:
    settings = {
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        "privacy": {"usageStatisticsEnabled": False},
        "security": {"auth": {"selectedType": "gemini-api-key"}},
    }
    _default(home / ".gemini/settings.json", json.dumps(settings))
    env = {"GOOGLE_GEMINI_BASE_URL": URL, "GEMINI_API_KEY": KEY, "GEMINI_CLI_TRUST_WORKSPACE": "true"}
    flags = ["--yolo"] if flags is None else flags
    return _run(["gemini", "-m", "gemini-2.5-pro", *flags, "-p", PROMPT], env, repo, home, calls, **options)


def copilot(
    repo: Path, home: Path, calls: Sequence[Call], flags: Sequence[str] | None = None, **options: Any
) -> ClientRun:
    env = {
        "COPILOT_OFFLINE": "true",
        "COPILOT_AUTO_UPDATE": "false",
        "COPILOT_PROVIDER_TYPE": "anthropic",
        "COPILOT_PROVIDER_BASE_URL": URL,
        "COPILOT_PROVIDER_API_KEY": KEY,
        "COPILOT_MODEL": "claude-sonnet-4.5",
    }
    flags = ["--trust-folder", "--yolo"] if flags is None else flags
    return _run(["copilot", *flags, "-p", PROMPT], env, repo, home, calls, **options)


def _default(path: Path, text: str) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def _run(
    argv: list[str],
    client_env: dict[str, str],
    repo: Path,
    home: Path,
    calls: Sequence[Call],
    *,
    scripts: dict[str, Sequence[Call]] | None = None,
    env: dict[str, str] | None = None,
    instead: Sequence[str] = (),
    timeout: float = 120,
) -> ClientRun:
    program = (CLIENTS / "node_modules/.bin" / argv[0]).resolve(strict=True)  # never from PATH
    home.mkdir(parents=True, exist_ok=True)
    node = Path(shutil.which("node") or "/usr/bin/node")
    path = f"{CLIENTS}/node_modules/.bin:{node.parent}:/usr/bin:/bin:/usr/sbin:/sbin"
    with tempfile.TemporaryDirectory() as temporary:
        base = {"HOME": str(home.resolve()), "PATH": path, "TMPDIR": temporary, "LANG": "C.UTF-8", "SHELL": "/bin/bash"}
        job = {
            "argv": instead or [str(program), *argv[1:]],
            "expects_tools": not instead,
            "env": base | client_env | (env or {}),
            "cwd": str(repo),
            "scripts": {"main": calls, **(scripts or {})},
            "timeout": timeout,
        }
        # The process namespace ends whatever the client leaves running.
        unshare = ["unshare", "--net", "--pid", "--kill-child", "--mount-proc", *(["-r"] if os.geteuid() else [])]
        inside = ["env", "-i", f"PATH={path}", sys.executable, "-m", "tests.real_agents.clients"]
        return ClientRun(
            **json.loads(subprocess.check_output(unshare + inside, input=json.dumps(job).encode(), cwd=PROJECT))
        )


def _inside(job: Json) -> ClientRun:
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    ScriptedModel.scripts, ScriptedModel.expects_tools = job["scripts"], job["expects_tools"]
    threading.Thread(target=ThreadingHTTPServer(("127.0.0.1", PORT), ScriptedModel).serve_forever, daemon=True).start()
    where = {key: job[key] for key in ("env", "cwd", "timeout")}
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        try:
            status = subprocess.call(job["argv"], stdin=subprocess.DEVNULL, stdout=out, stderr=err, **where)
        except subprocess.TimeoutExpired:
            status = None
        out.seek(0)
        err.seek(0)
        return ClientRun(
            ScriptedModel.results.get("main", []),
            ScriptedModel.results,
            ScriptedModel.requests,
            status,
            out.read(),
            err.read(),
        )


if __name__ == "__main__":  # inside the namespace
    json.dump(_inside(json.load(sys.stdin))._asdict(), sys.stdout)
