"""Which files an audit reads. They may be sent to an agent, so nothing private must be reached through a link."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from memory_backlog import files, links
from memory_backlog.agents.registry import AGENTS
from memory_backlog.asking.rule_file import RuleFile
from memory_backlog.backlog.levels import Level, Standing
from memory_backlog.config.project import Project
from memory_backlog.errors import FileError, UsageError
from memory_backlog.git.command import Git
from memory_backlog.instruction_files import CLAUDE_LOCAL, PERSONAL_PLACES, PLACES, is_instruction_file
from memory_backlog.mirror.entry import Entry
from memory_backlog.mirror.folder import Broken, mirror_paths, read_mirror
from memory_backlog.proof.evidence import Evidence

_TEXT = (".md", ".mdc", ".txt", *PLACES)


@dataclass(slots=True)
class Reading:
    files: list[RuleFile] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    """Why a link was not followed. That is as it should be, so it is no error."""
    errors: list[str] = field(default_factory=list)

    def add(self, path: str, real: Path) -> None:
        try:
            if not real.is_file():
                raise FileError("it is not a regular file")
            if any("\ud800" <= character <= "\udfff" for character in path):
                raise FileError("the file's name is not UTF-8 (rename it)")
            text = files.without_bom(files.read_text(real))
            if "\0" in text:
                raise FileError("it holds a NUL character, as UTF-16 does (save it as plain UTF-8)")
            self.files.append(RuleFile(path, text))
        except FileError as error:
            self.errors.append(error.at(path))


def read_repository(project: Project, named: Sequence[Path]) -> Reading:
    """The named files, or else the instruction files and the mirrors that no guard or test holds yet."""
    root, reading = project.root, Reading()
    listed = set(Git(root).names("ls-files", "-z", "--cached", "--others", "--exclude-standard"))
    mirrors = dict.fromkeys(path for path in mirror_paths(root, project.mirror_dir) if path in listed)
    paths = [_from_root(root, one, listed) for one in named] or [*_instruction_files(root, listed), *mirrors]
    by_target: dict[str, str] = {}
    # Of several names for one file, the one that is no link is kept.
    for path in sorted((one for one in paths if one not in mirrors), key=lambda one: (root / one).is_symlink()):
        target = target_of(root, path)
        if target in listed and (target == path or not target.endswith(CLAUDE_LOCAL)):
            by_target.setdefault(target, path)
        else:
            reading.passed_over.append(f"{path} is not read: it links to a file that is not part of the repository")
    for target, path in sorted(by_target.items(), key=lambda pair: (pair[1].count("/"), pair[1])):
        if os.path.lexists(root / target):  # it may be deleted, or left out of a sparse checkout
            reading.add(path, root / target)
    evidence = Evidence(root)
    for mirror in (read_mirror(root, path) for path in dict.fromkeys(paths) if path in mirrors):
        if isinstance(mirror, Broken):
            reading.errors.append(mirror.error.at(mirror.path))
        elif named or _wants_a_guard(mirror.entry, evidence):
            reading.files.append(RuleFile(mirror.path, mirror.text, mirror.entry))
    return reading


def read_personal(named: Sequence[Path]) -> Reading:
    """The user's own global instruction files, or those of them that are named. Their links may lead anywhere."""
    own: dict[Path, Path] = {}
    for name, places in PERSONAL_PLACES.items():
        for place in (Path(AGENTS[name].user_folder.path(one)) for one in places):
            for path in sorted(place.rglob("*.md")) if place.is_dir() else filter(Path.exists, [place]):
                own.setdefault(Path(os.path.realpath(path)), path)
    reading = Reading()
    for one in named:
        if Path(os.path.realpath(one)) not in own:
            raise UsageError(f"{one} is none of your global instruction files (run `audit --personal` to see them)")
    for real in dict.fromkeys(Path(os.path.realpath(one)) for one in named) or own:
        path, home = own[real], Path.home()
        reading.add(f"~/{path.relative_to(home).as_posix()}" if path.is_relative_to(home) else path.as_posix(), real)
    return reading


def _instruction_files(root: Path, listed: set[str]) -> Iterator[str]:
    """`CLAUDE.local.md` is one person's, whether or not they remembered to have git ignore it."""
    for path in sorted(filter(is_instruction_file, listed)):
        if (root / path).is_dir() and (target := target_of(root, path)):  # such as .claude/rules -> ../docs/rules
            inside = (one.removeprefix(f"{target}/") for one in sorted(listed) if one.startswith(f"{target}/"))
            yield from (f"{path}/{one}" for one in inside if one.endswith(_TEXT))
        elif path.endswith(_TEXT) and not path.endswith(CLAUDE_LOCAL):
            yield path


def _wants_a_guard(entry: Entry, evidence: Evidence) -> bool:
    level = Standing(entry, evidence.proof_of(entry), evidence.is_guarded(entry.slug)).level
    return level in (Level.OPEN, Level.INSTRUCTED) and not entry.is_parked


def target_of(root: Path, path: str) -> str:
    """Where the path leads, from the root. Empty if that is outside the working tree."""
    top, real = os.path.realpath(root), os.path.realpath(root / path)
    return Path(real).relative_to(top).as_posix() if links.is_inside(top, real) else ""


def _from_root(root: Path, named: Path, listed: set[str]) -> str:
    if not os.path.lexists(named):
        raise UsageError(f"{named}: there is no such file")
    if named.is_dir() and not named.is_symlink():
        raise UsageError(f"{named} is a folder (name its files, or none for all instruction files)")
    place = Path(os.path.realpath(named.parent), named.name)
    if not place.is_relative_to(root):
        raise UsageError(f"{named} is outside the repository (for your global instruction files, add --personal)")
    if (path := place.relative_to(root).as_posix()) not in listed:
        raise UsageError(f"{named} is not read, since git ignores it and a guard that quotes it would be committed")
    return path
