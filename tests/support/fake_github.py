"""The one fake GitHub: repositories with issues, the calls that the product makes, and injected faults.

`answer` is a function from a request to a reply. `transports` serves it through `responses` or on a socket.
GraphQL is answered by the operation's name, so this checks our reading of answers and not the queries' syntax.
"""

import re
import secrets
import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import islice
from urllib.parse import parse_qsl, unquote, urlsplit

REPO = "acme/widgets"
BOT = "tidy[bot]"
PAUSE = "hydraflow-memory-backlog-pause"
NOT_FOUND = 404, {"message": "Not Found"}


@dataclass
class Ticket:
    """An issue or a pull request."""

    number: int
    title: str
    body: str
    labels: list
    author: str
    created: datetime
    events: list = field(default_factory=list)  # (time, reason or "reopened", actor, closer)
    comments: list = field(default_factory=list)
    mentions: list = field(default_factory=list)
    linked: list = field(default_factory=list)  # the pull requests that are linked to close it
    home: str | None = None  # of a pull request in another repository
    assignees: list = field(default_factory=list)
    merged: bool | None = None  # None for an issue
    gone: str | None = None  # "deleted", "transferred" or "out of sight"

    @property
    def is_issue(self):
        return self.merged is None and not self.gone

    @property
    def is_open(self):
        return not self.events or self.events[-1][1] == "reopened"

    @property
    def reason(self):
        return self.events[-1][1] if self.events else None


class Repo:
    def __init__(self, github, name):
        self.github, self.name = github, name
        self.tickets = {}
        self.labels = set()
        self.commits = {}  # how each SHA compares with main
        self.has_issues = self.may_label = True
        self.is_archived = self.is_protected = False

    def add(self, title="Something else", body="", labels=(), author="maintainer", merged=None):
        number = len(self.tickets) + 1
        self.tickets[number] = Ticket(number, title, body, list(labels), author, self.github.now(), merged=merged)
        return self.tickets[number]

    def pull(self, merged=True, home=None):
        """One that is merged was merged when it was created."""
        ticket = self.add("A pull request", merged=merged)
        ticket.home = home
        return ticket

    def close(self, ticket, reason="completed", by="maintainer", closer=None):
        """`closer` is a pull request, a commit's SHA, `owner/fork@SHA`, or "hidden"."""
        ticket.events.append((self.github.now(), reason, by, closer))

    def reopen(self, ticket):
        ticket.events.append((self.github.now(), "reopened", "maintainer", None))

    def pass_time(self, hours=48):
        back = timedelta(hours=hours)
        for ticket in self.tickets.values():
            ticket.created -= back
            ticket.events = [(time - back, *rest) for time, *rest in ticket.events]

    @property
    def issues(self):
        return [ticket for ticket in self.tickets.values() if ticket.is_issue]

    def filed(self, slug=None):
        mine = [issue for issue in self.issues if issue.author == self.github.login]
        return [issue for issue in mine if slug is None or f" slug={slug} " in issue.body.partition("\n")[0]]


@dataclass
class Fault:
    pattern: str
    status: int | str | None = None  # "drop" closes the connection
    lands: bool = False
    after: int = 0
    times: int = 1
    headers: dict = field(default_factory=dict)
    body: object = None
    then: object = None


