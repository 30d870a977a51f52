"""The entry point. The hook runs on every edit, so it is handed over before anything heavy is imported."""

import gc
import os
import sys


def main() -> int:
    # Imports and mirrors are many objects and little garbage. Looking for it often, and again at exit, costs a fifth.
    gc.set_threshold(50_000)
    code = _hook() if sys.argv[1:2] == ["hook"] and "--help" not in sys.argv else _command()
    gc.freeze()
    return code


def _hook() -> int:
    from memory_backlog.agents.claude.hook import run

    return run()


def _command() -> int:
    if os.getpid() == 1:  # the kernel drops a signal that a container's first process has no handler for yet
        import signal

        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))

    from memory_backlog.cli.main import run_command

    return run_command()


if __name__ == "__main__":
    sys.exit(main())
