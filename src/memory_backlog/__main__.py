"""The entry point. The hook runs on every edit, so it is handed over before anything heavy is imported."""

import sys


def main() -> int:
    if sys.argv[1:2] == ["hook"] and "--help" not in sys.argv:
        from memory_backlog.capture.hook import run

        return run()

    from memory_backlog.cli.main import run_command

    return run_command()


if __name__ == "__main__":
    sys.exit(main())
