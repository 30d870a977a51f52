"""Requests to GitHub through PyGithub: each has a deadline, reads are tried again, and writes are sent once."""

import json
import math
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

import requests
from github import Auth, Github, GithubException

from memory_backlog.errors import Failure
from memory_backlog.planning.tracker import Denied, RateLimited, Refused, TrackerError
from memory_backlog.retry import RetryPolicy
from memory_backlog.trackers.answers import Json, data_of, failure_of, retry_after, words_of
from memory_backlog.trackers.paging import PageSize

NEW_FOR = 15
"""For this many seconds after an App's token is made, some of GitHub's servers may not know it."""

T = TypeVar("T")
Purpose = Literal["token", "read", "write"]


@dataclass(slots=True)
class Access:
    """One token, or one installation of an App, with the state that all of its clients share."""

    auth: Auth.Auth
    permissions: Mapping[str, str] | None = None
    """Of an installation, such as `{"issues": "write"}`."""
    lifts_at: dict[Purpose, float] = field(default_factory=dict)
    """When GitHub will take requests again. It bans those who keep knocking."""
    _token: str = field(default="", repr=False)
    _made_at: float = float("-inf")

    def token(self) -> str:
        """An installation's token is renewed here, with a request, when it is about to expire."""
        token = self.auth.token
        if isinstance(self.auth, Auth.AppInstallationAuth) and token != self._token:
            self._token, self._made_at = token, time.monotonic()
        return token

    def is_new(self) -> bool:
        return time.monotonic() - self._made_at < NEW_FOR


class Client:
    def __init__(self, access: Access, api_url: str, retry_policy: RetryPolicy) -> None:
        # PyGithub's own retry sends a failed POST again, which duplicates issues, and its waits have no bound.
        self._requester = Github(
            auth=access.auth,
            base_url=api_url,
            timeout=math.ceil(retry_policy.timeout),
            retry=None,
            user_agent="memory-backlog",
            seconds_between_requests=None,
            seconds_between_writes=None,
        ).requester
        self.access = access
        self._api_url = api_url
        self._retry_policy = retry_policy

    def token(self) -> str:
        """For git. It has a rate limit of its own, so that a limit on reads cannot keep a tick from committing."""
        return self._retried(lambda: self._send("token", self.access.token))

    def get(self, path: str, **parameters: str | int) -> Any:
        return self._retried(lambda: self._send("read", lambda: self._request("GET", path, parameters)[1]))

    def query(self, query: str, **variables: object) -> Json:
        return self._retried(lambda: self._graphql(query, variables))

    def query_page(self, size: PageSize, query_for: Callable[[int], str], **variables: object) -> Json:
        """For a query whose weight grows with its number of items. Each further try asks for fewer."""
        return self._retried(lambda: size.attempt(lambda items: self._graphql(query_for(items), variables)))

    def write(self, method: str, path: str, payload: Json) -> Any:
        return self._send("write", lambda: self._request(method, path, payload=payload)[1])

    def close(self) -> None:
        self._requester.close()

    def _graphql(self, query: str, variables: Json) -> Json:
        def ask() -> Json:  # PyGithub's `graphql_query` would discard the data that comes beside an error
            payload = {"query": query, "variables": variables}
            headers, answer = self._request("POST", self._requester.graphql_url, payload=payload)
            return data_of(answer, headers)

        return self._send("read", ask)

    def _request(
        self, method: str, path: str, parameters: Json | None = None, payload: Json | None = None
    ) -> tuple[Json, Any]:
        self.access.token()  # so that a renewal is noticed
        headers, body = self._requester.requestJsonAndCheck(method, path, parameters, input=payload)
        self._obey(headers)
        return headers, body

    def _retried(self, read: Callable[[], T]) -> T:
        def wait_after(error: Failure, backoff: float) -> float | None:
            if isinstance(error, RateLimited):
                return max(error.seconds, backoff)
            return None if isinstance(error, Denied | Refused) else max(self._held_for("read"), backoff)

        return self._retry_policy.retry(read, wait_after)

    def _send(self, purpose: Purpose, request: Callable[[], T]) -> T:
        if seconds := self._held_for(purpose):
            raise RateLimited(seconds)
        try:
            return self._in_time(request, is_write=purpose == "write")
        except RateLimited as limit:
            self.access.lifts_at[purpose] = time.monotonic() + limit.seconds
            raise

    def _in_time(self, request: Callable[[], T], is_write: bool) -> T:
        """`requests` cannot end an answer that drips in, so a thread reads it, and is abandoned at the deadline."""
        answer: Future[T] = Future()

        def work() -> None:
            try:
                answer.set_result(request())
            except BaseException as error:
                answer.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        limit = 2 * math.ceil(self._retry_policy.timeout)  # one timeout to connect, and one to answer
        if not self._retry_policy.wait_for(lambda seconds: bool(wait([answer], seconds).done), limit, is_write):
            raise self._explained(requests.Timeout())
        try:
            return answer.result()
        except GithubException as error:
            raise self._refusal(error) from None
        # The last three are what PyGithub raises for a proxy's page or redirect.
        except (requests.RequestException, ValueError, RuntimeError, AttributeError) as error:
            raise self._explained(error) from None

    def _refusal(self, error: GithubException) -> TrackerError:
        said = words_of(error.data)
        if isinstance(self.access.auth, Auth.Token):  # a proxy may echo the request
            said = said.replace(self.access.token(), "[token]")
        failure = failure_of(error.status, error.headers or {}, said[:200])
        if isinstance(failure, RateLimited):
            return failure
        self._obey(error.headers or {})
        if error.status == 401 and self.access.is_new():
            return RateLimited(0, "GitHub has not accepted the App's new token yet (401); a later tick tries again")
        return failure

    def _explained(self, error: Exception) -> TrackerError:
        url = self._api_url
        if isinstance(error, requests.Timeout) or "Read timed out" in str(error):  # in a body it is a ConnectionError
            return TrackerError(f"{url} did not answer in time; try again, or raise timeout")
        if isinstance(error, requests.exceptions.SSLError) and "CERTIFICATE" in str(error).upper():
            return Denied(f"the certificate of {url} is not trusted; set REQUESTS_CA_BUNDLE")
        if isinstance(error, requests.exceptions.ChunkedEncodingError | json.JSONDecodeError):
            return TrackerError(f"the answer of {url} was cut off; a later tick tries again")
        if "Connection aborted" in str(error):
            return TrackerError(f"{url} cut off the connection with no answer; a later tick tries again")
        if isinstance(error, requests.RequestException):
            return TrackerError(f"cannot reach {url}; check the network and api_url")
        return TrackerError(f"{url} does not answer as GitHub's API does; check api_url")

    def _obey(self, headers: Mapping[str, Any]) -> None:
        """`Retry-After` holds whatever the status is, and for every request that follows."""
        if seconds := retry_after(headers):
            self.access.lifts_at["read"] = self.access.lifts_at["write"] = time.monotonic() + seconds

    def _held_for(self, purpose: Purpose) -> float:
        return max(0.0, self.access.lifts_at.get(purpose, 0) - time.monotonic())
