"""Where a repository keeps its mirrors. It is the one setting that the guard hook needs, so this imports little."""

import os

from memory_backlog import links
from memory_backlog.errors import Failure, UsageError

SETTINGS_FILE = ".memory-backlog.toml"
DEFAULT_MIRROR_DIR = "docs/wiki/memory-feedback"


def choose_mirror_dir(root: str | os.PathLike[str], in_file: object, given: str | None = None) -> str:
    """The folder as git would name it. What was `given` wins over the environment, and that over the file."""
    folder = given or os.environ.get("MEMORY_BACKLOG_MIRROR_DIR") or in_file
    if isinstance(folder, str) and folder.isprintable():
        top = os.path.realpath(root)
        real = os.path.realpath(os.path.join(top, folder.replace("\\", "/")))
        if real != top and links.is_inside(top, real):
            return os.path.relpath(real, top).replace(os.sep, "/")
    raise UsageError(f"mirror_dir must be a folder inside the repository, not {folder!r}")


def find_mirror_dir(root: str) -> str:
    """Reads no other setting, so a mistake elsewhere in the settings file is not held against the caller."""
    values = {}
    try:
        if os.path.exists(file := links.follow(root, SETTINGS_FILE)):
            from pathlib import Path

            from memory_backlog.config.project import read_toml

            values = read_toml(Path(file))
        return choose_mirror_dir(root, values.get("mirror_dir", DEFAULT_MIRROR_DIR))
    except Failure:
        return DEFAULT_MIRROR_DIR
