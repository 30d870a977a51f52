"""The checks on what holds each rule: its proof, its guard, and its line in `AGENTS.md`."""

import re
from collections.abc import Callable, Iterator, Sequence

from memory_backlog.check.findings import Finding
from memory_backlog.check.hidden import WHY_IT_MATTERS, hidden_text
from memory_backlog.check.mirrors import line_of
from memory_backlog.errors import FileError
from memory_backlog.guards.guard import guard_path
from memory_backlog.instruction_files import AGENTS_MD
from memory_backlog.markdown import split_lines
from memory_backlog.mirror.entry import Status
from memory_backlog.mirror.folder import Mirror
from memory_backlog.proof.block import Block, read_block
from memory_backlog.proof.block_readers import who_misses_the_block
from memory_backlog.proof.evidence import Basis, Evidence, ProofState

CODEX_READS = 32 << 10
"""Bytes of `AGENTS.md`."""

Concerns = Callable[[Sequence[str]], bool]
"""Whether this run answers for any of these paths. A change answers only for the files that it touches."""


def check_proof(mirror: Mirror, evidence: Evidence, concerns: Concerns) -> Iterator[Finding]:
    proof = evidence.proof_of(mirror.entry)
    # Whether a mere claim holds is for `status` to say, which can ask the tracker.
    if not proof or proof.basis is Basis.CLAIM or not concerns([mirror.path, *proof.paths]):
        return
    if proof.state is ProofState.BROKEN:
        message = f"its proof does not hold: {proof.detail} (mend that, cite other proof, or refile it)"
        yield Finding(mirror.path, line_of(mirror, "promoted_in"), "error", message)
    yield from (Finding(mirror.path, line_of(mirror, "promoted_in"), "warning", warning) for warning in proof.warnings)


def check_own_guard(mirror: Mirror, evidence: Evidence, concerns: Concerns) -> Iterator[Finding]:
    """Warns if the mirror's status does not agree with the guard of its name."""
    slug, values = mirror.entry.slug, mirror.entry.values
    if slug not in evidence.guards or not concerns([mirror.path, guard_path(slug)]):
        return
    if values.status is Status.WONTFIX:
        message = f"the rule is declined, but still has a guard (delete {guard_path(slug)}, or promote the rule)"
        yield Finding(mirror.path, line_of(mirror, "status"), "warning", message)
    elif not values.has_verdict and evidence.is_guarded(slug):
        message = f"its guard passes, so the rule needs no issue (run `memory-backlog promote {slug} --guard`)"
        yield Finding(mirror.path, line_of(mirror, "status"), "warning", message)


def check_instructions(evidence: Evidence, mirrors: Sequence[Mirror], concerns: Concerns) -> Iterator[Finding]:
    snapshot = evidence.snapshot
    text, paths = snapshot.text(AGENTS_MD), [AGENTS_MD, snapshot.real_path(AGENTS_MD) or AGENTS_MD]
    try:
        block = read_block(text)
    except FileError as error:
        if concerns(paths):
            yield Finding(AGENTS_MD, error.line or 1, "error", error.cause)
        return
    if not block:
        return
    if concerns(paths):
        yield from _unseen(text, block)
    for path, why in who_misses_the_block(evidence) if block.rules else ():
        if concerns([path, snapshot.real_path(path) or path, *paths]):
            yield Finding(path, 1, "warning", why)
    for mirror in mirrors:
        slug = mirror.entry.slug
        if mirror.entry.values.status is Status.WONTFIX and slug in block.rules and concerns([mirror.path, *paths]):
            place = f"{AGENTS_MD}:{block.rules[slug] + 1}"
            message = f"the rule is declined, but still has a line at {place} (delete that, or promote the rule)"
            yield Finding(mirror.path, line_of(mirror, "status"), "warning", message)


def _unseen(text: str, block: Block) -> Iterator[Finding]:
    """What a reviewer would not see of the block, and what Codex would not."""
    lines = split_lines(text)
    for line, what in hidden_text("\n".join(lines[block.start + 1 : block.end])):
        yield Finding(AGENTS_MD, block.start + 1 + line, "warning", f"{what}, {WHY_IT_MATTERS}")
    line_ends = re.findall(r"\r\n|\r|\n", text)
    if len("".join(lines[: block.end + 1] + line_ends[: block.end]).encode()) > CODEX_READS:
        message = "the block of rules ends past 32 KiB, which Codex never reads (move it up, or shorten the file)"
        yield Finding(AGENTS_MD, block.end + 1, "warning", message)
