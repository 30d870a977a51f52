"""Who we are on GitHub: a token, the GitHub CLI's login, or an App."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path

from github import Auth

from memory_backlog.config.keys import Keys
from memory_backlog.config.settings import Settings
from memory_backlog.errors import UsageError
from memory_backlog.git.remote import web_host
from memory_backlog.planning.tracker import Denied, TrackerError
from memory_backlog.retry import RetryPolicy
from memory_backlog.trackers.answers import Json, Unavailable
from memory_backlog.trackers.client import Access, Client

PAGE = 100


@dataclass(frozen=True, slots=True)
class Reach:
    """The repositories that a run can cover."""

    names: list[str]
    refusals: dict[str, str]
    """Why an installation of the App could not be listed, by its owner."""


class Account:
    """One run's credentials. An App has a token, and rate limits, for each owner that installed it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._installations: dict[str, Access] = {}

    def client(self, repo: str, settings: Keys, sleep: Callable[[float], None] = time.sleep) -> Client:
        if not self._app:
            return _client(self._token, settings, sleep)
        owner = repo.partition("/")[0].lower()
        if owner not in self._installations:
            try:
                with closing(_client(Access(self._app), settings, sleep)) as app:
                    self._installations[owner] = _access(self._app, app.get(f"/repos/{repo}/installation"))
            except Unavailable as error:
                if error.status == 403:
                    raise
                raise Denied(f"the App is not installed on {repo}; install it there, or check repo") from None
        return _client(self._installations[owner], settings, sleep)

    def reach(self, sleep: Callable[[float], None] = time.sleep) -> Reach:
        """The repositories that the settings list, or else all that the App could file issues in."""
        if self._settings.repo:
            return Reach(list(dict.fromkeys(self._settings.repo)), {})
        if not self._app:
            raise UsageError("only a GitHub App can find its repositories; set MEMORY_BACKLOG_REPO to owner/name")
        with closing(_client(Access(self._app), self._settings, sleep)) as app:
            installations = [found for found in _pages(app, "/app/installations") if not found.get("suspended_at")]
        names, refusals = [], {}
        for installation in installations:
            try:
                names += self._repositories_of(_access(self._app, installation), sleep)
            except TrackerError as error:
                owner = (installation.get("account") or {}).get("login") or f"installation {installation['id']}"
                refusals[owner] = f"the App's repositories in {owner} cannot be listed: {error}"
        return Reach(sorted(names), refusals)

    def require_credentials(self) -> None:
        _ = self._app or self._token

    def _repositories_of(self, access: Access, sleep: Callable[[float], None]) -> list[str]:
        with closing(_client(access, self._settings, sleep)) as client:
            found = list(_pages(client, "/installation/repositories", "repositories"))
        self._installations |= {repo["full_name"].partition("/")[0].lower(): access for repo in found}
        return [repo["full_name"] for repo in found if repo.get("has_issues", True) and not repo.get("archived")]

    @cached_property
    def _app(self) -> Auth.AppAuth | None:
        app_id, key = self._settings.app_id, self._settings.app_private_key
        if not app_id and not key:
            return None
        if not app_id or not key:
            raise UsageError("a GitHub App needs both app_id and app_private_key")
        text = key.get_secret_value().strip().replace("\\n", "\n")
        try:
            app = Auth.AppAuth(app_id, text if "-----" in text else Path(text).expanduser().read_text())
            app.create_jwt()
        except Exception:  # each library on the way has errors of its own, and some quote the key
            raise UsageError("app_private_key must be the App's PEM key, or the path of a file that holds it") from None
        return app

    @cached_property
    def _token(self) -> Access:
        given = self._settings.token
        if token := given.get_secret_value() if given else _cli_token(web_host(self._settings.api_url)):
            return Access(Auth.Token(token))
        raise UsageError("no GitHub token; set GITHUB_TOKEN or run `gh auth login`")


def retry_policy_of(settings: Keys, sleep: Callable[[float], None]) -> RetryPolicy:
    return RetryPolicy(settings.timeout.total_seconds(), settings.max_wait.total_seconds(), sleep)


def _access(app: Auth.AppAuth, installation: Json) -> Access:
    return Access(app.get_installation_auth(installation["id"]), installation.get("permissions"))


def _client(access: Access, settings: Keys, sleep: Callable[[float], None] = time.sleep) -> Client:
    return Client(access, settings.api_url, retry_policy_of(settings, sleep))


def _pages(client: Client, path: str, key: str | None = None) -> Iterator[Json]:
    for page in count(1):
        answer = client.get(path, per_page=PAGE, page=page)
        items = answer[key] if key else answer
        yield from items
        if len(items) < PAGE:
            return


def _cli_token(host: str) -> str | None:
    """Asks for this host's token, so that github.com's is never sent to another."""
    command = ["gh", "auth", "token", "--hostname", host]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=15)
    except (OSError, subprocess.TimeoutExpired):
        return None
    words = done.stdout.split()
    return words[0] if done.returncode == 0 and len(words) == 1 else None
