"""The files of a checkout as they are now, by git's ids. Git hashes them, and writes nothing: no object, no index."""

from __future__ import annotations

import os
import stat
from functools import cached_property

from memory_backlog.ask_git import ask_git, git_names
from memory_backlog.errors import Failure
from memory_backlog.hook.records import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_LISTING = "ls-files", "-z", "-v", "--stage", "--cached", "--modified", "--others", "--exclude-standard"
_DEFAULT_BRANCHES = "HEAD", "main", "master"


class Contents:
    """Raises Failure where git cannot tell."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._indexed: dict[str, str] = {}
        self._doubtful: dict[str, str] = {}
        """Git's tag for each file that may differ from the index, or is not in it."""
        self._submodules: set[str] = set()
        if (rows := git_names(root, *_LISTING)) is None:
            raise Failure("git could not list the files")
        for row in rows:
            about, _, path = ("", "", row[2:]) if row[0] == "?" else row.partition("\t")
            if about:
                self._indexed[path] = about[9:-2]  # of `H 100644 <id> 0`
                self._submodules |= {path} if about.startswith("160000", 2) else set()
            if row[0] != "H" and not path.endswith("/"):  # a folder here is another checkout, such as a worktree
                self._doubtful[path] = row[0]

    def ids(self, is_wanted: Callable[[str], bool]) -> dict[str, str]:
        """The id of each wanted file that exists."""
        ids = {path: id_ for path, id_ in self._indexed.items() if path not in self._doubtful and is_wanted(path)}
        ids |= self._on_disk([path for path in self._doubtful if path not in self._submodules and is_wanted(path)])
        for path in self._submodules:
            if os.path.exists(os.path.join(folder := os.path.join(self._root, path), ".git")):
                ids.pop(path, None)
                inner = Contents(folder).ids(lambda name, path=path: is_wanted(f"{path}/{name}"))  # type: ignore[misc]
                ids |= {f"{path}/{name}": id_ for name, id_ in inner.items()}
        return ids

    def differ_from_default_branch(self, ids: dict[str, str], is_wanted: Callable[[str], bool]) -> bool:
        """Whether a wanted file differs from the point where the branch left the default one. `ids` are theirs."""
        if any(ids.get(path) != self._indexed.get(path) for path in self._doubtful if is_wanted(path)):
            return True
        base = ask_git(self._root, "merge-base", self._default_branch(), "HEAD") or b"HEAD"
        changed = git_names(self._root, "diff-index", "--cached", "-z", "--name-only", base.decode().strip(), "--")
        return bool(ids) if changed is None else any(map(is_wanted, changed))  # None before the first commit

    def _default_branch(self) -> str:
        patterns = [f"refs/remotes/*/{name}" for name in _DEFAULT_BRANCHES]
        refs = os.fsdecode(ask_git(self._root, "for-each-ref", "--format=%(refname)", *patterns) or b"").split()
        refs.sort(key=lambda ref: (ref.split("/")[2] != "origin", _DEFAULT_BRANCHES.index(ref.split("/")[-1])))
        return refs[0] if refs else "@{upstream}"

    def _on_disk(self, paths: list[str]) -> dict[str, str]:
        ids, regular = dict[str, str](), []
        for path in paths:
            try:
                mode = os.lstat(full := os.path.join(self._root, path)).st_mode
            except OSError:
                ids |= {path: self._indexed[path]} if self._doubtful[path] in "Ss" else {}  # left out, not deleted
                continue
            if stat.S_ISLNK(mode):
                ids[path] = self._hashed("--stdin", os.readlink(full))[0]
            elif stat.S_ISREG(mode):
                regular.append(path)
        quoted = ('"' + path.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"\n' for path in regular)
        return ids | dict(zip(regular, self._hashed("--stdin-paths", "".join(quoted)) if regular else (), strict=True))

    def _hashed(self, option: str, stdin: str) -> list[str]:
        if (answer := ask_git(self._root, "hash-object", option, stdin=os.fsencode(stdin))) is None:
            raise Failure("git could not read the files")
        return answer.decode().split()


class Files:
    """Those of a checkout's files that a step is about."""

    def __init__(self, contents: Contents, is_wanted: Callable[[str], bool]) -> None:
        self._contents, self._is_wanted = contents, is_wanted
        self.ids = contents.ids(is_wanted)
        self.fingerprint = digest("\0".join(f"{path}\0{self.ids[path]}" for path in sorted(self.ids)))

    @cached_property
    def differ_from_default_branch(self) -> bool:
        return self._contents.differ_from_default_branch(self.ids, self._is_wanted)
