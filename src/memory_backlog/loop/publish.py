"""A tick's dealings with git: getting in step with the remote before it, and committing and pushing after."""

from functools import cached_property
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


class Publication:
    def __init__(self, workspace: Workspace, journal: Journal, dry_run: bool) -> None:
        self._workspace = workspace
        self._journal = journal
        self._dry_run = dry_run
        self._folders = Folders(workspace.project.mirror_dir, ISSUES_DIR)
        self._remote = workspace.remote()
        self._remote_head: str | None = None

    def fetch(self) -> None:
        """Refuses a checkout that is in no state for a tick, and learns where the remote branch stands."""
        space = self._workspace
        if not self._dry_run:
            space.require_branch()
        if self._remote:
            is_fresh = space.settings.clone
            self._remote_head = (
                checkout.commit_of(space.git, "HEAD") if is_fresh else checkout.fetch(space.git, self._remote)
            )

    def catch_up(self) -> bool:
        """Brings a checkout that pushes up to the remote, and returns whether it moved."""
        remote, head = self._remote, self._remote_head
        if self._dry_run or self._workspace.publish != "push" or not remote or not head or self._has(head):
            return False
        try:
            self._commit(before := self.survey())  # so that these edits are redone on the new head
            self._publisher(remote).catch_up(head)
        except GitError as error:
            self._journal.note(Note("", str(error)))
            return False
        for entry in before.edited:
            now = read_mirror(self._workspace.git.root, entry.path)
            if entry.values.has_verdict and (isinstance(now, Broken) or now.entry.values.status != entry.values.status):
                self._journal.note(Note(entry.path, f"your {entry.values.status} gave way to a change on {remote}"))
        return True

    def survey(self) -> Survey:
        """The local tracker publishes no text, so only GitHub's entries must be in step with the remote."""
        space = self._workspace
        would_catch_up = self._dry_run and space.publish == "push"
        return survey(space.git, self._folders.mirrors, self._remote_head if space.repo else None, would_catch_up)

    def publish(self, before: Survey) -> None:
        space = self._workspace
        if space.publish == "none":
            return
        try:
            self._commit(self.survey() if self._journal.result.actions or before.edited else before)
            if space.publish == "push" and self._remote and self._remote_head:
                self._push(self._publisher(self._remote), self._remote_head)
        except GitError as error:
            self._journal.problem("", str(error))

    def _commit(self, found: Survey) -> None:
        values = {}
        for entry in found.edited:
            if not entry.is_parked and not credential_in(entry, self._workspace.project.redaction):
                values[entry.path] = entry.values
            elif not entry.is_parked and all(problem.path != entry.path for problem in self._journal.result.problems):
                self._journal.problem(entry.path, "not committed: it holds a credential; revoke it, then remove it")
        issues, new_issues = self._changed_issues() if self._workspace.repo is None else ([], [])
        if values or issues:
            message = commit_message(values, len(issues))
            checkout.commit(self._author, [*values, *issues], new_issues, message)
            self._journal.result.publication = f"committed {message.splitlines()[0]!r}{self._advice()}"

    def _advice(self) -> str:
        if self._workspace.publish == "push" or not self._remote:
            return ""
        return "; `--publish push` sends it to status_branch" if self._workspace.settings.status_branch else "; push it"

    def _changed_issues(self) -> tuple[list[str], list[str]]:
        """The local issues that differ from HEAD, and those of them that are new."""
        git = self._workspace.git
        head = tree(git, "HEAD", ISSUES_DIR) if checkout.commit_of(git, "HEAD") else {}
        found = {f"{ISSUES_DIR}/{path.name}" for path in (git.root / ISSUES_DIR).glob("local-*.md")}
        edited = (
            git.names("diff", "--name-only", "--no-renames", "-z", "HEAD", "--", literal(ISSUES_DIR)) if head else []
        )
        new = sorted(found - head.keys())
        return sorted(found.intersection(edited).union(new)), new

    def _push(self, publisher: Publisher, remote_head: str) -> None:
        space = self._workspace
        if status_branch := space.settings.status_branch:
            if publisher.push_aside(status_branch):
                url = space.tracker.site().url
                link = f": {url}/compare/{quote(publisher.remote.branch)}...{quote(status_branch)}" if url else ""
                self._journal.note(Note("", f"status changes wait to be merged from {status_branch}{link}"))
            return
        self._remote_head = publisher.push(remote_head)
        if self._remote_head != remote_head:
            self._journal.result.publication = f"pushed the status changes to {publisher.remote}"
            if not space.settings.clone:
                self.catch_up()

    def _has(self, commit: str) -> bool:
        return checkout.merge_base(self._workspace.git, "HEAD", commit) == commit

    def _publisher(self, remote: checkout.Remote) -> Publisher:
        derived = {f"{self._folders.mirrors}/{action.slug}.md" for action in self._journal.result.actions}
        return Publisher(self._author, remote, self._folders, derived)

    @cached_property
    def _author(self) -> Git:
        settings = self._workspace.settings
        return checkout.as_author(self._workspace.git, settings.git_user_name, settings.git_user_email)
