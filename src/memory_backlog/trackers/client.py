"""Requests to GitHub through PyGithub, with failures sorted by what the caller may do about them."""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import requests
from github import Auth, Github, GithubException

from memory_backlog.planning.tracker import Denied, RateLimited, Refused, TrackerError

READ_ATTEMPTS = 5
FIRST_BACKOFF = 0.5

Json = dict[str, Any]
T = TypeVar("T")


class Missing(Denied):
    """404 or 410."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


@dataclass(slots=True)
class Limits:
    """When each rate limit lifts. One token's clients share this: GitHub bans those who keep knocking."""

    lifts_at: dict[str, float] = field(default_factory=dict)


class Client:
    def __init__(
        self,
        auth: Auth.Auth,
        api_url: str,
        timeout: float,
        max_wait: float,
        sleep: Callable[[float], None] = time.sleep,
        limits: Limits | None = None,
    ) -> None:
        # PyGithub's own retry sends a failed POST again, which duplicates issues, and its waits have no bound.
        self._requester = Github(
            auth=auth,
            base_url=api_url,
            timeout=math.ceil(timeout),
            retry=None,
            user_agent="memory-backlog",
            seconds_between_requests=None,
            seconds_between_writes=None,
        ).requester
        self._auth = auth
        self._api_url = api_url
        self._max_wait = max_wait
        self._sleep = sleep
        self._limits = limits or Limits()

    def token(self) -> str:
        """An App's token is renewed here when it is about to expire. No limit on reads may keep git from committing."""
        return self._retried(lambda: self._guarded("token", lambda: self._auth.token))

    def get(self, path: str, **parameters: str | int) -> Any:
        return self._retried(lambda: self._guarded("read", lambda: self._request("GET", path, parameters, None)))

    def query(self, query: str, **variables: object) -> Json:
        """Returns GraphQL's `data`, where a single thing that is missing or out of sight is None."""
        return self._retried(lambda: self._guarded("read", lambda: self._graphql(query, variables)))

    def write(self, method: str, path: str, payload: Json) -> Any:
        return self._guarded("write", lambda: self._request(method, path, None, payload))

    def close(self) -> None:
        self._requester.close()

    def _request(self, method: str, path: str, parameters: Json | None, payload: Json | None) -> Any:
        return self._requester.requestJsonAndCheck(method, path, parameters, input=payload)[1]

    def _graphql(self, query: str, variables: Json) -> Json:
        # `graphql_query` would discard the data that comes beside an error.
        payload = {"query": query, "variables": variables}
        headers, answer = self._requester.requestJsonAndCheck("POST", self._requester.graphql_url, input=payload)
        for error in answer.get("errors") or ():
            kind, path = str(error.get("type")), error.get("path") or [""]
            if kind.startswith("RATE_LIMIT"):
                raise RateLimited(_seconds_to_wait(headers))
            if kind == "NOT_FOUND" or (
                kind in ("FORBIDDEN", "INSUFFICIENT_SCOPES") and path[-1] in ("closer", "source")
            ):
                continue
            if kind in ("FORBIDDEN", "INSUFFICIENT_SCOPES"):
                raise Denied(f"GitHub refused a read ({error.get('message')}); give the token access to issues")
            raise TrackerError(f"GitHub could not answer a query ({error.get('message')}); try again later")
        if not isinstance(data := answer.get("data"), dict):
            raise ValueError("no data")
        data["hidden"] = [error["path"] for error in answer.get("errors") or () if "closer" in error.get("path", ())]
        return data

    def _guarded(self, kind: str, send: Callable[[], T]) -> T:
        if (seconds := self._limits.lifts_at.get(kind, 0) - time.monotonic()) > self._max_wait:
            raise RateLimited(seconds)
        try:
            try:
                return send()
            except GithubException as error:
                raise self._sorted(error) from None
        except RateLimited as limit:
            self._limits.lifts_at[kind] = time.monotonic() + limit.seconds
            raise
        except requests.Timeout:
            raise TrackerError(f"{self._api_url} did not answer in time; try again, or raise timeout") from None
        except requests.exceptions.SSLError:
            raise Denied(f"the certificate of {self._api_url} is not trusted; set REQUESTS_CA_BUNDLE") from None
        except requests.RequestException:
            raise TrackerError(f"cannot reach {self._api_url}; check the network and api_url") from None
        except (ValueError, RuntimeError, AttributeError):  # what PyGithub raises for a proxy's page or redirect
            raise TrackerError(f"{self._api_url} does not answer as GitHub's API does; check api_url") from None

    def _retried(self, read: Callable[[], T]) -> T:
        waited = 0.0
        for attempt in range(READ_ATTEMPTS - 1):
            try:
                return read()
            except (Denied, Refused):
                raise
            except TrackerError as error:
                wait = error.seconds if isinstance(error, RateLimited) else FIRST_BACKOFF * 2**attempt
                if (waited := waited + wait) > self._max_wait:
                    raise
            self._sleep(wait)
        return read()

    def _sorted(self, error: GithubException) -> TrackerError:
        status, headers = error.status, error.headers or {}
        said = self._said(error.data)
        is_limit = (
            "retry-after" in headers or headers.get("x-ratelimit-remaining") == "0" or "rate limit" in said.lower()
        )
        if status == 429 or (status == 403 and is_limit):
            return RateLimited(_seconds_to_wait(headers))
        if status == 401:
            return Denied("GitHub rejected the credentials (401); set a valid token, or check app_id and its key")
        if status == 403:
            return Denied(f"GitHub refused (403 {said}); give the token write access to this repository's issues")
        if status in (404, 410):
            return Missing(f"GitHub answered {status} {said}; check repo, api_url and the token's access", status)
        if status == 422:
            return Refused(f"GitHub refused it (422 {said})")
        return TrackerError(f"GitHub failed ({status} {said}); a later tick tries again")

    def _said(self, data: object) -> str:
        """GitHub's own words, short and with no token, even if a proxy echoes the request."""
        answer = data if isinstance(data, dict) else {}
        errors = [error for error in answer.get("errors") or () if isinstance(error, dict)]
        details = [
            error.get("message") or f"{error.get('field', '')} {error.get('code', '')}".strip() for error in errors
        ]
        said = ": ".join(str(part) for part in [answer.get("message"), *details] if part)
        return (said.replace(self._auth.token, "[token]") if isinstance(self._auth, Auth.Token) else said)[:200]


def _seconds_to_wait(headers: Mapping[str, Any]) -> float:
    """As GitHub asks: `Retry-After`, else the reset time, else a minute."""
    if str(headers.get("retry-after")).isdecimal():
        return float(headers["retry-after"])
    if headers.get("x-ratelimit-remaining") == "0" and str(headers.get("x-ratelimit-reset")).isdecimal():
        return max(1.0, float(headers["x-ratelimit-reset"]) - time.time())
    return 60.0
