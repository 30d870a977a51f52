"""The one place that opens a checkout and its tracker."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from urllib.parse import quote

from memory_backlog.config.keys import Keys
from memory_backlog.config.mirror_dir import SETTINGS_FILE
from memory_backlog.config.resolved import Config, resolve
from memory_backlog.config.settings import Settings
from memory_backlog.drafts.draft import Draft
from memory_backlog.errors import UsageError
from memory_backlog.git import checkout, clone
from memory_backlog.git.command import Git
from memory_backlog.git.locate import Location, locate
from memory_backlog.git.login import Login
from memory_backlog.git.remote import clone_url, github_repo
from memory_backlog.mirror.entry import Entry, Values
from memory_backlog.planning.issue import Labels
from memory_backlog.planning.policy import Policy
from memory_backlog.planning.tracker import Host, Tracker
from memory_backlog.planning.wording import Context
from memory_backlog.suggestion.repository import profiler
from memory_backlog.sync.status_branch import StatusBranch
from memory_backlog.sync.status_changes import Folders
from memory_backlog.trackers.auth import Account, retry_policy_of
from memory_backlog.trackers.github import GitHubTracker
from memory_backlog.trackers.local import ISSUES_DIR, LocalHost, LocalTracker

_NO_REPO = "--clone needs a repository; set MEMORY_BACKLOG_REPO to owner/name"


class NoTracker(UsageError):
    """Neither the settings nor `origin` say where issues go."""


def utc_now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True, slots=True)
class Workspace:
    config: Config
    location: Location
    git: Git
    tracker: Tracker
    host: Host
    repo: str | None
    """Its name in the settings or in `origin`. None on the local tracker."""

    @property
    def is_local(self) -> bool:
        return self.repo is None

    @property
    def policy(self) -> Policy:
        config = self.config
        return Policy(
            max_issues=config.max_issues_per_tick,
            max_open_issues=config.max_open_issues,
            max_strikes=config.max_strikes,
            cooldown=config.cooldown,
            auto_verdicts=config.auto_verdicts,
            bot_logins=frozenset(login.lower().removesuffix("[bot]") for login in config.bot_logins),
            redaction=config.project.redaction,
            is_local=self.is_local,
        )

    @property
    def publish(self) -> str:
        return self.config.publish or ("push" if self.config.clone else "commit")

    def require_branch(self) -> None:
        """A detached head will do for a trial that neither tells GitHub nor commits."""
        if not self.is_local or self.publish != "none" or checkout.current_branch(self.git):
            checkout.require_branch(self.git, self.location, self.branch())

    def branch(self) -> str | None:
        return self.config.branch or self.tracker.site().default_branch or checkout.guess_default_branch(self.git)

    def remote(self) -> checkout.Remote | None:
        """None where a tick has no business with one: on the local tracker, unless it pushes."""
        if (self.is_local and self.publish != "push") or not (branch := self.branch()):
            return None
        if self.repo and not self.git.attempt("config", "--get", "remote.origin.url"):
            return checkout.Remote(clone_url(self.repo, self.config.api_url, self.config.git_url), branch)
        return checkout.Remote("origin", branch)

    def check_out(self, paths: Collection[str]) -> None:
        """A temporary clone holds only what a tick reads. This adds further files or folders to it."""
        if self.config.clone:
            clone.check_out(self.git, paths)

    def waiting_values(self) -> dict[str, Values]:
        """The values on `status_branch` that the default branch lacks, by slug."""
        if not self.config.status_branch or not (remote := self.remote()):
            return {}
        branch = checkout.Remote(remote.address, self.config.status_branch)
        head = self.git("rev-parse", "HEAD") if self.config.clone else checkout.fetch(self.git, remote)
        return StatusBranch(self.git, branch, Folders(self.config.mirror_dir)).waiting(head)

    def wording(self) -> Context:
        url = self.tracker.site().url
        files_url = url and f"{url}/blob/{quote(self.branch() or 'HEAD')}"
        return Context(
            labels_of(self.config), files_url, self.config.escalation_assignees, profiler(self.git), self._drafts
        )

    def _drafts(self, entry: Entry) -> list[Draft]:
        from memory_backlog.drafts.literal import mirror_drafts  # A quiet tick words no issue.

        return mirror_drafts(entry, self.config.project.redaction)


@contextmanager
def open_checkout(given: Settings, account: Account, sleep: Callable[[float], None] = time.sleep) -> Iterator[Location]:
    """The checkout at `directory`, or with `clone` a temporary one."""
    if not given.clone:
        yield locate(given.directory)
        return
    repo = one_repo(given)
    if not repo and not (given.tracker == "local" and given.git_url):
        raise UsageError(_NO_REPO)
    url = clone_url(repo or "", given.api_url, given.git_url)
    with ExitStack() as stack:
        git = Git(given.directory, retry_policy_of(given, sleep), _login(given, account, repo, sleep, stack))
        git = stack.enter_context(clone.temporary_clone(git, url, given.branch))
        clone.check_out(git, [SETTINGS_FILE])
        config = resolve(given, git.root)
        if config.branch and config.branch != checkout.current_branch(git):
            clone.switch(git, config.branch)
            clone.check_out(git, [SETTINGS_FILE])
            config = resolve(given, git.root)
        clone.check_out(git, [config.mirror_dir, ISSUES_DIR])
        yield locate(git.root)


@contextmanager
def open_workspace(
    given: Settings,
    location: Location,
    account: Account,
    sleep: Callable[[float], None] = time.sleep,
    read_only: bool = True,
) -> Iterator[Workspace]:
    config = resolve(given, location.root)
    git = Git(location.root, retry_policy_of(config, sleep))
    repo = chosen_repo(config, git)
    with ExitStack() as stack:
        tracker, host = stack.enter_context(open_tracker(config, repo, git, account, sleep, read_only))
        login = _login(config, account, repo or one_repo(config), sleep, stack)
        yield Workspace(config, location, replace(git, login=login), tracker, host, repo)


@contextmanager
def open_tracker(
    settings: Keys, repo: str | None, git: Git, account: Account, sleep: Callable[[float], None], read_only: bool
) -> Iterator[tuple[Tracker, Host]]:
    """That of `repo` on GitHub, or with None the local one in the checkout of `git`."""
    if repo is None:
        yield LocalTracker(git.root, labels_of(settings), utc_now, read_only), LocalHost(git)
        return
    with closing(account.client(repo, settings, sleep)) as client:
        github = GitHubTracker(client, repo, labels_of(settings))
        yield github, github


def labels_of(settings: Keys) -> Labels:
    return Labels(settings.find_label, settings.backlog_label, settings.stuck_label)


def require_setup(given: Settings) -> None:
    """Raises if the settings name no repository or no credentials. It makes no request."""
    if given.clone:
        needs_github = given.tracker != "local"
        if needs_github and not given.repo and not given.app_id:
            raise UsageError(_NO_REPO)
    else:
        root = locate(given.directory).root
        needs_github = chosen_repo(resolve(given, root), Git(root)) is not None
    if needs_github:
        Account(given).require_credentials()


def one_repo(settings: Keys) -> str | None:
    if len(settings.repo) > 1:
        raise UsageError("repo names several repositories, so add --clone, or name one")
    return settings.repo[0] if settings.repo else None


def chosen_repo(settings: Keys, git: Git) -> str | None:
    """The repository on GitHub, or None for the local tracker: never a fall-back, as nobody would look there."""
    if settings.tracker == "local":
        return None
    if repo := one_repo(settings):
        return repo
    for address in checkout.origin_addresses(git):
        if repo := github_repo(address, settings.api_url):
            return repo
    if settings.tracker is None and not git("remote"):
        return None
    kind = UsageError if settings.tracker else NoTracker
    raise kind("origin is not on GitHub; set MEMORY_BACKLOG_REPO to owner/name, or use --tracker local")


def _login(
    settings: Keys,
    account: Account,
    repo: str | None,
    sleep: Callable[[float], None],
    stack: ExitStack,
) -> Login | None:
    """Git may use the token. With the local tracker there need not be one."""
    if not repo or (settings.tracker == "local" and not (settings.token or settings.app_id)):
        return None
    client = stack.enter_context(closing(account.client(repo, settings, sleep)))
    return Login(clone_url(repo, settings.api_url, settings.git_url), client.token, client.access.is_new)
