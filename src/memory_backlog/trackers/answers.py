"""What GitHub's answers mean, with no I/O: each failure is sorted by what the caller may do about it."""

import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from memory_backlog.planning.tracker import Denied, RateLimited, Refused, TrackerError

Json = dict[str, Any]

HIDDEN: Json = {"__typename": "Hidden"}
"""Stands in a GraphQL answer for something that exists, but that the token may not see."""

_MAY_BE_HIDDEN = frozenset({"timelineItems", "closedByPullRequestsReferences"})
"""These lead into other repositories, where the token need have no access."""


class Unavailable(Denied):
    """403, 404 or 410: the thing that was asked for is gone, or is not for this token."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def retry_after(headers: Mapping[str, Any]) -> float | None:
    """The seconds that the `Retry-After` header asks for. It holds a number or a date."""
    if (value := str(headers.get("retry-after", ""))).isdecimal():
        return float(value)
    with suppress(ValueError):
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    return None


def failure_of(status: int, headers: Mapping[str, Any], said: str) -> TrackerError:
    is_spent = status == 403 and (headers.get("x-ratelimit-remaining") == "0" or "rate limit" in said.lower())
    # Only a 4xx says that nothing happened. After a 5xx a write may have landed, so it must not be sent again.
    if is_spent or status == 429 or (status < 500 and retry_after(headers) is not None):
        return _rate_limit(headers)
    if status == 401:
        return Denied("GitHub rejected the credentials (401); set a valid token, or check app_id and its key")
    if status == 403:
        advice = "give the token write access to this repository's issues, from this address"
        return Unavailable(f"GitHub refused (403 {said}); {advice}", status)
    if status in (404, 410):
        return Unavailable(f"GitHub answered {status} {said}; check repo, api_url and the token's access", status)
    if status == 422:
        return Refused(f"GitHub refused it (422 {said})")
    return TrackerError(f"GitHub failed ({status} {said}); a later tick tries again")


def words_of(body: object) -> str:
    """GitHub's own explanation in the body of a failed request."""
    answer = body if isinstance(body, dict) else {}
    errors = [error for error in answer.get("errors") or () if isinstance(error, dict)]
    details = [error.get("message") or f"{error.get('field', '')} {error.get('code', '')}".strip() for error in errors]
    return ": ".join(str(part) for part in [answer.get("message"), *details] if part)


def data_of(answer: Json, headers: Mapping[str, Any]) -> Json:
    """GraphQL's `data`. A single thing that does not exist is None there, and one that is out of sight is HIDDEN."""
    data = answer.get("data")
    for error in answer.get("errors") or ():
        kind, path = str(error.get("type")), error.get("path") or []
        is_forbidden, is_elsewhere = kind in ("FORBIDDEN", "INSUFFICIENT_SCOPES"), not _MAY_BE_HIDDEN.isdisjoint(path)
        if kind.startswith("RATE_LIMIT"):
            raise _rate_limit(headers)
        if (is_elsewhere and kind == "NOT_FOUND") or (is_forbidden and (is_elsewhere or _is_one_number(path))):
            _mark_hidden(data, path)
        elif is_forbidden:
            raise Denied(f"GitHub refused a read ({error.get('message')}); give the token access to issues")
        elif kind != "NOT_FOUND":
            raise TrackerError(f"GitHub could not answer a query ({error.get('message')}); try again later")
    if not isinstance(data, dict):
        raise ValueError("no data")
    return data


def _is_one_number(path: list[Any]) -> bool:
    """Whether the path ends at an issue or pull request that was asked for by number, under an alias like `n42`."""
    return len(path) == 2 and path[1].removeprefix("n").isdecimal()


def _mark_hidden(data: Any, path: list[Any]) -> None:
    """GraphQL puts its null at the error's path, or at the nearest place above that may be null."""
    with suppress(LookupError, TypeError):
        node = data["repository"]
        for step in path[1:]:
            if node[step] is None:
                node[step] = HIDDEN
                return
            node = node[step]


def _rate_limit(headers: Mapping[str, Any]) -> RateLimited:
    """As GitHub asks: wait for `Retry-After`, else until the reset time, else a minute."""
    if (seconds := retry_after(headers)) is not None:
        return RateLimited(seconds)
    if headers.get("x-ratelimit-remaining") == "0" and str(headers.get("x-ratelimit-reset")).isdecimal():
        return RateLimited(max(1.0, float(headers["x-ratelimit-reset"]) - time.time()))
    return RateLimited(60.0)
