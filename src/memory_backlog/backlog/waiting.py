"""What waits for a person, the most urgent first, each with the command that deals with it."""

from collections.abc import Iterator
from typing import NamedTuple

from memory_backlog.backlog.levels import Level, Standing
from memory_backlog.backlog.report import Report
from memory_backlog.guards.guard import guard_path
from memory_backlog.mirror.entry import Status, Values, issue_name
from memory_backlog.terminal import counted


class Waiting(NamedTuple):
    subject: str
    """An entry's slug, a guard's name, or a whole sentence."""
    matter: str = ""
    command: tuple[str, ...] = ()
    """What to type after `memory-backlog`."""


def what_waits(report: Report) -> Iterator[Waiting]:
    yield from _relapses(report)
    yield from map(Waiting, [*report.notices, *report.problems.values(), *_lag(report)])
    for one in report.standings:
        yield from _about_its_issue(one)
    yield from _about_guards(report)
    yield from _about_proof(report)
    unmerged = [(one.entry.slug, one.unmerged) for one in report.standings if one.unmerged]
    for slug, values in sorted(unmerged, key=lambda pair: not pair[1].has_verdict):
        yield Waiting(slug, f"{report.public(describe(values))}; merge the branch {report.config.status_branch}")


def describe(values: Values) -> str:
    """Such as "promoted in #57"."""
    if values.status is Status.PROMOTED:
        return f"promoted in {values.promoted_in}"
    if values.status is Status.WONTFIX:
        return "declined"
    return f"filed as {issue_name(values.issue)}" if values.issue and values.status is Status.ISSUE_OPEN else "pending"


def _relapses(report: Report) -> Iterator[Waiting]:
    for one in report.standings:
        if day := one.entry.relapsed:
            yield Waiting(one.entry.slug, f"relapsed on {report.public(day)}; promote it again, wontfix or refile it")


def _lag(report: Report) -> Iterator[str]:
    if behind := sum(one.is_behind and not one.unmerged for one in report.standings):
        what = counted(behind, "mirror does not name its", "mirrors do not name their")
        yield f"{what} issue yet, so this screen lags: pull, or merge the tick's status changes"


def _about_its_issue(one: Standing) -> Iterator[Waiting]:
    slug, verdict = one.entry.slug, one.unapplied_verdict
    if one.escalation:
        yield Waiting(slug, f"escalated in {one.escalation.name}")
    if one.obstacle:
        yield Waiting(slug, f"{one.obstacle} (promote, wontfix or refile it)")
    if verdict and verdict.promoted_in:
        yield Waiting(slug, f"closed by {verdict.promoted_in}", ("promote", slug, verdict.promoted_in))
    if verdict and verdict.wontfix_reason:
        yield Waiting(slug, "declined on its issue", ("wontfix", slug, "--reason", verdict.wontfix_reason))
    if one.mentions:
        yield Waiting(slug, f"mentioned by merged {', '.join(one.mentions)}", ("promote", slug, one.mentions[-1]))


def _about_guards(report: Report) -> Iterator[Waiting]:
    for name, (_, faults) in sorted(report.guards.items()):
        if faults:
            yield Waiting(name, f"its guard does not pass: {report.public(faults[0].cause)}", ("guard", "test", name))
    for one in report.standings:
        if one.has_guard and one.level is not Level.DECLINED and not one.is_enforced:
            yield Waiting(one.entry.slug, "its guard passes, but is not cited", ("promote", one.entry.slug, "--guard"))


def _about_proof(report: Report) -> Iterator[Waiting]:
    for one in report.standings:
        slug, proof = one.entry.slug, one.proof
        is_listed_as_a_guard = slug in report.guards and one.entry.values.promoted_in == guard_path(slug)
        if proof and one.level is Level.BROKEN and not is_listed_as_a_guard:
            yield Waiting(slug, f"broken proof: {report.public(proof.detail)}; promote or refile it")
        yield from (Waiting(slug, report.public(warning)) for warning in (proof.warnings if proof else ()))
