"""`daemon`"""

from datetime import timedelta
from typing import Any

from memory_backlog.cli.tick import run_once, stop_on_signal
from memory_backlog.config.resolved import resolve
from memory_backlog.config.settings import load_settings
from memory_backlog.git.locate import locate
from memory_backlog.loop.schedule import run_every
from memory_backlog.workspace import require_setup


def daemon(dry_run: bool, as_json: bool, **flags: Any) -> int:
    with stop_on_signal() as is_stopping:
        settings = load_settings(**flags)
        require_setup(settings)  # no later tick could mend the environment, so this is the time to refuse it

        def interval() -> timedelta:
            return (settings if settings.clone else resolve(settings, locate(settings.directory).root)).interval

        run_every(interval, lambda: run_once(settings, is_stopping, dry_run, as_json), is_stopping)
    return 0
