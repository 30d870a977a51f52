"""Which mirrors a tick may act on: only text that was committed, and merged where there is a remote."""

from dataclasses import dataclass, field

from memory_backlog import files
from memory_backlog.errors import FileError
from memory_backlog.git.checkout import commit_of, merge_base
from memory_backlog.git.command import Git
from memory_backlog.git.objects import Tree, blobs, is_blob, tree
from memory_backlog.mirror.editing import values_of, without_values
from memory_backlog.mirror.entry import Entry, Values, slug_of
from memory_backlog.mirror.folder import Broken, Mirror, read_folder


@dataclass(slots=True)
class Survey:
    entries: list[Entry] = field(default_factory=list)
    broken: list[Broken] = field(default_factory=list)
    slugs: set[str] = field(default_factory=set)
    """Of every mirror in the working tree, at HEAD or on the remote."""
    held: dict[str, str] = field(default_factory=dict)
    """Why an entry must wait, by slug."""
    edited: list[Entry] = field(default_factory=list)
    """The entries that differ from HEAD in their four values and in nothing else."""


@dataclass(frozen=True, slots=True)
class Version:
    values: Values
    rest: str

    @classmethod
    def of(cls, data: bytes | None) -> "Version | None":
        try:
            text = files.decode(data or b"")
            return cls(values_of(text), without_values(text))
        except FileError:
            return None


def survey(git: Git, mirror_dir: str, remote_head: str | None = None) -> Survey:
    """Compares the very bytes that it read with git's blobs, so no edit can slip in between the two."""
    head_commit = commit_of(git, "HEAD")
    head = tree(git, head_commit, mirror_dir) if head_commit else {}
    remote = base = head
    if remote_head and remote_head != head_commit:
        base_commit = head_commit and merge_base(git, head_commit, remote_head)
        remote, base = tree(git, remote_head, mirror_dir), tree(git, base_commit, mirror_dir) if base_commit else {}

    found = Survey(slugs=set(map(slug_of, head | remote)))
    differing: list[Mirror] = []
    for mirror in read_folder(git.root, mirror_dir):
        if isinstance(mirror, Broken):
            found.broken.append(mirror)
            found.slugs.add(slug_of(mirror.path))
            continue
        entry = mirror.entry
        found.entries.append(entry)
        if not (blob := head.get(entry.path)):
            found.slugs.add(entry.slug)
            found.held[entry.slug] = "it is not committed yet (commit it, and have it reviewed)"
        elif remote.get(entry.path) != blob or not is_blob(mirror.data, blob):
            differing.append(mirror)

    contents = blobs(git, [blob for m in differing for side in (head, remote) if (blob := side.get(m.entry.path))])

    def version(side: Tree, path: str) -> Version | None:
        return Version.of(contents.get(side.get(path, "")))

    for mirror in differing:
        entry, ours = mirror.entry, Version(mirror.entry.values, without_values(mirror.text))
        committed = version(head, entry.path)
        if not committed or committed.rest != ours.rest:
            found.held[entry.slug] = "it has uncommitted changes beyond its status (commit them)"
            continue
        if not is_blob(mirror.data, head[entry.path]):
            found.edited.append(entry)
        remote_has_moved = remote.get(entry.path) not in (base.get(entry.path), head[entry.path])
        if remote_head and (why := _out_of_step(ours, version(remote, entry.path), remote_has_moved)):
            found.held[entry.slug] = why
    return found


def _out_of_step(ours: Version, theirs: Version | None, remote_has_moved: bool) -> str | None:
    if remote_has_moved and theirs != ours:
        return "the remote has changes to it that this checkout lacks (pull)"
    if not theirs or theirs.rest != ours.rest:
        return "its text is not on the remote branch yet (push it, and have it reviewed)"
    if theirs.values.has_verdict != ours.values.has_verdict:
        return f"it is {ours.values.status} here and {theirs.values.status} on the remote (push, and it is acted on)"
    return None