class FakeGitHub:
    def __init__(self):
        self.url = None
        self.token = secrets.token_hex(10)
        self.login = BOT
        self.repos = {}
        self.former_names = {}
        self.calls = []  # "POST /repos/acme/widgets/issues", or "query Opening"
        self.faults = []
        self.token_lifetime = timedelta(hours=1)
        self.app_tokens = []
        self.installations = [{"id": 7, "account": {"login": "acme"}, "permissions": {"issues": "write"}}]
        self.heaviest_query = 100  # in issues or commits. A query for more is answered with 502.
        self._clock = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=1)
        self._lock = threading.RLock()
        self.repo = self.add_repo(REPO)

    def add_repo(self, name):
        return self.repos.setdefault(name, Repo(self, name))

    def rename(self, repo, name):
        self.former_names[repo.name] = name
        self.repos[name] = self.repos.pop(repo.name)
        repo.name = name

    def now(self):
        self._clock += timedelta(seconds=1)
        return self._clock

    def fail(self, pattern, status=None, **how):
        """Answers calls that match with `status`. With `lands` the call takes effect first, and `then` runs last."""
        self.faults.append(Fault(pattern, status, **how))

    @property
    def writes(self):
        return [call for call in self.calls if call.startswith(("POST /repos", "PATCH"))]

    def answer(self, method, target, authorization, payload):
        url = urlsplit(target)
        path = url.path.removeprefix("/api/v3")
        is_query = path in ("/graphql", "/api/graphql")
        call = re.match(r"query \w+", payload["query"])[0] if is_query else f"{method} {path}"
        with self._lock:
            self.calls.append(call)
            if not self._admits(authorization, path):
                return 401, {"message": "Bad credentials"}, {}
            if is_query and weight(payload["query"]) > self.heaviest_query:
                return 502, {"message": "We could not respond to your request in time"}, {}
            fault = self._fault(call)
            if not fault or fault.lands or not fault.status:
                query = dict(parse_qsl(url.query))
                reply = (200, graphql(self, payload)) if is_query else self._rest(method, path, query, payload)
        if fault and fault.then:
            fault.then()
        if fault and fault.status:
            return fault.status, fault.body or {"message": "Trouble"}, fault.headers
        return (*reply, {})[:3]

    def _admits(self, authorization, path):
        if path.startswith("/app/") or path.endswith("/installation"):
            return authorization.startswith("Bearer ey")
        return authorization.partition(" ")[2] in (self.token, *self.app_tokens)

    def _fault(self, call):
        for fault in self.faults:
            if fault.times and re.search(fault.pattern, call):
                fault.after -= 1
                if fault.after < 0:
                    fault.times -= 1
                    return fault
        return None

    def _rest(self, method, path, query, payload):
        match method, [unquote(part) for part in path.split("/")[1:]]:
            case "GET", ["app", "installations"]:
                return 200, self.installations
            case "POST", ["app", "installations", "7", "access_tokens"]:
                self.app_tokens.append(secrets.token_hex(10))
                return 201, {"token": self.app_tokens[-1], "expires_at": stamp(datetime.now(UTC) + self.token_lifetime)}
            case "GET", ["installation", "repositories"]:
                start = (int(query["page"]) - 1) * 100
                repos = list(self.repos.values())[start : start + 100]
                return 200, {"repositories": [{"full_name": r.name, "archived": r.is_archived} for r in repos]}
            case "GET", ["repos", "other", "place", "issues", "1"]:
                return 200, {"number": 1, "repository_url": f"{self.url}/repos/other/place"}
            case _, ["repos", owner, name, *_] if f"{owner}/{name}" in self.former_names:
                return 307, {"message": "Moved Permanently", "url": f"{self.url}/repositories/1"}
            case _, ["repos", owner, name, *rest] if f"{owner}/{name}" in self.repos:
                return self._in_repo(self.repos[f"{owner}/{name}"], method, rest, query, payload)
        return NOT_FOUND

    def _in_repo(self, repo, method, parts, query, payload):
        match method, parts:
            case "GET", []:
                return 200, {"permissions": {"pull": True, "push": repo.may_label}}
            case "GET", ["installation"]:
                return 200, self.installations[-1]
            case "GET", ["branches", _]:
                return 200, {"protected": repo.is_protected}
            case "GET", ["labels", name] if name in repo.labels:
                return 200, {"name": name}
            case "POST", ["labels"] if repo.may_label:
                repo.labels.add(payload["name"])
                return 201, payload
            case "GET", ["issues"]:
                mine = [
                    ticket for ticket in repo.tickets.values() if ticket.author == query.get("creator", ticket.author)
                ]
                return 200, [self._json(repo, ticket) for ticket in mine[::-1][:100] if not ticket.gone]
            case "POST", ["issues"]:
                if (
                    len(payload["title"]) > 256
                    or len(payload["body"]) > 65536
                    or "ghost" in payload.get("assignees", ())
                ):
                    return 422, {"message": "Validation Failed", "errors": [{"field": "x", "code": "invalid"}]}
                ticket = repo.add(payload["title"], payload["body"], payload["labels"] * repo.may_label, self.login)
                ticket.assignees = payload.get("assignees", [])
                return 201, self._json(repo, ticket)
            case _, ["issues", number, *rest] if int(number) in repo.tickets:
                return self._on_ticket(repo, repo.tickets[int(number)], method, rest, payload)
        return NOT_FOUND

    def _on_ticket(self, repo, ticket, method, rest, payload):
        if ticket.gone == "deleted":
            return 410, {"message": "This issue was deleted"}
        if ticket.gone == "out of sight":
            return NOT_FOUND
        if ticket.gone == "transferred":
            return 301, {}, {"Location": f"{self.url}/repos/other/place/issues/1"}
        if rest == ["comments"]:
            ticket.comments.append(payload["body"])
            return 201, {"id": len(ticket.comments)}
        if method == "PATCH":
            ticket.body, ticket.labels = payload.get("body", ticket.body), payload.get("labels", ticket.labels)
            if payload.get("state") == "closed":
                repo.close(ticket, payload["state_reason"], self.login)
        return 200, self._json(repo, ticket)

    def _json(self, repo, ticket):
        return {
            "number": ticket.number,
            "body": ticket.body or None,
            "labels": [{"name": name} for name in ticket.labels],
            "created_at": stamp(ticket.created),
            "html_url": f"https://github.test/{repo.name}/issues/{ticket.number}",
            "repository_url": f"{self.url}/repos/{repo.name}",
            **({} if ticket.merged is None else {"pull_request": {}}),
        }


