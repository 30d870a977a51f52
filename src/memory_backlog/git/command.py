"""Running git so that it never prompts, never hangs, and never shows the token."""

import os
import re
import signal
import subprocess
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from memory_backlog.errors import Failure

PATIENCE = 10
"""A whole git command may take this many times `timeout`. A stalled HTTP transfer gets only one."""

# Inside a git hook these would point our commands at another repository or index. Traces print credentials.
_UNSAFE = re.compile(
    "GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|NAMESPACE|OBJECT_DIRECTORY|ALTERNATE_.*|.*_PATHSPECS|TRACE.*|CURL_VERBOSE)"
)
_QUIET = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "GIT_OPTIONAL_LOCKS": "0",
    "LANGUAGE": "en",
}
_TOKEN_VARIABLE = "MEMORY_BACKLOG_GIT_PASSWORD"
# `printf` is built into the shell, so the token is in no process's arguments.
_HELPER = (
    f"""!f() {{ test "$1" != get || printf 'username=x-access-token\\npassword=%s\\n' "${_TOKEN_VARIABLE}"; }}; f"""
)


class GitError(Failure):
    pass


@dataclass(frozen=True, slots=True)
class Login:
    """The token, and an address on the only host that may be given it."""

    url: str
    token: Callable[[], str]


@dataclass(frozen=True, slots=True)
class Git:
    root: Path
    timeout: float = 15
    login: Login | None = None
    env: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, *args: str, stdin: bytes = b"") -> str:
        return os.fsdecode(self.output(*args, stdin=stdin)).strip()

    def attempt(self, *args: str) -> str | None:
        """For questions that git answers by failing."""
        code, out, _ = self._run(args, b"")
        return os.fsdecode(out).strip() if code == 0 else None

    def names(self, *args: str) -> list[str]:
        """For commands that take `-z`."""
        return os.fsdecode(self.output(*args)).split("\0")[:-1]

    def output(self, *args: str, stdin: bytes = b"") -> bytes:
        code, out, err = self._run(args, stdin)
        if code:
            raise GitError(f"git {args[0]} failed ({self._gist(err or out[-500:]) or f'exit {code}'})")
        return out

    def _run(self, args: tuple[str, ...], stdin: bytes) -> tuple[int, bytes, bytes]:
        try:
            # A session of its own has no terminal to ask on, and Ctrl-C cannot cut a commit in half.
            process = subprocess.Popen(
                ["git", *self._options(), *args],
                cwd=self.root,
                env=self._environment(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except FileNotFoundError as error:
            raise (
                Failure("git is not installed; install it and put it on PATH") if error.filename == "git" else error
            ) from None
        with process:
            try:
                out, err = process.communicate(stdin, timeout=self.timeout * PATIENCE)
            except subprocess.TimeoutExpired:
                _end(process)
                raise GitError(f"git {args[0]} did not finish in {self.timeout * PATIENCE:.0f} s") from None
        return process.returncode, out, err

    def _options(self) -> list[str]:
        config = [
            ("gc.auto", "0"),
            ("maintenance.auto", "false"),
            ("http.lowSpeedLimit", "1"),
            ("http.lowSpeedTime", str(max(1, round(self.timeout)))),
        ]
        if self.login and (url := urlsplit(self.login.url)).scheme in ("http", "https"):
            key = f"credential.{url.scheme}://{url.netloc}.helper"
            config += [(key, ""), (key, _HELPER)]  # the empty one drops helpers that would store the token
        return [part for key, value in config for part in ("-c", f"{key}={value}")]

    def _environment(self) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if not _UNSAFE.fullmatch(name)}
        secret = {_TOKEN_VARIABLE: self.login.token()} if self.login else {}
        return {**inherited, **_QUIET, **secret, **self.env}

    def _gist(self, output: bytes) -> str:
        text = re.sub(r"://[^/@\s]+@", "://", output.decode(errors="replace"))
        if self.login:
            text = text.replace(self.login.token(), "[token]")
        lines = [re.sub(r"^((remote|fatal|error): *)+", "", line.strip()) for line in text.splitlines()]
        return "; ".join(
            [" ".join(line.split()) for line in lines if line and not line.startswith(("hint:", "To "))][:3]
        )[:400]


def _end(process: subprocess.Popen[bytes]) -> None:
    """Ends git and its helpers, gently first so that it removes its lock files."""
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(2)
    process.kill()
