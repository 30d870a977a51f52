"""The GraphQL that we send. REST cannot say what closed an issue. `make schema` validates these queries."""

import json
from collections.abc import Iterable

from memory_backlog.planning.issue import PAUSE_LABEL

_ISSUE = """
fragment issue on Issue {
  number title body state stateReason createdAt closedAt updatedAt viewerDidAuthor
  labels(first: 100) { nodes { name } }
  closedByPullRequestsReferences(first: 10, includeClosedPrs: true) { nodes { ...pull mergedAt } }
  timelineItems(last: 20, itemTypes: [CLOSED_EVENT, REOPENED_EVENT]) { nodes {
    __typename
    ... on ReopenedEvent { createdAt }
    ... on ClosedEvent {
      createdAt stateReason actor { __typename login }
      closer { ... on PullRequest { ...pull } ... on Commit { oid repository { nameWithOwner } } }
    }
  } }
}"""
_PULL = "fragment pull on PullRequest { number merged repository { nameWithOwner } }"
_PAUSES = f'pauses: issues(first: 20, states: [OPEN], labels: ["{PAUSE_LABEL}"]) {{ nodes {{ number }} }}'
_PAGE_VARIABLES = ", $labels: [String!], $after: String"


def _query(name: str, fields: str, variables: str = "", fragments: str = "", top: str = "") -> str:
    return (
        f"query {name}($owner: String!, $name: String!{variables}) "
        f"{{ {top} repository(owner: $owner, name: $name) {{ {fields} }} }} {fragments}"
    )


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


def opening(size: int) -> str:
    """All that a tick with nothing to do needs, so that it makes one request."""
    fields = f"""nameWithOwner url hasIssuesEnabled isArchived defaultBranchRef {{ name }} {_PAUSES} {_page(size)}
    newest: issues(first: 1, orderBy: {{field: CREATED_AT, direction: DESC}}) {{ nodes {{ number }} }}"""
    return _query("Opening", fields, _PAGE_VARIABLES, _ISSUE + _PULL, top="viewer { login }")


def next_page(size: int) -> str:
    return _query("NextPage", _page(size), _PAGE_VARIABLES, _ISSUE + _PULL)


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


def comparisons(shas: Iterable[str]) -> str:
    fields = "\n".join(f"c{sha}: compare(headRef: {json.dumps(sha)}) {{ status }}" for sha in shas)
    return _query("Comparisons", f"ref(qualifiedName: $branch) {{ {fields} }}", ", $branch: String!")


def _page(size: int) -> str:
    """Oldest first and in every state, so that nothing moves between pages while we read."""
    arguments = f"first: {size}, after: $after, labels: $labels, orderBy: {{field: CREATED_AT, direction: ASC}}"
    return f"page: issues({arguments}) {{ nodes {{ ...issue }} pageInfo {{ hasNextPage endCursor }} }}"


def _each(numbers: Iterable[int], fields: str) -> str:
    return "\n".join(f"n{number}: issueOrPullRequest(number: {number}) {{ __typename {fields} }}" for number in numbers)
