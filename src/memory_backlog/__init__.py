"""Turns a coding agent's remembered rules into enforced ones.

These four names are the public API. They load on first use, because the hook imports this package on every edit.
"""

TYPE_CHECKING = False  # importing `typing` would cost the hook half a Python start
if TYPE_CHECKING:
    from memory_backlog.config.settings import Settings
    from memory_backlog.loop.result import TickResult
    from memory_backlog.loop.tick import MemoryBacklogLoop

__all__ = ["MemoryBacklogLoop", "Settings", "TickResult", "redact"]

_MODULES = {"MemoryBacklogLoop": "loop.tick", "Settings": "config.settings", "TickResult": "loop.result"}


def redact(text: str) -> str:
    """Returns `text` with credentials, emails, home folders and session ids replaced, by the default rules."""
    from memory_backlog import redaction

    return redaction.redact(text)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
