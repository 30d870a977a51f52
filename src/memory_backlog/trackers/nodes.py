"""Reading issues and pull requests out of GraphQL's answers. `repo` is always our own `owner/name`."""

from datetime import datetime

from memory_backlog.planning import markers
from memory_backlog.planning.issue import Close, Issue, Labels, LinkedFix, Reason
from memory_backlog.trackers.answers import HIDDEN, Json


def read_issue(node: Json, repo: str, url: str, ours: Labels) -> Issue:
    number, is_open = node["number"], node["state"] == "OPEN"
    labels = frozenset([label["name"].lower() for label in node["labels"]["nodes"]])
    closed, breaks = None, []
    for event in nodes_of(node["timelineItems"]):
        if event["__typename"] == "ClosedEvent":
            closed = event
        elif event["__typename"] == "ReopenedEvent":
            breaks.append((_time(closed or event), _time(event)))
    if not is_open and not _is_the_last_close(closed, breaks):
        # An imported issue has no such event, and single sign-on can hide one.
        closer = HIDDEN if HIDDEN in nodes_of(node["timelineItems"]) else None
        closed = {"createdAt": node["closedAt"] or node["createdAt"], "closer": closer}
    return Issue(
        id=number,
        url=f"{url}/issues/{number}",
        created_at=_time(node),
        is_open=is_open,
        marks=markers.recognise(number, node["title"], node["body"] or "", labels, node["viewerDidAuthor"], ours),
        labels=labels,
        close=_read_close(closed, node["stateReason"], repo) if closed else None,
        breaks=tuple(breaks),
        updated_at=_time(node, "updatedAt"),
        linked_fixes=_linked_fixes(node, repo) if closed else (),
    )


def mentioning_pulls(node: Json, repo: str) -> list[str]:
    pulls = (_merged_pull(event.get("source") or {}, repo) for event in nodes_of(node.get("timelineItems")))
    return list(dict.fromkeys(filter(None, pulls)))


def nodes_of(connection: Json | None) -> list[Json]:
    return [node for node in (connection or {}).get("nodes") or () if node]


def _is_the_last_close(event: Json | None, breaks: list[tuple[datetime, datetime]]) -> bool:
    return event is not None and not (breaks and breaks[-1][1] > _time(event))


def _read_close(event: Json, issues_reason: str | None, repo: str) -> Close:
    actor, closer = event.get("actor") or {}, event.get("closer") or {}
    # The event's reason outlives a reopening, and older servers give an issue's "duplicate" as "not planned".
    reason = str(event.get("stateReason") or issues_reason).lower()
    # A push to a fork can close our issue, and its commit fixes nothing here.
    commit = closer.get("oid") if _home(closer) == repo else None
    return Close(
        at=_time(event),
        reason=Reason(reason) if reason in tuple(Reason) else Reason.COMPLETED,
        by=actor.get("login"),
        by_app=actor.get("__typename") == "Bot",
        fixed_in=_merged_pull(closer, repo) or commit,
        closer_is_hidden=closer == HIDDEN,
    )


def _linked_fixes(node: Json, repo: str) -> tuple[LinkedFix, ...]:
    pulls = [pull for pull in nodes_of(node["closedByPullRequestsReferences"]) if _home(pull) == repo]
    return tuple(LinkedFix(_time(pull, "mergedAt"), f"#{pull['number']}") for pull in pulls if pull["merged"])


def _merged_pull(pull: Json, repo: str) -> str | None:
    """Such as `#57`, or `acme/tools#57`. Another owner's is no evidence: anyone can merge in their own repository."""
    home = _home(pull)
    if not pull.get("merged") or home.partition("/")[0] != repo.partition("/")[0]:
        return None
    return f"{'' if home == repo else home}#{pull['number']}"


def _home(node: Json) -> str:
    return str((node.get("repository") or {}).get("nameWithOwner", ""))


def _time(node: Json, key: str = "createdAt") -> datetime:
    return datetime.fromisoformat(node[key])
