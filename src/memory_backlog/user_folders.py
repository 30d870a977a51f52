"""Where one person's files are, which belong to no checkout. The guard hook asks too, so this imports little."""

import os


def config_folder() -> str:
    return _ours("XDG_CONFIG_HOME", "~/.config")


def personal_guards_folder() -> str:
    return os.path.join(config_folder(), "guards")


def state_folder() -> str:
    return _ours("XDG_STATE_HOME", "~/.local/state")


def stand_in_for(private_dir: str | os.PathLike[str]) -> str:
    """Nothing is written in the git folder of a repository that a session only visits. It goes here instead."""
    from _blake2 import blake2b  # `hashlib` would load OpenSSL

    return os.path.join(state_folder(), "visited", blake2b(os.fsencode(private_dir), digest_size=12).hexdigest())


def _ours(variable: str, default: str) -> str:
    return os.path.abspath(os.path.join(os.path.expanduser(os.environ.get(variable) or default), "memory-backlog"))
