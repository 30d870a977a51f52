"""One run of the review gate: what it looks at, and all that it finds.

A plain check runs on every commit, so what only a change needs (git's diffs, the guards' judge) is imported late.
"""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from memory_backlog.check import folder, guard_files, proof
from memory_backlog.check.findings import Finding
from memory_backlog.check.forecast import Effect, forecast
from memory_backlog.check.mirrors import errors_in, findings_in
from memory_backlog.config.mirror_dir import SETTINGS_FILE
from memory_backlog.config.project import Project, load_project
from memory_backlog.git.people import identities
from memory_backlog.mirror.folder import Broken, Mirror, is_entry_name, parse_mirror, read_mirror
from memory_backlog.progress import Advance
from memory_backlog.proof.evidence import Evidence
from memory_backlog.proof.snapshot import Snapshot
from memory_backlog.redaction.names import People

if TYPE_CHECKING:
    from memory_backlog.check.change import Change


class Scope(NamedTuple):
    """What to check. With nothing set, that is every mirror."""

    named: Sequence[Path] = ()
    base: str | None = None
    staged: bool = False
    message: Path | None = None

    @property
    def is_change(self) -> bool:
        return self.base is not None or self.staged

    @property
    def is_for_a_commit(self) -> bool:
        return self.staged or bool(self.message)

    @property
    def has_mirrors(self) -> bool:
        return bool(self.named) or self.is_change or not self.message


class Review(NamedTuple):
    checked: int
    """How many mirrors."""
    findings: list[Finding]
    effects: list[Effect]


def review(project: Project, scope: Scope, advance: Advance) -> Review:
    if not scope.is_change:
        return _review(project, scope, None, advance)
    from memory_backlog.check.change import open_change

    with open_change(project.root, scope.base, scope.staged) as change:
        return _review(project, scope, change, advance)


def _review(project: Project, scope: Scope, change: "Change | None", advance: Advance) -> Review:
    snapshot = change.snapshot if change else Snapshot(project.root)
    evidence = Evidence(snapshot, change.paths if change else ())
    findings = set(guard_files.check_examples(evidence, scope.is_for_a_commit))
    findings.update(_check_guarded(project, scope, change, evidence, advance))
    if not scope.has_mirrors:
        return Review(0, sorted(findings), [])
    _validate_settings(snapshot)

    def concerns(paths: Sequence[str]) -> bool:
        return not change or not change.paths.isdisjoint(paths)

    misplaced = () if scope.named else guard_files.check_places(evidence, concerns)
    in_folder, strays = folder.folder_paths(snapshot, project.mirror_dir)
    chosen, strays = folder.named_paths(project, scope.named, strays) if scope.named else (in_folder, strays)
    read = {path: read_mirror(snapshot.root_of(path), path) for path in dict.fromkeys([*in_folder, *chosen])}
    checked = {path: read[path] for path in chosen if concerns([path])}
    mirrors = _readable(read.values())

    findings.update(_check_each(list(checked.values()), project, snapshot, advance))
    for path in strays:
        findings.update(
            folder.check_stray(path, project._replace(root=snapshot.root_of(path))) if concerns([path]) else ()
        )
    if checked:
        findings.update(folder.check_shared_issues(mirrors, checked, project.root))
        findings.update(folder.check_look_alikes(mirrors, checked))
    readable = _readable(read[path] for path in chosen)
    for mirror in readable:
        findings.update(proof.check_proof(mirror, evidence, concerns))
        findings.update(proof.check_own_guard(mirror, evidence, concerns))
    findings.update(proof.check_instructions(evidence, readable, concerns), misplaced)
    findings.update(guard_files.check_sources(evidence, concerns), guard_files.check_steps(evidence))

    effects = _effects(project, change, mirrors, findings) if change and scope.base is not None else []
    return Review(len(checked), sorted(findings), effects)


def _check_guarded(
    project: Project, scope: Scope, change: "Change | None", evidence: Evidence, advance: Advance
) -> Iterator[Finding]:
    if not change and not scope.message:
        return
    from memory_backlog.check import guarding, weakening
    from memory_backlog.guards.kinds.matcher import COMMIT, PULL_REQUEST

    messages = {f"commit {commit.sha[:7]}": commit.message for commit in change.commits} if change else {}
    if scope.message:
        messages |= guarding.read_message(project.root, scope.message)
    places = [COMMIT] * scope.is_for_a_commit + [PULL_REQUEST] * (scope.base is not None)
    yield from guarding.check_breaches(project, evidence.guards, change, messages, places, advance)
    if change:
        yield from weakening.check_weakened(change, evidence.guards)


def _validate_settings(snapshot: Snapshot) -> None:
    """Raises UsageError for settings that would stop every tick."""
    if (project := load_project(snapshot.root_of(SETTINGS_FILE))).file_values:
        from memory_backlog.config.resolved import validate  # pydantic takes longer to import than a check to run

        validate(project)


def _check_each(
    mirrors: Sequence[Mirror | Broken], project: Project, snapshot: Snapshot, advance: Advance
) -> Iterator[Finding]:
    people = People(identities(project.root) if mirrors else ())
    for done, mirror in enumerate(mirrors, 1):
        if isinstance(mirror, Mirror):
            yield from findings_in(mirror, people, project.redaction)
        else:
            yield from errors_in(mirror, project._replace(root=snapshot.root_of(mirror.path)))
        advance(done, len(mirrors))


def _effects(project: Project, change: "Change", mirrors: Sequence[Mirror], findings: set[Finding]) -> list[Effect]:
    """Of the mirrors that have no error."""

    def is_mirror(path: str) -> bool:
        return posixpath.dirname(path) == project.mirror_dir and is_entry_name(posixpath.basename(path))

    before = _readable(parse_mirror(path, data) for path, data in change.before(is_mirror).items())
    effects = forecast([old.entry for old in before], [new.entry for new in mirrors if new.path in change.paths])
    failing = {finding.path for finding in findings if finding.severity == "error"}
    return [effect for effect in effects if f"{project.mirror_dir}/{effect.slug}.md" not in failing]


def _readable(mirrors: Iterable[Mirror | Broken]) -> list[Mirror]:
    return [mirror for mirror in mirrors if isinstance(mirror, Mirror)]
