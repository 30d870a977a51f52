"""What an agent's call or a commit does, in the three terms that guards speak of: commands, files and messages."""

from __future__ import annotations

import os

from memory_backlog.guards.globs import fits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable, Iterator

    from memory_backlog.guards.shell.command import ShellCommand


class Activity:
    def __init__(
        self,
        commands: Iterable[ShellCommand] = (),
        writes: Iterable[FileWrite] = (),
        messages: Iterable[CommitMessage] = (),
        changed: Collection[str] | None = None,
        is_finish: bool = False,
    ) -> None:
        self.commands = list(commands)
        self.writes = list(writes)
        self.messages = list(messages)
        self.changed = changed
        """If the writes belong to a whole change, such as a commit, all of its paths from the repository's root."""
        self.is_finish = is_finish
        """Whether the agent is ending its turn."""
        self.is_cut_short = False
        """Whether the call was too long to be read to its end."""
        self._by_program: dict[str, list[ShellCommand]] = {}

    def commands_of(self, program: str) -> list[ShellCommand]:
        """The commands whose program fits this glob. One with a folder, as `./bin/release` has, must be typed so."""
        if program not in self._by_program:  # many matchers ask for the same
            self._by_program[program] = [
                command
                for command in self.commands
                if (command.is_typed_as(program) if "/" in program else fits(program, command.program))
            ]
        return self._by_program[program]

    def by_checkout(self, root_of: Callable[[str | None], str]) -> dict[str, Activity]:
        """Splits a call that acts in several worktrees. `root_of` names the one for a folder, or for None (unknown)."""
        parts: dict[str, Activity] = {}
        by_folder: dict[str | None, Activity] = {}

        def part(folder: str | None) -> Activity:
            if folder not in by_folder:
                by_folder[folder] = parts.setdefault(root_of(folder), Activity())
            return by_folder[folder]

        for command in self.commands:
            part(command.folder).commands.append(command)
        for write in self.writes:
            part(os.path.dirname(write.path)).writes.append(write)
        for message in self.messages:
            part(message.folder).messages.append(message)
        return parts


class FileWrite:
    """A file that is created, changed or deleted. `on` may also be "rewrite", which only matters to a step.

    The path is absolute, or starts at the repository's root. `text` is all that the file then holds, if that is known.
    """

    def __init__(
        self,
        path: str,
        on: str,
        added: Iterable[tuple[int, str]] = (),
        text: str = "",
        is_named: bool = True,
        origins: Callable[[str], Iterable[str]] = lambda line: (),
    ) -> None:
        self.path = path
        self.on = on
        self.text = text
        self.is_named = is_named
        """Whether the call names this very file, and not just a folder or a glob."""
        self.number: int | None = None
        """In a shell call, the number of the first command that it does not come after."""
        self.origins = origins
        """For a line that it gains, the paths of the project's files that this is a copy from."""
        self._added = added

    @property
    def added(self) -> list[tuple[int, str]]:
        """The lines that it gains, with their numbers."""
        self._added = self._added if isinstance(self._added, list) else list(self._added)
        return self._added

    def path_from(self, root: str) -> str | None:
        return path_from(root, self.path)


def path_from(root: str, path: str) -> str | None:
    """The path as git would name it, or None if the file is not in the working tree at `root`."""
    if not os.path.isabs(path):
        return path
    prefix = os.path.join(root, "")
    if not root or not path.startswith(prefix):
        return None
    steps = path[len(prefix) :].split(os.sep)
    return None if ".git" in steps else "/".join(steps)


class CommitMessage:
    def __init__(self, text: str, folder: str | None = None) -> None:
        self.text = text.replace("\r\n", "\n").strip()
        self.folder = folder


def added_lines(old: str, new: str) -> list[tuple[int, str]]:
    """The lines that `new` has more often than `old`, with their numbers in `new`. A line that only moved is not one.

    A binary file has none.
    """
    return list(each_added_line(old, new))


def each_added_line(old: str, new: str) -> Iterator[tuple[int, str]]:
    """As `added_lines`, without holding all the lines of a huge file."""
    if "\0" in new[:8000]:  # git's own test
        return
    unused: dict[str, int] = {}
    new, parts = _unix(new), []
    for old_part, new_part, start in _differing_parts(_unix(old), new, 0):
        before, after = old_part.split("\n"), new_part.split("\n")
        while before and after and before[-1] == after[-1]:  # so that a further copy is reported where it was put
            del before[-1], after[-1]
        for line in before:
            unused[line] = unused.get(line, 0) + 1
        parts.append((new_part, start, len(after)))
    first, counted = 1, 0
    for new_part, start, count in parts:
        first, counted = first + new.count("\n", counted, start), start
        for number, line in enumerate(new_part.split("\n", count)[:count], first):
            if unused.get(line):
                unused[line] -= 1
            else:
                yield number, line


def _differing_parts(old: str, new: str, start: int) -> list[tuple[str, str, int]]:
    """Cuts both texts at line ends, and drops the parts that agree. Each comes with its position in the new text.

    Any cuts give the right lines. Cutting where the texts agree saves splitting most of a file that changed a little.
    """
    if old == new:
        return []
    if not (cuts := _cuts(old, new) if len(new) > 1000 else None):
        return [(old, new, start)]
    old_cut, cut = cuts
    head = _differing_parts(old[:old_cut], new[:cut], start)
    return head + _differing_parts(old[old_cut:], new[cut:], start + cut)


def _cuts(old: str, new: str) -> tuple[int, int] | None:
    """A line near the middle of `new` that `old` has too. A huge text is cut even if there is none."""
    for near in (len(new) // 2, len(new) // 3, len(new) * 2 // 3):
        cut = new.find("\n", near, -1) + 1
        if cut and (old_cut := old.find(new[cut - 1 : cut + 60]) + 1):
            return old_cut, cut
    return (old.find("\n", len(old) * 2 // 3) + 1, cut) if cut and len(new) > 1 << 20 else None


def _unix(text: str) -> str:
    """With no byte order mark, and with a line feed alone at the end of every line."""
    text = (text.replace("\r\n", "\n") if "\r" in text else text).removeprefix("\ufeff")
    return f"{text}\n" if text and not text.endswith("\n") else text