def stamp(time):
    return time.isoformat(timespec="seconds").replace("+00:00", "Z")


def weight(query):
    page = re.search(r"page: issues\(first: (\d+)", query)
    return int(page[1]) if page else len(re.findall(r": (issueOrPullRequest|compare)\(", query))


def graphql(github, payload):
    query, variables = payload["query"], payload["variables"]
    name = f"{variables['owner']}/{variables['name']}"
    if not (repo := github.repos.get(github.former_names.get(name, name))):
        return {"data": {"repository": None}, "errors": [{"type": "NOT_FOUND", "path": ["repository"]}]}
    found, errors = {}, []

    def node(ticket, *path):
        for at, (*_, closer) in enumerate(ticket.events[-20:]):
            if closer == "hidden":
                errors.append(
                    {"type": "FORBIDDEN", "path": ["repository", *path, "timelineItems", "nodes", at, "closer"]}
                )
        return _node(repo, ticket, mentions="CROSS_REFERENCED" in query)

    if query.startswith("query Opening"):
        found |= {"nameWithOwner": repo.name, "url": f"https://github.test/{repo.name}", "isArchived": repo.is_archived}
        found |= {"hasIssuesEnabled": repo.has_issues, "defaultBranchRef": {"name": "main"}}
        found["newest"] = {"nodes": [{"number": issue.number} for issue in repo.issues[-1:]]}
    if query.startswith("query Newest"):
        listed = [issue for issue in repo.issues if not set(variables["labels"]).isdisjoint(issue.labels)]
        found["newest"] = {"nodes": [{"number": issue.number} for issue in listed[:-21:-1]]}
    if "pauses:" in query:
        found["pauses"] = {"nodes": [node(issue) for issue in repo.issues if issue.is_open and PAUSE in issue.labels]}
    if "page:" in query:
        labels, after = set(variables["labels"]), int(variables.get("after") or 0)
        later = (repo.tickets[number] for number in range(after + 1, len(repo.tickets) + 1))
        size = weight(query)
        listed = list(islice((t for t in later if t.is_issue and not labels.isdisjoint(t.labels)), size + 1))
        info = {"hasNextPage": len(listed) > size, "endCursor": str(listed[:size][-1].number) if listed else None}
        nodes = [node(issue, "page", "nodes", at) for at, issue in enumerate(listed[:size])]
        found["page"] = {"nodes": nodes, "pageInfo": info}
    for alias in re.findall(r"(n\d+): issueOrPullRequest", query):
        ticket = repo.tickets.get(int(alias[1:]))
        found[alias] = node(ticket, alias) if ticket and not ticket.gone else None
        errors += [] if found[alias] else [{"type": "NOT_FOUND", "path": ["repository", alias]}]
    if query.startswith("query Comparisons"):
        shas = re.findall(r'compare\(headRef: "(\w+)"', query)
        found["ref"] = {
            f"c{sha}": {"status": repo.commits[sha].upper()} if sha in repo.commits else None for sha in shas
        }
        errors += [
            {"type": "NOT_FOUND", "path": ["repository", "ref", f"c{sha}"]} for sha in set(shas) - {*repo.commits}
        ]
    if query.startswith("query Thread"):
        ticket = repo.tickets[variables["number"]]
        reopenings = {"nodes": [{} for event in ticket.events if event[1] == "reopened"]}
        comments = {"nodes": [{"body": body} for body in ticket.comments]}
        found["issue"] = None if ticket.gone else node(ticket) | {"timelineItems": reopenings, "comments": comments}
    return {"data": {"viewer": {"login": github.login}, "repository": found}} | ({"errors": errors} if errors else {})


