"""Examining what the agents are held to, for `doctor`: the guards, and the block of rules."""

from collections.abc import Iterator
from pathlib import Path

from memory_backlog.check.guard_files import check_places
from memory_backlog.check.proof import check_instructions
from memory_backlog.config.personal import personal_file
from memory_backlog.doctor import Health, Symptom
from memory_backlog.guards.examples import faults
from memory_backlog.guards.guard import GUARD_DIR
from memory_backlog.guards.loading import GuardFolder, load_both
from memory_backlog.instruction_files import AGENTS_MD
from memory_backlog.proof.block import OPENING
from memory_backlog.proof.evidence import Evidence
from memory_backlog.terminal import counted
from memory_backlog.user_folders import config_folder, personal_guards_folder


def examine_rules(root: Path | None) -> Iterator[Symptom]:
    for folder in load_both(root):
        yield from _examine_guards(folder)
    for path in sorted(Path(config_folder()).rglob("*.toml")):
        if path.parent != Path(personal_guards_folder()) and path != personal_file():
            cure = f"move it to {personal_guards_folder()}"
            yield Symptom(Health.WARNING, "guards", f"{path}: no guard is read from here ({cure})")
    if root:
        yield from (Symptom(Health.WARNING, "rules", trouble) for trouble in _unread_rules(Evidence(root)))


def _examine_guards(folder: GuardFolder) -> Iterator[Symptom]:
    if folder.guards:
        kind, place = ("personal guard", personal_guards_folder()) if folder.is_personal else ("guard", GUARD_DIR)
        yield Symptom(Health.OK, "guards", f"{counted(len(folder.guards), kind)} in {place}")
    for problem in folder.problems:
        yield Symptom(Health.WARNING, "guards", f"{problem}; the hook passes over it until it is mended")
    for guard in filter(faults, folder.guards):
        cure = f"`memory-backlog guard test {guard.name}` says why"
        yield Symptom(Health.WARNING, "guards", f"{guard.path} does not pass its examples; {cure}")


def _unread_rules(evidence: Evidence) -> Iterator[str]:
    for finding in (*check_places(evidence, lambda _: True), *check_instructions(evidence, [], lambda _: True)):
        yield f"{finding.path}: {finding.message}"
    if OPENING in evidence.snapshot.text(AGENTS_MD) and evidence.is_ignored(AGENTS_MD):
        yield f"{AGENTS_MD}: git ignores it, so no teammate gets the rules (add it with `git add --force`)"
