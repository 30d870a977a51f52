"""GitHub as a Tracker and a Host: GraphQL to read, REST to write."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import datetime
from functools import cached_property
from typing import TypeVar
from urllib.parse import quote

from memory_backlog.logs import log
from memory_backlog.mirror.entry import IssueId
from memory_backlog.planning import markers
from memory_backlog.planning.issue import Fate, Issue, Labels, NewIssue, Reason, Thread
from memory_backlog.planning.tracker import Denied, Refused, Site, TrackerError
from memory_backlog.trackers import queries
from memory_backlog.trackers.answers import HIDDEN, Json, Unavailable
from memory_backlog.trackers.client import Client
from memory_backlog.trackers.nodes import mentioning_pulls, nodes_of, read_issue
from memory_backlog.trackers.paging import PageSize

MAX_NUMBER = 2**31 - 1

T = TypeVar("T")


class GitHubTracker:
    def __init__(self, client: Client, repo: str, labels: Labels) -> None:
        self._client = client
        self._repo = repo
        self._labels = labels
        self._unread = {"pauses", "page"}
        """The opening request brings these along, so that a quiet tick makes no other. Each serves once."""
        self._page_size = PageSize()
        self._can_read_mentions = True

    def site(self) -> Site:
        return self._site

    def pauses(self) -> list[IssueId]:
        answer = self._brought_along("pauses") or self._query(queries.PAUSES)
        return [node["number"] for node in _nodes(answer, "pauses")]

    def labelled(self) -> list[Issue]:
        answer = self._brought_along("page") or self._page(queries.next_page)
        issues = self._read_page(answer)
        while (page := answer["repository"]["page"]["pageInfo"])["hasNextPage"]:
            answer = self._page(queries.next_page, after=page["endCursor"])
            issues += self._read_page(answer)
        return issues

    def newest(self) -> list[IssueId]:
        return [node["number"] for node in _nodes(self._query(queries.NEWEST, labels=self._listed), "newest")]

    def authored(self) -> list[IssueId]:
        # GraphQL's `createdBy` finds nothing for an App on some enterprise hosts.
        login = self._opening["viewer"]["login"]
        newest = self._client.get(self._path("issues"), creator=login, state="all", per_page=100)
        return [
            item["number"] for item in newest if "pull_request" not in item and markers.has_marker(item["body"] or "")
        ]

    def look_up(self, ids: Collection[IssueId], *, open_only: bool = False) -> list[Issue]:
        if open_only:  # a number past the newest issue's is made up, and asking would cost requests every day
            ids = [number for number in _numbers(ids) if number <= self._newest_issue]
        return [
            self._read_issue(node)
            for number, node in self._each(queries.look_up, ids)
            if node.get("number") == number and node["repository"]["nameWithOwner"] == self._site.name
        ]

    def fate(self, issue: IssueId) -> Fate:
        if not isinstance(issue, int) or not _numbers([issue]):
            return Fate.UNKNOWN
        try:
            found = self._client.get(self._path("issues", issue))  # PyGithub follows a transfer's redirect
        except Unavailable as error:
            if error.status == 410:
                return Fate.DELETED
            # GitHub gives out numbers in order, so an earlier one exists, in a place that the token may not see.
            return Fate.TRANSFERRED if issue < self._newest_issue or issue < self._newest_number else Fate.UNKNOWN
        if not found["repository_url"].lower().endswith(f"/{self._site.name}".lower()):
            return Fate.TRANSFERRED
        if "pull_request" not in found and found["number"] == issue:
            raise TrackerError(f"GitHub's answers disagree on whether #{issue} exists; a later tick tries again")
        return Fate.UNKNOWN

    def mentions(self, ids: Collection[IssueId]) -> dict[IssueId, list[str]]:
        found: dict[IssueId, list[str]] = {}
        try:
            for number, node in self._each(queries.mentions, ids if self._can_read_mentions else ()):
                found[number] = mentioning_pulls(node, self._site.name)
        except TrackerError as error:
            self._can_read_mentions = False  # or each filing would wait for the same retries
            log("note", "warning", repo=self._repo, reason=f"pull requests that mention issues are left out: {error}")
        return found

    def thread(self, issue: IssueId) -> Thread:
        node = self._query(queries.THREAD, number=issue)["repository"]["issue"]
        if not node:
            raise Refused(f"#{issue} was deleted or transferred a moment ago")
        comments = tuple(comment["body"] for comment in nodes_of(node["comments"]))
        return Thread(node["body"] or "", node["state"] == "OPEN", bool(node["timelineItems"]["nodes"]), comments)

    def missing_labels(self, names: Collection[str]) -> list[str]:
        def exists(name: str) -> bool:
            try:
                return bool(self._client.get(self._path("labels", name)))
            except Unavailable:
                return False

        return [name for name in names if not exists(name)]

    def create_label(self, name: str, colour: str, description: str) -> None:
        self._client.write("POST", self._path("labels"), {"name": name, "color": colour, "description": description})

    def create(self, new: NewIssue) -> Issue:
        payload: Json = {"title": new.title, "body": new.body, "labels": list(new.labels)}
        if new.assignees:
            payload["assignees"] = list(new.assignees)
        made = self._written("POST", self._path("issues"), payload, proof="number")
        labels = frozenset(label["name"].lower() for label in made["labels"])
        return Issue(
            id=made["number"],
            url=made["html_url"],
            created_at=datetime.fromisoformat(made["created_at"]),
            marks=markers.recognise(made["number"], new.title, new.body, labels, True, self._labels),
            labels=labels,
        )

    def comment(self, issue: IssueId, text: str) -> None:
        self._written("POST", self._path("issues", issue, "comments"), {"body": text}, proof="id")

    def update(self, issue: IssueId, body: str, close_as: Reason | None = None) -> None:
        closing = {"state": "closed", "state_reason": close_as.value} if close_as else {}
        self._written("PATCH", self._path("issues", issue), {"body": body, **closing}, proof="number")

    def remove_label(self, issue: IssueId, name: str) -> None:
        labels = [label["name"] for label in self._client.get(self._path("issues", issue))["labels"]]
        kept = [label for label in labels if label.lower() != name.lower()]
        self._written("PATCH", self._path("issues", issue), {"labels": kept}, proof="number")

    def merged(self, numbers: Collection[int]) -> dict[int, bool | None]:
        found = dict(self._each(queries.pulls, numbers))
        if HIDDEN in found.values():
            raise Denied("GitHub refused to show a pull request; give the token read access to pull requests")
        return {number: node.get("merged") for number, node in found.items()}

    def commits_on(self, branch: str, shas: Collection[str]) -> set[str]:
        return {
            sha
            for sha, found in self._batched(queries.comparisons, sorted(set(shas)), branch=f"refs/heads/{branch}")
            if ((found["ref"] or {}).get(f"c{sha}") or {}).get("status") in ("BEHIND", "IDENTICAL")
        }

    def may_label(self) -> bool | None:
        if (granted := self._client.access.permissions) is not None:
            return granted.get("issues") == "write"
        permissions = self._client.get(self._path()).get("permissions") or {}
        return bool(permissions.get("push") or permissions.get("triage")) if permissions.get("pull") else None

    def is_protected(self, branch: str) -> bool:
        try:
            return bool(self._client.get(self._path("branches", branch))["protected"])
        except Denied:
            return False

    @property
    def _listed(self) -> list[str]:
        return [self._labels.backlog, self._labels.stuck]

    @cached_property
    def _opening(self) -> Json:
        return self._page(queries.opening)

    @cached_property
    def _newest_issue(self) -> int:
        return max((node["number"] for node in _nodes(self._opening, "newest")), default=0)

    @cached_property
    def _newest_number(self) -> int:
        """Pull requests take their numbers from the same series, and REST lists them with the issues."""
        return max((item["number"] for item in self._client.get(self._path("issues"), state="all")), default=0)

    @cached_property
    def _site(self) -> Site:
        found = self._opening["repository"]
        name = found["nameWithOwner"]
        if not found["hasIssuesEnabled"]:
            raise Denied(f"issues are disabled in {name}; switch them on in its settings, under Features")
        if found["isArchived"]:
            raise Denied(f"{name} is archived; unarchive it, or take it out of repo")
        return Site(name, (found["defaultBranchRef"] or {}).get("name"), found["url"])

    def _brought_along(self, part: str) -> Json | None:
        if part not in self._unread:
            return None
        answer = self._opening
        self._unread.remove(part)
        return answer

    def _query(self, query: str, **variables: object) -> Json:
        return self._found(self._client.query(query, **self._address, **variables))

    def _page(self, query: Callable[[int], str], after: str | None = None) -> Json:
        variables = {**self._address, "labels": self._listed, "after": after}
        return self._found(self._client.query_page(self._page_size, query, **variables))

    def _batched(
        self, query: Callable[[Sequence[T]], str], items: Sequence[T], **variables: object
    ) -> Iterator[tuple[T, Json]]:
        """Asks about many items a request, and yields each with the repository's part of the answer."""
        size, left = PageSize(), list(items)
        while left:
            answer = self._client.query_page(size, lambda count: query(left[:count]), **self._address, **variables)
            yield from ((item, self._found(answer)["repository"]) for item in left[: size.items])
            del left[: size.items]

    def _each(self, query: Callable[[Sequence[int]], str], ids: Iterable[IssueId]) -> Iterator[tuple[int, Json]]:
        """Yields each number that exists, with its node."""
        return (
            (number, node) for number, found in self._batched(query, _numbers(ids)) if (node := found.get(f"n{number}"))
        )

    @property
    def _address(self) -> Json:
        return dict(zip(("owner", "name"), self._repo.split("/"), strict=True))

    def _found(self, answer: Json) -> Json:
        if not answer.get("repository"):
            raise Denied(f"the repository {self._repo} was not found; check repo, and that the token may see it")
        return answer

    def _read_page(self, answer: Json) -> list[Issue]:
        return [self._read_issue(node) for node in _nodes(answer, "page")]

    def _read_issue(self, node: Json) -> Issue:
        return read_issue(node, self._site.name, self._site.url or "", self._labels)

    def _path(self, *parts: str | int) -> str:
        """Under the current name: a write to a former one is redirected, and PyGithub takes that for success."""
        return "/".join([f"/repos/{self._site.name}", *(quote(str(part), safe="") for part in parts)])

    def _written(self, method: str, path: str, payload: Json, proof: str) -> Json:
        answer = self._client.write(method, path, payload)
        if not isinstance(answer, dict) or not isinstance(answer.get(proof), int):
            raise TrackerError("GitHub did not confirm a write (was the repository renamed?); a later tick goes on")
        return answer


def _nodes(answer: Json, part: str) -> list[Json]:
    nodes: list[Json] | None = (answer["repository"][part] or {}).get("nodes")
    if nodes is None or not all(nodes) or HIDDEN in nodes:
        raise TrackerError("GitHub left issues out of its answer; a later tick tries again")
    return nodes


def _numbers(ids: Iterable[IssueId]) -> list[int]:
    return sorted({number for number in ids if isinstance(number, int) and 0 < number <= MAX_NUMBER})
