"""A tick's dealings with git: getting in step with the remote before it, and committing and pushing after."""

from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import quote

from memory_backlog.git import checkout
from memory_backlog.git.command import Git, GitError
from memory_backlog.git.commit import advance, as_author, make_commit
from memory_backlog.links import is_inside
from memory_backlog.loop.result import Journal
from memory_backlog.mirror.entry import slug_of
from memory_backlog.mirror.folder import Broken, read_mirror
from memory_backlog.planning.plan import Plan, credential_in
from memory_backlog.planning.steps import Note, Record
from memory_backlog.sync.private_values import private_text_in
from memory_backlog.sync.push import Publisher
from memory_backlog.sync.status_changes import Folders, commit_message
from memory_backlog.sync.survey import Survey, survey, uncommitted
from memory_backlog.trackers.local import issue_files, issues_folder
from memory_backlog.workspace import Workspace


class Upstream(NamedTuple):
    """The remote branch, and the commit that it was at."""

    remote: checkout.Remote
    head: str


def fetch(space: Workspace) -> Upstream | None:
    if not (remote := space.remote()):
        return None
    head = checkout.commit_of(space.git, "HEAD") if space.config.clone else checkout.fetch(space.git, remote)
    return Upstream(remote, head) if head else None


def survey_mirrors(space: Workspace, upstream: Upstream | None, as_if_pulled: bool = False) -> Survey:
    """The local tracker publishes no text, so only GitHub's entries must be in step with the remote."""
    head = upstream.head if upstream and not space.is_local else None
    return survey(space.git, space.config.mirror_dir, space.config.project.redaction, head, as_if_pulled)


def already_waiting(space: Workspace, plan: Plan) -> set[str]:
    """The slugs whose planned values are on `status_branch` already, so that an earlier tick has counted them."""
    records = [step for step in (*plan.records, *plan.edits) if isinstance(step, Record)]
    try:
        waiting = space.waiting_values() if records and space.publish == "push" else {}
    except GitError:  # this only mends a count, and the push will report the cause
        return set()
    return {record.entry.slug for record in records if waiting.get(record.entry.slug) == record.values}


def catch_up(space: Workspace, upstream: Upstream | None, journal: Journal, changed: Collection[str] = ()) -> bool:
    """Brings a checkout that pushes up to the remote, and returns whether it moved."""
    if (
        space.publish != "push"
        or not upstream
        or checkout.merge_base(space.git, "HEAD", upstream.head) == upstream.head
    ):
        return False
    try:
        before = survey_mirrors(space, upstream)
        _commit(space, before, {mirror.path for mirror in before.edited}, journal)  # to be redone on the new head
        _publisher(space, upstream, changed).catch_up(upstream.head)
    except GitError as error:
        journal.note(Note("", str(error)))
        return False
    for entry in (mirror.entry for mirror in before.edited):
        now = read_mirror(space.git.root, entry.path)
        if entry.values.has_verdict and (isinstance(now, Broken) or now.entry.values.status != entry.values.status):
            journal.note(Note(entry.path, f"your {entry.values.status} gave way to a change on {upstream.remote}"))
    return True


def publish(
    space: Workspace,
    upstream: Upstream | None,
    before: Survey,
    changed: Collection[str],
    reported: Collection[str],
    journal: Journal,
) -> None:
    """`changed` are the mirrors that this tick acted on, and `reported` those whose credential it has named."""
    if space.publish == "none":
        return
    try:
        is_unchanged = not changed and not before.edited and checkout.commit_of(space.git, "HEAD") == before.head
        found = before if is_unchanged else survey_mirrors(space, upstream)
        _report_stranded(found, changed, journal)
        _commit(space, found, reported, journal)
        if space.publish == "push" and upstream:
            _push(space, upstream, changed, journal)
    except GitError as error:
        journal.problem("", str(error))


def _report_stranded(found: Survey, changed: Collection[str], journal: Journal) -> None:
    """A mirror that the tick edited cannot be committed if, by now, it is unreadable or holds other changes."""
    for path, error in found.broken:
        if path in changed:
            journal.problem(path, f"its new status is not committed: {error.cause}")
    for path in sorted(set(changed).difference(mirror.path for mirror in found.edited)):
        if (why := found.blocked.get(slug_of(path))) and slug_of(path) not in found.unmerged_verdicts:
            journal.note(Note(path, f"its new status is not committed: {why}"))


def _commit(space: Workspace, found: Survey, reported: Collection[str], journal: Journal) -> None:
    contents = _edited_issues(space, found.head, journal)
    for entry, data in (mirror for mirror in found.edited if not mirror.entry.is_parked):
        if not credential_in(entry, space.config.project.redaction):
            contents[entry.path] = data
        elif entry.path not in reported:
            journal.problem(entry.path, "not committed: it holds a credential; revoke it, then remove it")
    if not contents:
        return
    git, message = _author(space), commit_message(contents, _folders(space))
    try:
        space.require_branch()  # a person may have switched branches, or begun a merge, during the tick
        advance(git, found.head, make_commit(git, found.head, contents, message), contents)
    except GitError as error:
        raise GitError(f"{error}; the changes are in the working tree, and the next tick commits them") from None
    journal.result.publication = f"committed {message.splitlines()[0]!r}{_advice(space)}"


def _edited_issues(space: Workspace, head: str | None, journal: Journal) -> dict[str, bytes]:
    """The local tracker's files that differ from HEAD."""
    if not (folder := _folders(space).issues):
        return {}
    paths = [f"{folder}/{file.name}" for file in issue_files(space.git.root / folder) if not file.is_symlink()]
    contents = {}
    for path, change in uncommitted(space.git, head, folder, paths).items():
        if private := private_text_in(change, space.config.project.redaction):
            journal.problem(path, f"not committed: fixed_in holds private text ({private[0].kind}); reword it")
        elif change.after:
            contents[path] = change.after
    return contents


def _advice(space: Workspace) -> str:
    if space.publish == "push" or space.is_local:
        return ""
    return "; `--publish push` sends it to status_branch" if space.config.status_branch else "; push it"


def _push(space: Workspace, upstream: Upstream, changed: Collection[str], journal: Journal) -> None:
    publisher = _publisher(space, upstream, changed)
    if status_branch := space.config.status_branch:
        if publisher.push_to_status_branch(status_branch):
            url = space.tracker.site().url
            link = f": {url}/compare/{quote(upstream.remote.branch)}...{quote(status_branch)}" if url else ""
            journal.note(Note("", f"status changes wait to be merged from {status_branch}{link}"))
    elif (head := publisher.push(upstream.head)) != upstream.head:
        journal.result.publication = f"pushed the status changes to {upstream.remote}"
        if not space.config.clone:
            catch_up(space, upstream._replace(head=head), journal, changed)


def _publisher(space: Workspace, upstream: Upstream, changed: Collection[str]) -> Publisher:
    return Publisher(_author(space), upstream.remote, _folders(space), space.config.project.redaction, changed)


def _folders(space: Workspace) -> Folders:
    """A person's own link can put the local issues outside the repository, and then they are not committed."""
    root = space.git.root
    if space.is_local and is_inside(str(root), str(issues := issues_folder(root))):
        return Folders(space.config.mirror_dir, issues.relative_to(root).as_posix())
    return Folders(space.config.mirror_dir)


def _author(space: Workspace) -> Git:
    return as_author(space.git, space.config.git_user_name, space.config.git_user_email)
