"""Running git so that it never prompts, never hangs, and never shows the token."""

import os
import re
import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, cast

from memory_backlog.ask_git import git_environment
from memory_backlog.errors import Failure
from memory_backlog.git.login import Login, Setting
from memory_backlog.retry import RetryPolicy

TIMEOUTS_FOR_A_COMMAND = 10
"""A whole git command may take this many times `timeout`. A stalled HTTP transfer gets only one."""

_QUIET = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "LANGUAGE": "en",
}
# Hooks could change files or refs behind these. `push` keeps its hook, which can refuse a commit but not change it.
_WITHOUT_HOOKS = ("checkout", "clone", "fast-import", "fetch", "read-tree", "update-index", "update-ref")
# Git exits with the same code whatever went wrong, so the cause has to be read from its words. These two patterns are
# left uncompiled, since a command that succeeds needs neither.
_TRANSIENT = (
    r"(?i)(error:|HTTP) (408|429|5\d\d)\b|RPC failed; curl|internal (server )?error|service unavailable|bad gateway"
    r"|could not resolve|failed to connect|unable to connect|connection (reset|refused|closed)|timed out|too slow"
    r"|empty reply|transfer closed|early EOF|unexpected disconnect|hung up unexpectedly|non-properly terminated"
    r"|SSL_ERROR_SYSCALL|recv failure|failed to report status|error in commit_refs|\(failure\)|try again"
)
_TURNED_AWAY = r"(?i)(error:|HTTP) 40[134]\b|authentication failed|repository .*not found|permission .*denied"


class GitError(Failure):
    pass


class GitRefusal(GitError):
    """The remote turned a command down, and would do so again."""


class _Transient(GitError):
    """The network or the server failed. That says nothing about the token or the branch."""


