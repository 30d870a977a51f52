"""Keeping a rule out of the team's repository: its mirror goes, and its guards become personal."""

from collections.abc import Sequence
from typing import NamedTuple

from memory_backlog.backlog.edits import Edits, Rewrite, undo
from memory_backlog.backlog.triage_questions import Question
from memory_backlog.capture.correction import digest_of
from memory_backlog.capture.ledger import open_ledger
from memory_backlog.capture.request import is_committed, unstage
from memory_backlog.errors import Failure
from memory_backlog.git.locate import Location
from memory_backlog.guards.examples import faults
from memory_backlog.guards.guard import guard_path
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.guards.recipes import made_personal
from memory_backlog.guards.saving import save_guard
from memory_backlog.mirror.entry import Entry


class Withdrawn(NamedTuple):
    rewrites: list[Rewrite]
    memories: list[str]
    """The ledger's keys of those that are now skipped."""
    remarks: list[str]


def withdraw(location: Location, question: Question) -> Withdrawn:
    """Does all of it, or nothing."""
    root, entry = location.root, question.entry
    if is_committed(root, entry.path) or entry.values.has_verdict:
        raise Failure(f"{entry.slug} is committed or promoted already, so it is the team's (press d to decline it)")
    removals = [entry.path]
    if question.saved_guard and not is_committed(root, guard_path(entry.slug)):
        if not question.offers:
            raise Failure(f"the guard {entry.slug} does not pass (press g to mend it first)")
        removals.append(guard_path(entry.slug))
    if linked := [path for path in removals if (root / path).is_symlink()]:
        raise Failure(f"{linked[0]} is a link (remove it yourself)")
    done = Withdrawn([], [], [])
    try:
        for offer in question.offers:
            name, text = offer.guard.name, made_personal(offer.recipe, offer.text)
            if wrong := faults(parse_guard(name, text.encode(), is_personal=True)):
                done.remarks.append(f"The guard {name} is not kept: {wrong[0]}")
            else:
                path = save_guard(None, name, text)
                done.rewrites.append(Rewrite(path, path, None, text))
        done.memories.extend(_skip_memories_of(location, entry))
        edits = Edits(root)
        for path in removals:
            unstage(root, path)
            edits.remove(path)
        done.rewrites.extend(edits.save())
    except BaseException:
        undo(root, done.rewrites)
        unskip(location, done.memories)
        raise
    return done


def unskip(location: Location, memories: Sequence[str]) -> None:
    if memories:
        with open_ledger(location.private_dir) as ledger:
            ledger.rows |= {key: ledger.rows[key]._replace(skipped=False) for key in memories if key in ledger.rows}


def _skip_memories_of(location: Location, entry: Entry) -> list[str]:
    """A mirror that was renamed is still known by its digest. One that `add` wrote has no memory."""
    with open_ledger(location.private_dir) as ledger:
        rows = {key: row for key, row in ledger.rows.items() if not row.skipped}
        keys = [key for key, row in rows.items() if row.slug == entry.slug]
        keys = keys or [key for key, row in rows.items() if digest_of(entry) in row.mirrors]
        ledger.rows |= {key: rows[key]._replace(skipped=True) for key in keys}
    return keys