def _node(repo, ticket, mentions=False):
    home = {"repository": {"nameWithOwner": repo.name}}
    if ticket.merged is not None:
        return {"__typename": "PullRequest", "merged": ticket.merged}

    def pull(ticket):
        merge = {"merged": ticket.merged, "mergedAt": stamp(ticket.created) if ticket.merged else None}
        return {"number": ticket.number, **merge, "repository": {"nameWithOwner": ticket.home or repo.name}}

    def commit(reference):
        fork, _, sha = reference.rpartition("@")
        return {"oid": sha, "repository": {"nameWithOwner": fork or repo.name}}

    def event(time, reason, by, closer):
        if reason == "reopened":
            return {"__typename": "ReopenedEvent", "createdAt": stamp(time)}
        actor = {"__typename": "Bot" if by.endswith("[bot]") else "User", "login": by.removesuffix("[bot]")}
        closer = pull(closer) if isinstance(closer, Ticket) else None if closer in (None, "hidden") else commit(closer)
        return {
            "__typename": "ClosedEvent",
            "createdAt": stamp(time),
            "stateReason": reason.upper(),
            "actor": actor,
            "closer": closer,
        }

    timeline = (
        [{"source": pull(pr)} for pr in ticket.mentions] if mentions else [event(*row) for row in ticket.events[-20:]]
    )
    last = stamp(ticket.events[-1][0] if ticket.events else ticket.created)
    return home | {
        "__typename": "Issue",
        "number": ticket.number,
        "title": ticket.title,
        "body": ticket.body,
        "state": "OPEN" if ticket.is_open else "CLOSED",
        "stateReason": ticket.reason and ticket.reason.upper(),
        "createdAt": stamp(ticket.created),
        "updatedAt": last,
        "closedAt": None if ticket.is_open else last,
        "viewerDidAuthor": ticket.author == repo.github.login,
        "labels": {"nodes": [{"name": name} for name in ticket.labels]},
        "timelineItems": {"nodes": timeline},
        "closedByPullRequestsReferences": {"nodes": [pull(pr) for pr in ticket.linked]},
    }
