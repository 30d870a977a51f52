"""Who we are on GitHub: a token, the GitHub CLI's login, or an App."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cached_property
from itertools import count
from pathlib import Path

from github import Auth

from memory_backlog.config.keys import Keys
from memory_backlog.config.settings import Settings
from memory_backlog.errors import UsageError
from memory_backlog.git.remote import web_host
from memory_backlog.planning.tracker import Denied
from memory_backlog.trackers.client import Client, Json, Limits, Missing

PAGE = 100


class Account:
    """One run's credentials. An App has a token, and rate limits, for each owner that installed it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._installations: dict[str, Auth.Auth] = {}
        self._limits: dict[str, Limits] = {}

    def client(self, repo: str, settings: Keys, sleep: Callable[[float], None] = time.sleep) -> Client:
        if not self._app:
            return _client(self._token, settings, sleep, self._limits.setdefault("", Limits()))
        owner = repo.partition("/")[0].lower()
        if owner not in self._installations:
            try:
                with closing(_client(self._app, settings, sleep)) as app:
                    installation = app.get(f"/repos/{repo}/installation")
            except Missing:
                raise Denied(f"the App is not installed on {repo}; install it there, or check repo") from None
            self._installations[owner] = self._app.get_installation_auth(installation["id"])
        return _client(self._installations[owner], settings, sleep, self._limits.setdefault(owner, Limits()))

    def repositories(self) -> list[str]:
        """Those that the settings list, or else all that the App is installed on and could file issues in."""
        if self._settings.repo:
            return list(dict.fromkeys(self._settings.repo))
        if not self._app:
            raise UsageError("no repository is named; set MEMORY_BACKLOG_REPO to owner/name")
        names = []
        with closing(_client(self._app, self._settings)) as app:
            installations = [found for found in _pages(app, "/app/installations") if not found.get("suspended_at")]
        for installation in installations:
            auth = self._app.get_installation_auth(installation["id"])
            with closing(_client(auth, self._settings)) as client:
                for repo in _pages(client, "/installation/repositories", "repositories"):
                    self._installations[repo["full_name"].partition("/")[0].lower()] = auth
                    if repo.get("has_issues", True) and not repo.get("archived"):
                        names.append(repo["full_name"])
        return sorted(names)

    def require_credentials(self) -> None:
        _ = self._app or self._token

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
    def _token(self) -> Auth.Token:
        given = self._settings.token
        if token := given.get_secret_value() if given else _cli_token(web_host(self._settings.api_url)):
            return Auth.Token(token)
        raise UsageError("no GitHub token; set GITHUB_TOKEN or run `gh auth login`")


def _client(
    auth: Auth.Auth, settings: Keys, sleep: Callable[[float], None] = time.sleep, limits: Limits | None = None
) -> Client:
    timeout, max_wait = settings.timeout.total_seconds(), settings.max_wait.total_seconds()
    return Client(auth, settings.api_url, timeout, max_wait, sleep, limits)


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
