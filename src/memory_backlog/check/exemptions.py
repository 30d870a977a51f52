"""Where a rule is written down, it may quote what it forbids. The hook, `check` and replay all pass over such text."""

from __future__ import annotations

from memory_backlog.errors import FileError

_LOCAL_ISSUES = ".memory-backlog/issues"


class Exemptions:
    """Those of the checkout at `root`. Nothing is read or imported until a Markdown file has matched a guard."""

    def __init__(self, root: str, mirror_dir: str | None = None) -> None:
        self._root = root
        self._mirror_dir = mirror_dir

    def covers(self, path: str) -> bool:
        """Whether the file is a mirror or a local issue."""
        if not path.endswith(".md"):
            return False
        if not self._mirror_dir:
            from memory_backlog.config.mirror_dir import find_mirror_dir

            self._mirror_dir = find_mirror_dir(self._root)
        return path.rpartition("/")[0] in (_LOCAL_ISSUES, self._mirror_dir)

    def lines(self, path: str, text: str) -> range:
        """The numbers of the lines of the block of rules, if this text of an instruction file has one."""
        from memory_backlog.instruction_files import is_instruction_file

        if not is_instruction_file(path):  # AGENTS.md is often a link to one of the others
            return range(0)
        from memory_backlog.proof.block import read_block

        try:
            block = read_block(text)
        except FileError:
            return range(0)
        return range(block.start + 1, block.end + 2) if block else range(0)
