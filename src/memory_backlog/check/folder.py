"""The mirror folder as a whole: which files are checked, and the checks that compare mirrors with each other."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from memory_backlog.check.alike import look_alikes
from memory_backlog.check.findings import Finding
from memory_backlog.check.mirrors import leaks_in_file, line_of
from memory_backlog.config.project import Project
from memory_backlog.errors import UsageError
from memory_backlog.mirror.entry import IssueId, issue_name
from memory_backlog.mirror.folder import Mirror, is_entry_name, mirror_paths
from memory_backlog.proof.snapshot import Snapshot

_REPO_VARIABLES = ("MEMORY_BACKLOG_REPO", "GITHUB_REPOSITORY")


def folder_paths(snapshot: Snapshot, mirror_dir: str) -> tuple[list[str], list[str]]:
    """The entries, and the strays: files that no tick reads, other than `README.md`, dot files and links."""
    entries = {path for root in snapshot.roots for path in mirror_paths(root, mirror_dir)}
    others = {path for root in snapshot.roots for path in _files_below(root, mirror_dir)} - entries
    strays = {path for path in others if path.lower() != f"{mirror_dir}/readme.md".lower()}
    return sorted(entries - snapshot.untracked), sorted(strays - snapshot.untracked)


def named_paths(project: Project, named: Sequence[Path], strays: Sequence[str]) -> tuple[list[str], list[str]]:
    """The entries and the strays among the files and folders that a person named. Anything else is passed over."""
    if missing := [path for path in named if not os.path.lexists(path)]:
        raise UsageError(f"{missing[0]}: no such file (with no FILE, every mirror is checked)")
    # A folder above the mirror folder means that one, and not the other pages in it.
    named = [project.mirror_folder if path.resolve() in project.mirror_folder.parents else path for path in named]
    places = {path.resolve() for path in named}
    files = [file for path in named for file in (sorted(path.iterdir()) if path.is_dir() else [path])]
    entries = [file for file in files if is_entry_name(file.name) and file.is_file() and not file.is_symlink()]
    paths = [Path(os.path.relpath(file.resolve(), project.root)).as_posix() for file in entries]
    chosen = [path for path in strays if places.intersection([project.root / path, *(project.root / path).parents])]
    return [path for path in paths if path not in chosen], chosen


def check_stray(path: str, project: Project) -> Iterator[Finding]:
    advice = f"a mirror is directly in {project.mirror_dir}, and its name ends in .md"
    yield Finding(path, 1, "warning", f"no tick reads this file ({advice})")
    yield from leaks_in_file(project.root, path, project.redaction)


def check_shared_issues(mirrors: Sequence[Mirror], checked: Collection[str], root: Path) -> Iterator[Finding]:
    is_addressed = any(mirror.entry.issue_repo for mirror in mirrors)
    own_names = _own_names(root) if is_addressed else set()
    naming = defaultdict[tuple[IssueId, str], list[Mirror]](list)
    for mirror in mirrors:
        if (issue := mirror.entry.values.issue) is not None:
            repo = (mirror.entry.issue_repo or "").lower()
            naming[issue, "" if repo in own_names else repo].append(mirror)
    for (issue, _), sharing in naming.items():
        for mirror in sharing:
            if len(sharing) > 1 and mirror.path in checked:
                other = sharing[mirror is sharing[0]].entry.slug
                advice = "keep it in one, and set the other to null"
                message = f"{issue_name(issue)} is also the issue of {other} ({advice})"
                yield Finding(mirror.path, line_of(mirror, "issue"), "error", message)


def check_look_alikes(mirrors: Sequence[Mirror], checked: Collection[str]) -> Iterator[Finding]:
    """Warns once for each pair, at a mirror that is being checked."""
    nearest, warned = look_alikes(mirror.entry for mirror in mirrors), set[tuple[str, str]]()
    for mirror in reversed(mirrors):
        slug = mirror.entry.slug
        if mirror.path in checked and (other := nearest.get(slug)) and (other, slug) not in warned:
            warned.add((slug, other))
            message = f"its words nearly agree with those of {other} (if it repeats or contradicts that, decline one)"
            yield Finding(mirror.path, line_of(mirror, "description"), "warning", message)


def _files_below(root: Path, folder: str) -> Iterator[str]:
    try:
        items = [item for item in os.scandir(root / folder) if not item.name.startswith(".")]
    except (FileNotFoundError, NotADirectoryError):
        return
    for item in items:
        if item.is_dir(follow_symlinks=False):
            yield from _files_below(root, f"{folder}/{item.name}")
        elif item.is_file(follow_symlinks=False):
            yield f"{folder}/{item.name}"


def _own_names(root: Path) -> set[str]:
    """What this repository may be called in an issue's address, as `owner/name`."""
    from memory_backlog.git.checkout import origin_addresses  # running git takes imports that most checks can spare
    from memory_backlog.git.command import Git

    known = [*origin_addresses(Git(root)), *(os.environ.get(key, "") for key in _REPO_VARIABLES)]
    return {"/".join(name.lower().rstrip("/").removesuffix(".git").replace(":", "/").split("/")[-2:]) for name in known}
