"""The entry point. The hooks run on every tool call, so they are handed over before anything heavy is imported."""

import atexit
import gc
import os
import sys


def program() -> int:
    """`main`, in a process of its own. That ends without freeing each module, which takes a quarter of a bare start."""
    code = None

    def leave() -> None:
        try:
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
        except (OSError, ValueError):
            if not code:  # a command that failed has said why already
                return  # Python reports it
        if code is not None:
            os._exit(code)

    atexit.register(leave)  # first, so that it runs after every library's own clean-up
    code = main()
    return code


def main() -> int:
    # Imports and mirrors are many objects and little garbage. Looking for it often, and again at exit, costs a fifth.
    gc.set_threshold(50_000)
    arguments = [] if "--help" in sys.argv or "-h" in sys.argv else sys.argv[1:]
    if arguments[:2] == ["guard", "hook"]:
        code = _guard_hook(arguments[2:])
    elif arguments[:1] == ["hook"]:
        code = _mirror_hook(arguments[1:])
    else:
        code = _command()
    gc.freeze()
    return code


def _guard_hook(arguments: list[str]) -> int:
    from memory_backlog.hook.main import run

    return run(arguments)


def _mirror_hook(arguments: list[str]) -> int:
    from memory_backlog.memories.mirror_hook import run

    return run(arguments)


def _command() -> int:
    if os.getpid() == 1:  # the kernel drops a signal that a container's first process has no handler for yet
        import signal

        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))

    from memory_backlog.cli.main import run_command

    return run_command()


if __name__ == "__main__":
    sys.exit(program())
