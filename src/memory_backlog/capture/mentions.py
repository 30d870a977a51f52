"""Which repository a memory from a catch-all folder is about."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from memory_backlog.terminal import counted

REACH = 50_000
"""A repository that is first mentioned later than this is not what the memory is about."""

_BEFORE, _AFTER = r"(?<![\w.~-])", r"(?![\w-]|\.\w)"


@dataclass(frozen=True, slots=True)
class Mentions:
    root: Path
    paths: Sequence[int]
    names: Sequence[int]
    """Where each mention begins."""

    @property
    def has_telling_name(self) -> bool:
        """`engine-3d` can only be the repository, while `web` is also a word."""
        return re.search(r"[^\W_][-_.][^\W_]|[^\W\d]\d|\d[^\W\d]|[a-z][A-Z]", self.root.name) is not None

    def __str__(self) -> str:
        what, starts = ("path", self.paths) if self.paths else ("name", self.names)
        found = [f"its {what} {counted(len(starts), 'time')}"]
        if not self.paths and not self.has_telling_name:
            found.append("a plain word")
        if starts[0] >= REACH:
            found.append("only far into the text")
        return f"{self.root.name}: {', '.join(found)}"


def find_mentions(text: str, repositories: Mapping[Path, Path], home: Path) -> list[Mentions]:
    """Of each repository that the text mentions at all. Each root comes with the path by which the user knows it."""
    text = text.replace("\\", "/")
    taken: set[int] = set()
    found = []
    # Deepest first: a path into a nested repository is not its parent's.
    for root in sorted(repositories, key=lambda root: -len(root.parts)):
        spellings = {*_spellings(root, home.resolve()), *_spellings(repositories[root], home)}
        paths = [start for start in _starts("|".join(map(re.escape, spellings)), text) if start not in taken]
        taken.update(paths)
        names = _starts(f"(?i:{re.escape(root.name)})", text)
        if paths or names:
            found.append(Mentions(root, paths, names))
    return found


def strong_placement(mentions: Sequence[Mentions]) -> Path | None:
    candidates = [(found.root, found.paths[0]) for found in mentions if found.paths] or [
        (found.root, found.names[0]) for found in mentions if found.has_telling_name and len(found.names) >= 2
    ]
    return candidates[0][0] if len(candidates) == 1 and candidates[0][1] < REACH else None


def _spellings(folder: Path, home: Path) -> Iterator[str]:
    yield folder.as_posix()
    if home in folder.parents:
        yield from (f"{prefix}/{folder.relative_to(home).as_posix()}" for prefix in ("~", "$HOME", "${HOME}"))


def _starts(pattern: str, text: str) -> list[int]:
    return [match.start() for match in re.finditer(f"{_BEFORE}(?:{pattern}){_AFTER}", text, re.ASCII)]
