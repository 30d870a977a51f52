"""Putting a question to git about a checkout. It is light enough for the hooks; `git.command` runs all else."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SECONDS = 15

# Inside a git hook these would point git at another repository or index. Traces print credentials.
_UNSAFE = (
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR", "GIT_NAMESPACE"),
    *("GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_", "GIT_TRACE", "GIT_CURL_VERBOSE"),
)


def git_environment() -> dict[str, str]:
    """Ours, less what would mislead git. With it, a command that only reads does not refresh the index."""
    kept = (name for name in os.environ if not name.startswith(_UNSAFE) and not name.endswith("_PATHSPECS"))
    return {name: os.environ[name] for name in kept} | {"GIT_OPTIONAL_LOCKS": "0"}


def ask_git(folder: str | os.PathLike[str], *arguments: str, stdin: bytes = b"") -> bytes | None:
    """What git prints, or None if it fails, is missing, or takes too long. A checkout's own monitor is never run."""
    return start_git(folder, *arguments, stdin=stdin)()


def start_git(folder: str | os.PathLike[str], *arguments: str, stdin: bytes = b"") -> "Callable[[], bytes | None]":
    """As `ask_git`, but git works meanwhile. Call the result, once, for the answer."""
    from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired

    command = ["git", "-c", "core.fsmonitor=false", *arguments]
    try:
        git = Popen(command, cwd=folder, env=git_environment(), stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
    except (OSError, ValueError):
        return lambda: None

    def answer() -> bytes | None:
        with git:
            try:
                output = git.communicate(stdin, SECONDS)[0]
            except TimeoutExpired:
                return None
            finally:
                git.kill()  # which does nothing once it has ended
        return None if git.returncode else output

    return answer


def git_names(folder: str | os.PathLike[str], *arguments: str) -> list[str] | None:
    """As `ask_git`, for a command that is given `-z`."""
    answer = ask_git(folder, *arguments)
    return None if answer is None else os.fsdecode(answer).split("\0")[:-1]
