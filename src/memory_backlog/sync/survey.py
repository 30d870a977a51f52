"""Which mirrors a tick may act on: only text that was committed, and merged where there is a remote."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from memory_backlog import files
from memory_backlog.git.checkout import commit_of, merge_base
from memory_backlog.git.command import Git
from memory_backlog.git.objects import Tree, as_committed, blobs, is_blob, staged, tree
from memory_backlog.mirror.entry import Entry, slug_of
from memory_backlog.mirror.folder import Broken, Mirror, is_entry_name, parse_mirror, read_folder
from memory_backlog.mirror.version import Version
from memory_backlog.redaction import Rules
from memory_backlog.sync.private_values import private_text_in
from memory_backlog.sync.status_changes import FileChange


@dataclass(slots=True)
class Survey:
    head: str | None
    """The commit that the mirrors were compared with."""
    entries: list[Entry] = field(default_factory=list)
    broken: list[Broken] = field(default_factory=list)
    slugs: set[str] = field(default_factory=set)
    """Of every mirror in the working tree, at HEAD or on the remote."""
    blocked: dict[str, str] = field(default_factory=dict)
    """Why an entry must wait, by slug."""
    unmerged_verdicts: set[str] = field(default_factory=set)
    """Those of `blocked` that wait only because the remote lacks their verdict."""
    edited: list[Mirror] = field(default_factory=list)
    """The mirrors that differ from HEAD in their status values and in nothing else, as they would be committed."""


@dataclass(slots=True)
class _Trees:
    head: Tree
    index: Tree
    """Only where it differs from HEAD."""
    remote: Tree
    base: Tree
    """Where HEAD and the remote parted."""


def survey(git: Git, mirror_dir: str, rules: Rules, remote_head: str | None, as_if_pulled: bool = False) -> Survey:
    """Compares the very bytes that it read with git's blobs, so no edit can slip in between the two."""
    found = Survey(commit_of(git, "HEAD"))
    trees = _trees(git, mirror_dir, found.head, remote_head)
    mirrors = _read(git, mirror_dir, trees.head)
    if as_if_pulled:
        mirrors = _pulled(git, mirrors, trees)
    found.slugs.update(map(slug_of, trees.head | trees.remote))
    differing: list[Mirror] = []
    for mirror in mirrors:
        path = mirror.path
        if not (blob := trees.head.get(path)):
            found.slugs.add(slug_of(path))
        if isinstance(mirror, Broken):
            found.broken.append(mirror)
            continue
        found.entries.append(mirror.entry)
        if not blob:
            found.blocked[mirror.entry.slug] = "it is not committed yet (commit it, and have it reviewed)"
        elif trees.remote.get(path) != blob or path in trees.index or not is_blob(mirror.data, blob):
            differing.append(mirror)
    _compare(git, differing, trees, rules, found, has_remote=remote_head is not None)
    return found


def uncommitted(git: Git, head: str | None, folder: str, paths: Iterable[str]) -> dict[str, FileChange]:
    """Those of these working files, all directly in `folder`, that are new or differ from the commit `head`."""
    ids = tree(git, head, folder) if head else {}
    working = as_committed(git, {path: files.read_bytes(git.root / path) for path in paths}, ids)
    differing = [path for path, data in working.items() if not is_blob(data, ids.get(path, ""))]
    before = blobs(git, [ids[path] for path in differing if path in ids])
    return {path: FileChange(before.get(ids.get(path, "")), working[path]) for path in differing}


def _trees(git: Git, mirror_dir: str, commit: str | None, remote_head: str | None) -> _Trees:
    if not commit:
        return _Trees({}, {}, {}, {})
    head, index = tree(git, commit, mirror_dir), staged(git, commit, mirror_dir)
    if remote_head is None or remote_head == commit:
        return _Trees(head, index, head, head)
    base = merge_base(git, commit, remote_head)
    return _Trees(head, index, tree(git, remote_head, mirror_dir), tree(git, base, mirror_dir) if base else {})


def _read(git: Git, mirror_dir: str, head: Tree) -> list[Mirror | Broken]:
    """The working tree's mirrors, with the line ends that a commit gives them."""
    mirrors = list(read_folder(git.root, mirror_dir))
    suspects = {at: one for at, one in enumerate(mirrors) if isinstance(one, Mirror) and b"\r" in one.data}
    data = as_committed(git, {one.path: one.data for one in suspects.values()}, head)
    for at, one in suspects.items():
        mirrors[at] = Mirror(one.entry, data[one.path])
    return mirrors


def _compare(git: Git, mirrors: list[Mirror], trees: _Trees, rules: Rules, found: Survey, has_remote: bool) -> None:
    sides = trees.head, trees.index, trees.remote
    contents = blobs(git, [blob for mirror in mirrors for side in sides if (blob := side.get(mirror.path))])
    for mirror in mirrors:
        path, slug, ours = mirror.path, mirror.entry.slug, Version.of(mirror.data)
        change = FileChange(contents[trees.head[path]], mirror.data)
        committed, in_index, theirs = (Version.of(contents.get(side.get(path, ""))) for side in sides)
        is_staged_otherwise = path in trees.index and (not in_index or not ours or in_index.rest != ours.rest)
        if not ours or not committed or committed.rest != ours.rest or is_staged_otherwise:
            found.blocked[slug] = "it has uncommitted changes beyond its status (commit them)"
            continue
        # A credential is left to the plan, which reports it as a problem wherever in the file it stands.
        if (private := private_text_in(change, rules)) and not any(one.is_credential for one in private):
            found.blocked[slug] = f"a value that was typed into it holds private text ({private[0].kind}); reword it"
            continue
        if change.before != change.after:
            found.edited.append(mirror)
        if not has_remote:
            continue
        if theirs != ours and trees.remote.get(path) not in (trees.base.get(path), trees.head[path]):
            found.blocked[slug] = "the remote has changes to it that this checkout lacks (pull)"
        elif not theirs or theirs.rest != ours.rest:
            found.blocked[slug] = "its text is not on the remote branch yet (push it, and have it reviewed)"
        elif theirs.values.has_verdict != ours.values.has_verdict:
            states = f"{ours.values.status} here and {theirs.values.status} on the remote"
            found.blocked[slug] = f"it is {states} (it is acted on once that is merged there)"
            if ours.values.has_verdict:
                found.unmerged_verdicts.add(slug)


def _pulled(git: Git, mirrors: list[Mirror | Broken], trees: _Trees) -> list[Mirror | Broken]:
    """The mirrors as catching up with the remote would leave them. `trees.head` is brought along."""
    by_path = {mirror.path: mirror for mirror in mirrors}
    incoming = list(_changed_only_there(by_path, trees))
    contents = blobs(git, [trees.remote[path] for path in incoming if path in trees.remote])
    for path in incoming:
        if blob := trees.remote.get(path):
            by_path[path], trees.head[path] = parse_mirror(path, contents[blob]), blob
        else:
            del by_path[path], trees.head[path]
    return sorted(by_path.values(), key=lambda mirror: slug_of(mirror.path))


def _changed_only_there(mirrors: dict[str, Mirror | Broken], trees: _Trees) -> Iterator[str]:
    for path in trees.head | trees.remote:
        here, blob = mirrors.get(path), trees.head.get(path)
        is_untouched = is_blob(here.data, blob) if isinstance(here, Mirror) and blob else not here and not blob
        if (
            is_untouched
            and trees.base.get(path) == blob != trees.remote.get(path)
            and is_entry_name(path.rpartition("/")[2])
        ):
            yield path
