"""What a person asks of `mirror`. The ledger is locked for one call at a time, so no hook waits while they read."""

from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

from memory_backlog.capture.cases import Case, MirrorState
from memory_backlog.capture.correction import Reader, is_private_name
from memory_backlog.capture.mirroring import Mirroring, open_mirroring
from memory_backlog.errors import UsageError
from memory_backlog.git.locate import Location


@dataclass(frozen=True, slots=True)
class MirrorRequest:
    location: Location
    read: Reader
    is_named: bool
    slug: str | None
    force: bool

    def run(self, memories: list[Path], hold_back: Container[MirrorState], read_only: bool) -> list[Case]:
        with open_mirroring(self.location, self.read, read_only) as mirroring:
            _require_usable(mirroring, memories, self.slug)
            assessed = (self._assess(mirroring, memory) for memory in memories)
            return [case if read_only or case.state in hold_back else mirroring.carry_out(case) for case in assessed]

    def skip(self, memories: list[Path]) -> list[Case]:
        with open_mirroring(self.location, self.read) as mirroring:
            _require_usable(mirroring, memories, self.slug)
            return [mirroring.skip(memory) for memory in memories]

    def accept(self, shown: Case) -> Case:
        with open_mirroring(self.location, self.read) as mirroring:
            case = self._assess(mirroring, shown.memory)
            return case if case.state is MirrorState.NEW and case.text != shown.text else mirroring.carry_out(case)

    def _assess(self, mirroring: Mirroring, memory: Path) -> Case:
        return mirroring.assess(memory, is_named=self.is_named, slug=self.slug, force=self.force)


def named_memory(path: Path, folders: list[Path]) -> Path:
    """A bare file name is looked for in the memory folders first, since that is how messages name a memory."""
    is_bare = len(path.parts) == 1
    candidates = [folder / path for folder in folders if is_bare and (folder / path).is_file()]
    if len(candidates) > 1:
        raise UsageError(f"{path} could be {' or '.join(map(str, candidates))}; give the whole path")
    if not candidates and not path.is_file():
        raise UsageError(f"{path}: no such memory" + (f", here or in {folders[0]}" if is_bare else ""))
    return candidates[0] if candidates else path.parent.resolve() / path.name


def _require_usable(mirroring: Mirroring, memories: list[Path], slug: str | None) -> None:
    if slug and is_private_name(slug, mirroring.rules):
        raise UsageError("redaction would change that slug too; choose another")
    for memory in memories:
        if memory.parent == mirroring.project.mirror_folder:
            raise UsageError(f"{memory.name} is in the mirror folder; name the memory that it came from")