@dataclass(frozen=True, slots=True)
class Git:
    root: Path
    retry_policy: RetryPolicy = field(default_factory=RetryPolicy)
    login: Login | None = None
    env: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, *args: str, stdin: bytes = b"") -> str:
        return os.fsdecode(self.output(*args, stdin=stdin)).strip()

    def attempt(self, *args: str) -> str | None:
        """For questions that git answers by failing."""
        done = self._run(args)
        return None if done.returncode else os.fsdecode(done.stdout).strip()

    def names(self, *args: str) -> list[str]:
        """For commands that take `-z`."""
        return os.fsdecode(self.output(*args)).split("\0")[:-1]

    def output(self, *args: str, stdin: bytes = b"") -> bytes:
        if (done := self._run(args, stdin)).returncode:
            raise GitError(self._complaint(done))
        return done.stdout

    @contextmanager
    def stream(self, *args: str, stdin: bytes, settings: Sequence[Setting] = ()) -> Iterator[IO[bytes]]:
        """For a command that only reads, and prints too much to hold. It is ended when the reader stops."""
        from tempfile import TemporaryFile

        with TemporaryFile() as given:  # through a pipe, each of us could end up waiting for the other
            given.write(stdin)
            given.seek(0)
            with self._start(args, settings, given) as process:
                try:
                    yield cast(IO[bytes], process.stdout)
                finally:
                    process.kill()

    def online(self, *args: str, advice: str = "check the token's access", stdin: bytes = b"") -> str:
        """For commands that talk to the remote. A transient failure is tried again, and any other gets `advice`."""
        settings = self._own_login_only()

        def attempt() -> str:
            if not (done := self._run(args, stdin, settings, is_online=True)).returncode:
                return os.fsdecode(done.stdout).strip()
            said = done.stderr.decode(errors="replace")
            if re.search(_TRANSIENT, said) and not re.search(_TURNED_AWAY, said):
                raise _Transient(f"{self._complaint(done)}; the network or the server failed, so try again later")
            raise GitRefusal(f"{self._complaint(done)}; {advice}")

        def wait_after(error: Failure, backoff: float) -> float | None:
            is_too_early = self.login and self.login.is_new() and re.search(_TURNED_AWAY, str(error))
            return backoff if is_too_early or isinstance(error, _Transient) else None

        return self.retry_policy.retry(attempt, wait_after)

    def _run(
        self, args: Sequence[str], stdin: bytes = b"", settings: Sequence[Setting] = (), is_online: bool = False
    ) -> subprocess.CompletedProcess[bytes]:
        limit, outputs = self.retry_policy.timeout * TIMEOUTS_FOR_A_COMMAND, list[bytes]()
        unsent = iter([stdin])  # only the first wait may pass it

        def ends_within(seconds: float) -> bool:
            with suppress(subprocess.TimeoutExpired):
                outputs.extend(process.communicate(next(unsent, None), seconds))
            return bool(outputs)

        with self._start(args, settings) as process:
            try:
                if is_online:
                    self.retry_policy.wait_for(ends_within, limit, is_write=args[0] == "push")
                else:  # not interrupted, so that a program that was told to stop can still commit its work
                    ends_within(limit)
            finally:
                if not outputs:
                    _end(process)
        if not outputs:
            raise GitError(f"git {args[0]} did not finish in {limit:.0f} s; try again later, or raise timeout")
        if process.returncode and b"--add safe.directory" in outputs[1]:
            remedy = f"run as its owner, or run `git config --global --add safe.directory {self.root}`"
            raise GitError(f"git does not trust {self.root}, because another user owns it; {remedy}")
        return subprocess.CompletedProcess(args, process.returncode, *outputs)

    def _start(
        self, args: Sequence[str], settings: Sequence[Setting], stdin: IO[bytes] | None = None
    ) -> subprocess.Popen[bytes]:
        env = git_environment()
        env |= {**_QUIET, **(self.login.environment() if self.login else {}), **self.env}
        options = [part for key, value in self._settings(args[0]) for part in ("-c", f"{key}={value}")]
        for number, (key, value) in enumerate(settings):  # the user's own values may be secrets, so not as arguments
            env[variable := f"MEMORY_BACKLOG_GIT_SETTING_{number}"] = value
            options += [f"--config-env={key}={variable}"] if value else ["-c", f"{key}="]
        pipe = subprocess.PIPE
        try:
            # A session of its own has no terminal to ask on, and Ctrl-C does not reach it.
            return subprocess.Popen(
                ["git", *options, *args],
                cwd=self.root,
                env=env,
                stdin=stdin or pipe,
                stdout=pipe,
                stderr=pipe,
                start_new_session=True,
            )
        except FileNotFoundError as error:
            if error.filename == "git":
                raise Failure("git is not installed; install it and put it on PATH") from None
            raise

    def _settings(self, command: str) -> list[Setting]:
        return [
            ("gc.auto", "0"),
            ("maintenance.auto", "false"),
            ("http.lowSpeedLimit", "1"),
            ("http.lowSpeedTime", str(max(1, round(self.retry_policy.timeout)))),
            *([("core.hooksPath", os.devnull)] if command in _WITHOUT_HOOKS else []),
            *(self.login.helper() if self.login else []),
        ]

    def _own_login_only(self) -> list[Setting]:
        if not self.login or not self.login.site:
            return []
        listing = self.attempt("config", "-z", "--get-regexp", r"^http\.(.*\.)?extraheader$") or ""
        return self.login.without_other_logins(item.partition("\n")[::2] for item in listing.split("\0")[:-1])

    def _complaint(self, done: subprocess.CompletedProcess[bytes]) -> str:
        """Git's first few lines, with no token in them."""
        text = re.sub(r"://[^/@\s]+@", "://", (done.stderr or done.stdout[-500:]).decode(errors="replace"))
        if self.login:
            text = text.replace(self.login.token(), "[token]")
        lines = [re.sub(r"^((remote|fatal|error): *)+", "", line.strip()) for line in text.splitlines()]
        telling = [" ".join(line.split()) for line in lines if line and not line.startswith(("hint:", "To "))]
        return f"git {done.args[0]} failed ({'; '.join(telling[:3])[:400] or f'exit {done.returncode}'})"


def _end(process: subprocess.Popen[bytes]) -> None:
    """Ends git and its helpers, gently first so that it removes its lock files."""
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(2)
    process.kill()
