"""What a person asks of `mirror`: which memories, and whether to check, mirror or skip them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from memory_backlog.capture.cases import Case, MirrorState
from memory_backlog.capture.correction import Reader, digest_of, new_mirror, require_slug, slug_for
from memory_backlog.capture.ledger import Row
from memory_backlog.capture.mirroring import Mirroring, open_mirroring
from memory_backlog.errors import UsageError
from memory_backlog.git.command import Git
from memory_backlog.git.locate import Location
from memory_backlog.git.objects import literal
from memory_backlog.mirror.folder import Broken, Mirror
from memory_backlog.mirror.reading import mirror_header


@dataclass(frozen=True, slots=True)
class MirrorRequest:
    location: Location
    read: Reader
    memories: list[Path]
    is_named: bool = False
    slug: str | None = None
    force: bool = False

    def check(self) -> list[Case]:
        """Writes nothing."""
        with self._start(read_only=True) as mirroring:
            return [self.assess(mirroring, memory) for memory in self.memories]

    def mirror(self, holds_back_new: bool) -> list[Case]:
        """Writes the mirrors, but no new ones if a person is to be asked about those."""
        with self._start() as mirroring:
            cases = (self.assess(mirroring, memory) for memory in self.memories)
            return [
                case if holds_back_new and case.state is MirrorState.NEW else mirroring.carry_out(case)
                for case in cases
            ]

    def skip(self) -> list[Case]:
        with self._start() as mirroring:
            return [skip(mirroring, memory) for memory in self.memories]

    def assess(self, mirroring: Mirroring, memory: Path) -> Case:
        return mirroring.assess(memory, is_named=self.is_named, slug=self.slug, force=self.force)

    @contextmanager
    def _start(self, read_only: bool = False) -> Iterator[Mirroring]:
        with open_mirroring(self.location, self.read, read_only) as mirroring:
            if self.slug is not None:
                require_slug(self.slug, mirroring.rules)
            for memory in self.memories:
                if memory.parent == mirroring.project.mirror_folder:
                    raise UsageError(f"{memory.name} is in the mirror folder; name the memory that it came from")
            yield mirroring


def named_memory(path: Path, folders: list[Path], memories: list[Path]) -> Path:
    """The memory that a person means. Messages name one by its path in its folder, so that is tried first."""
    candidates = (
        [folder / path for folder in folders if folder / path in memories]
        or ([path.parent.resolve() / path.name] if path.is_file() else [])
        or [memory for memory in memories if memory.name == str(path)]
    )
    if len(set(candidates)) > 1:
        raise UsageError(f"{path} could be {' or '.join(map(str, candidates))}; give the whole path")
    if not candidates:
        raise UsageError(f"{path}: no such memory" + ("" if path.is_absolute() else f", here or in {folders[0]}"))
    return candidates[0]


def skip(mirroring: Mirroring, memory: Path) -> Case:
    """Also removes the memory's mirror, which the next `git add` would publish, unless it is committed or edited."""
    root, row = mirroring.project.root, mirroring.row(memory)
    mirroring.set_row(memory, row._replace(skipped=True))
    if not (mirror := mirroring.mirror_of(row._replace(slug=row.slug or slug_for(memory.stem)))):
        return Case(memory, MirrorState.SKIPPED)
    if is_committed(root, mirror.path):
        fate = "stays, as it is committed"
        if Git(root).attempt("diff", "--quiet", "HEAD", "--", literal(mirror.path)) is None:
            fate += ", and it has changes that are not (read them, or undo them with git)"
    elif _is_unedited(mirror, row):
        remove_mirror(root, mirror.path)
        fate = "was never committed, and is removed"
    else:
        fate = "stays, as somebody has edited or written it (delete it if it must not be published)"
    return Case(memory, MirrorState.SKIPPED, mirror.path, detail=f"; {mirror.path} {fate}")


def is_committed(root: Path, path: str) -> bool:
    return Git(root).attempt("cat-file", "-e", f"HEAD:{path}") is not None


def remove_mirror(root: Path, path: str) -> None:
    """From the index too, in case it was staged."""
    unstage(root, path)
    (root / path).unlink(missing_ok=True)


def unstage(root: Path, path: str) -> None:
    Git(root)("rm", "--quiet", "--cached", "--force", "--ignore-unmatch", "--", literal(path))


def _is_unedited(mirror: Mirror | Broken, row: Row) -> bool:
    """A verdict, an added key or a comment is an edit too."""
    if isinstance(mirror, Broken) or digest_of(mirror.entry) not in row.mirrors or not mirror.entry.created:
        return False
    source = mirror_header(mirror.text).get("source") or ""
    return mirror.text.replace("\r\n", "\n") == new_mirror(source, mirror.entry, mirror.entry.created)
