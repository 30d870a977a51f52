"""A tick's dealings with git: getting in step with the remote before it, and committing and pushing after."""

from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import quote

from memory_backlog.git import checkout
from memory_backlog.git.command import Git, GitError
from memory_backlog.git.objects import literal, tree
from memory_backlog.loop.result import Journal
from memory_backlog.mirror.folder import Broken, read_mirror
from memory_backlog.planning.plan import credential_in
from memory_backlog.planning.steps import Note
from memory_backlog.sync.push import Publisher
from memory_backlog.sync.replay import Folders, commit_message
from memory_backlog.sync.survey import Survey, survey
from memory_backlog.trackers.local import ISSUES_DIR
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
    return survey(space.git, space.config.mirror_dir, head, as_if_pulled)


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
        _commit(space, before, {entry.path for entry in before.edited}, journal)  # to be redone on the new head
        _publisher(space, upstream, changed).catch_up(upstream.head)
    except GitError as error:
        journal.note(Note("", str(error)))
        return False
    for entry in before.edited:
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
        _commit(space, survey_mirrors(space, upstream) if changed or before.edited else before, reported, journal)
        if space.publish == "push" and upstream:
            _push(space, upstream, changed, journal)
    except GitError as error:
        journal.problem("", str(error))


def _commit(space: Workspace, found: Survey, reported: Collection[str], journal: Journal) -> None:
    values = {}
    for entry in (entry for entry in found.edited if not entry.is_parked):
        if not credential_in(entry, space.config.project.redaction):
            values[entry.path] = entry.values
        elif entry.path not in reported:
            journal.problem(entry.path, "not committed: it holds a credential; revoke it, then remove it")
    issues, new_issues = _changed_issues(space.git) if space.is_local else ([], [])
    if values or issues:
        message = commit_message(values, len(issues))
        checkout.commit(_author(space), [*values, *issues], new_issues, message)
        journal.result.publication = f"committed {message.splitlines()[0]!r}{_advice(space)}"


def _advice(space: Workspace) -> str:
    if space.publish == "push" or space.is_local:
        return ""
    return "; `--publish push` sends it to status_branch" if space.config.status_branch else "; push it"


def _changed_issues(git: Git) -> tuple[list[str], list[str]]:
    """The local issues that differ from HEAD, and those of them that are new."""
    head = tree(git, "HEAD", ISSUES_DIR) if checkout.commit_of(git, "HEAD") else {}
    found = {f"{ISSUES_DIR}/{path.name}" for path in (git.root / ISSUES_DIR).glob("local-*.md")}
    edited = git.names("diff", "--name-only", "--no-renames", "-z", "HEAD", "--", literal(ISSUES_DIR)) if head else []
    new = sorted(found - head.keys())
    return sorted(found.intersection(edited).union(new)), new


def _push(space: Workspace, upstream: Upstream, changed: Collection[str], journal: Journal) -> None:
    publisher = _publisher(space, upstream, changed)
    if status_branch := space.config.status_branch:
        if publisher.push_aside(status_branch):
            url = space.tracker.site().url
            link = f": {url}/compare/{quote(upstream.remote.branch)}...{quote(status_branch)}" if url else ""
            journal.note(Note("", f"status changes wait to be merged from {status_branch}{link}"))
    elif (head := publisher.push(upstream.head)) != upstream.head:
        journal.result.publication = f"pushed the status changes to {upstream.remote}"
        if not space.config.clone:
            catch_up(space, upstream._replace(head=head), journal, changed)


def _publisher(space: Workspace, upstream: Upstream, changed: Collection[str]) -> Publisher:
    return Publisher(_author(space), upstream.remote, Folders(space.config.mirror_dir, ISSUES_DIR), changed)


def _author(space: Workspace) -> Git:
    return checkout.as_author(space.git, space.config.git_user_name, space.config.git_user_email)
