"""A folder of small files of lines, in which the hook remembers things.

Hooks run in parallel and wait for no lock, so a file is only ever appended to. Trouble with the disk raises nothing.
"""

import os
import time
from _blake2 import blake2b  # `hashlib` would load OpenSSL

DAYS_KEPT = 30


def digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=12).hexdigest()


def now() -> str:
    """The time, as text that sorts."""
    return f"{time.time_ns():020}"


class Records:
    def __init__(self, folder: str) -> None:
        self._folder = folder

    def lines(self, name: str) -> list[str]:
        """A line that a full disk cut short has no closing mark, and is left out."""
        try:
            with open(os.path.join(self._folder, name), "rb") as file:
                return [line[:-1] for line in file.read().decode(errors="replace").split("\n") if line.endswith(".")]
        except OSError:
            return []

    def append(self, name: str, line: str) -> bool:
        """Returns whether the line was written. A new file clears away those that were long left alone."""
        data = f"\n{line}.".encode()  # the line end comes first, in case the last line was cut short
        try:
            os.makedirs(self._folder, exist_ok=True)
            with open(os.path.join(self._folder, name), "ab", buffering=0) as file:
                is_new, is_whole = file.tell() == 0, file.write(data) == len(data)
        except OSError:
            return False
        oldest = time.time() - DAYS_KEPT * 24 * 60 * 60
        for old in self.names("") if is_new else ():
            self.remove(old, if_older_than=oldest)
        return is_whole

    def names(self, prefix: str) -> list[str]:
        try:
            return [name for name in os.listdir(self._folder) if name.startswith(prefix)]
        except OSError:
            return []

    def remove(self, name: str, if_older_than: float = float("inf")) -> bool:
        """Returns whether it was this call that removed the file."""
        try:
            if os.stat(path := os.path.join(self._folder, name)).st_mtime < if_older_than:
                os.unlink(path)
                return True
        except OSError:
            pass
        return False
