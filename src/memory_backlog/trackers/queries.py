"""The GraphQL that we send, and the reading of an issue from its answer. REST cannot say what closed an issue."""

from collections.abc import Iterable
from datetime import datetime

from memory_backlog.planning import markers
from memory_backlog.planning.issue import PAUSE_LABEL, Close, Issue, Labels, Reason
from memory_backlog.trackers.client import Json

PAGE = 100

_ISSUE = """
fragment issue on Issue {
  number title body state stateReason createdAt closedAt updatedAt viewerDidAuthor
  labels(first: 100) { nodes { name } }
  timelineItems(last: 20, itemTypes: [CLOSED_EVENT, REOPENED_EVENT]) { nodes {
    __typename
    ... on ReopenedEvent { createdAt }
    ... on ClosedEvent {
      createdAt stateReason actor { __typename login }
      closer { ... on PullRequest { ...pull } ... on Commit { oid } }
    }
  } }
}"""
_PULL = "fragment pull on PullRequest { number merged repository { nameWithOwner } }"
_PAUSES = f'pauses: issues(first: 20, states: [OPEN], labels: ["{PAUSE_LABEL}"]) {{ nodes {{ number }} }}'
# Oldest first and in every state, so that nothing moves between pages while we read.
_PAGE = f"""page: issues(
  first: {PAGE}, after: $after, labels: $labels, orderBy: {{field: CREATED_AT, direction: ASC}}
) {{
  nodes {{ ...issue }} pageInfo {{ hasNextPage endCursor }}
}}"""


def _query(name: str, fields: str, variables: str = "", fragments: str = "", top: str = "") -> str:
    return (
        f"query {name}($owner: String!, $name: String!{variables}) "
        f"{{ {top} repository(owner: $owner, name: $name) {{ {fields} }} }} {fragments}"
    )


OPENING = _query(
    "Opening",
    f"""nameWithOwner url hasIssuesEnabled isArchived defaultBranchRef {{ name }} {_PAUSES} {_PAGE}
    newest: issues(first: 1, orderBy: {{field: CREATED_AT, direction: DESC}}) {{ nodes {{ number }} }}""",
    ", $labels: [String!], $after: String",
    _ISSUE + _PULL,
    top="viewer { login }",
)
NEXT_PAGE = _query("NextPage", _PAGE, ", $labels: [String!], $after: String", _ISSUE + _PULL)
PAUSES = _query("Pauses", _PAUSES)
NEWEST = _query(
    "Newest",
    "newest: issues(first: 20, labels: $labels, orderBy: {field: CREATED_AT, direction: DESC}) { nodes { number } }",
    ", $labels: [String!]",
)
THREAD = _query(
    "Thread",
    """issue(number: $number) {
      body state comments(last: 50) { nodes { body } }
      timelineItems(last: 1, itemTypes: [REOPENED_EVENT]) { nodes { __typename } }
    }""",
    ", $number: Int!",
)


def look_up(numbers: Iterable[int]) -> str:
    fields = "... on Issue { ...issue repository { nameWithOwner } }"
    return _query("LookUp", _each(numbers, fields), fragments=_ISSUE + _PULL)


def mentions(numbers: Iterable[int]) -> str:
    fields = """... on Issue { timelineItems(last: 30, itemTypes: [CROSS_REFERENCED_EVENT]) {
      nodes { ... on CrossReferencedEvent { source { ... on PullRequest { ...pull } } } }
    } }"""
    return _query("Mentions", _each(numbers, fields), fragments=_PULL)


def pulls(numbers: Iterable[int]) -> str:
    return _query("Pulls", _each(numbers, "... on PullRequest { merged }"))


def _each(numbers: Iterable[int], fields: str) -> str:
    return "\n".join(f"n{number}: issueOrPullRequest(number: {number}) {{ __typename {fields} }}" for number in numbers)


def read_issue(node: Json, repo: str, url: str, ours: Labels, closer_is_hidden: bool) -> Issue:
    number, is_open = node["number"], node["state"] == "OPEN"
    labels = frozenset([label["name"].lower() for label in node["labels"]["nodes"]])
    closed, breaks = None, []
    for event in filter(None, node["timelineItems"]["nodes"]):
        if event["__typename"] == "ClosedEvent":
            closed = event
        else:
            breaks.append((_time(closed or event), _time(event)))
    if not is_open and (not closed or (breaks and breaks[-1][1] > _time(closed))):
        closed = {"createdAt": node["closedAt"] or node["createdAt"]}  # an imported issue has no such event
    close = None
    if closed:
        actor, closer = closed.get("actor") or {}, closed.get("closer") or {}
        # The event's reason outlives a reopening, and older servers give an issue's "duplicate" as "not planned".
        reason = str(closed.get("stateReason") or node["stateReason"]).lower()
        close = Close(
            at=_time(closed),
            reason=Reason(reason) if reason in tuple(Reason) else Reason.COMPLETED,
            by=actor.get("login"),
            by_app=actor.get("__typename") == "Bot",
            fixed_in=merged_pull(closer, repo) or closer.get("oid"),
            closer_is_hidden=closer_is_hidden and not closer,
        )
    return Issue(
        id=number,
        url=f"{url}/issues/{number}",
        created_at=_time(node),
        is_open=is_open,
        marks=markers.recognise(number, node["title"], node["body"] or "", labels, node["viewerDidAuthor"], ours),
        labels=labels,
        close=close,
        breaks=tuple(breaks),
        updated_at=datetime.fromisoformat(node["updatedAt"]),
    )


def _time(node: Json) -> datetime:
    return datetime.fromisoformat(node["createdAt"])


def merged_pull(pull: Json, repo: str) -> str | None:
    if not pull.get("merged"):
        return None
    home = pull["repository"]["nameWithOwner"]
    return f"{'' if home == repo else home}#{pull['number']}"
