"""Skipping a memory for good, and taking back a mirror that nobody has reviewed."""

from pathlib import Path

from memory_backlog.capture.cases import Case, MirrorState
from memory_backlog.capture.correction import digest_of, new_mirror, slug_for
from memory_backlog.capture.ledger import Row
from memory_backlog.capture.mirroring import Mirroring
from memory_backlog.git.command import Git
from memory_backlog.git.objects import literal
from memory_backlog.mirror.folder import Broken, Mirror
from memory_backlog.mirror.reading import mirror_header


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
    Git(root)("rm", "--quiet", "--cached", "--force", "--ignore-unmatch", "--", literal(path))
    (root / path).unlink(missing_ok=True)


def _is_unedited(mirror: Mirror | Broken, row: Row) -> bool:
    """A verdict, an added key or a comment is an edit too."""
    if isinstance(mirror, Broken) or digest_of(mirror.entry) not in row.mirrors or not mirror.entry.created:
        return False
    source = mirror_header(mirror.text).get("source") or ""
    return mirror.text.replace("\r\n", "\n") == new_mirror(source, mirror.entry, mirror.entry.created)
