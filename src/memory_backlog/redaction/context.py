"""Credentials that a label gives away: assigned to it, named near it in a sentence, or under it in a table."""

from collections.abc import Iterator

from memory_backlog.redaction.assignments import assigned_secret
from memory_backlog.redaction.labels import UNSPACED, Label, Sort, find_labels, has_foreign_label
from memory_backlog.redaction.literals import Literal
from memory_backlog.redaction.model import CREDENTIAL, PASSWORD, Redaction, credential
from memory_backlog.redaction.prose import secret_after, secret_before, secret_below
from memory_backlog.redaction.scanning import line_before, lower, regex
from memory_backlog.redaction.values import Grade, grade

_COUNTING = r"abc123|abcdef|(?i:token|secret|key)[-_]?123|^[a-z]{4,}(?:\d|123)$"

_TABLE = r"(?m)^ *+(\|.*+)\n *+\|[ :]*+-[-:| \r]*+\n((?: *+\|.*+\n?)++)"
_CELL = r"\|[ `*]*+([^|\n]*+)"


def find_labelled(text: str, lowered: str) -> Iterator[Redaction]:
    """Each label looks no further than its neighbours, which keeps the time linear."""
    found = find_labels(text, lowered)
    settled = 0
    for index, label in enumerate(found):
        if label.start < settled:
            continue
        kind = PASSWORD if label.sort in (Sort.PASSWORD, Sort.MAYBE_PASSWORD) else CREDENTIAL
        # "The password for the admin account is …" goes on past the second label.
        later = (other.start for other in found[index + 1 : index + 3] if other.sort is not Sort.LOGIN)
        limit = next(later, found[index + 3].start if index + 3 < len(found) else len(text))
        secret, read_up_to = assigned_secret(text, label)
        secret = secret or secret_after(text, label, limit) or secret_below(text, label, limit)
        secret = secret or secret_before(text, label, settled)
        if secret and not _is_public(text, label, secret):
            yield credential(secret.start, secret.end, kind)
        settled = max(label.end, read_up_to, secret.end if secret else 0)


def is_made_up(text: str, finding: Redaction) -> bool:
    """Whether it only shows, in any language, what to put there: `tu_contraseña`, `sk-api03-여기에`, `token123`."""
    value = text[finding.start : min(finding.end, finding.start + 128)]
    if finding.kind != PASSWORD and len(value) < 16 and regex(_COUNTING).search(value):
        return True  # A person may choose such a password, but no service issues such a token.
    if grade(value) is Grade.RANDOM and value.isascii():
        return False
    if regex(r"[-_](?:[^\0-\x7f]|[<{\s]|$)").match(text, finding.end - 1):
        return True
    is_foreign_label = has_foreign_label(regex("[-_]").sub(" ", lower(value)))
    if value.isascii() or regex(r"\d").search(value):
        return grade(value) < Grade.MIXED and is_foreign_label
    return finding.kind != PASSWORD or is_foreign_label or max(value) >= UNSPACED


def _is_public(text: str, label: Label, value: Literal) -> bool:
    """An ARN only names a secret, and Codecov issues the short token of a coverage badge to be published."""
    before = line_before(text, label.start, 200).rpartition(" ")[2]
    return (before.endswith(":") and "arn:" in before) or ("codecov.io/" in before and len(value.text) == 10)


def find_in_tables(text: str) -> Iterator[Redaction]:
    if "|" not in text:
        return
    for table in regex(_TABLE).finditer(text):
        columns = [_secret_column(heading) for heading in regex(_CELL).findall(table[1])]
        if not any(columns):
            continue
        for row in regex(r".+").finditer(text, *table.span(2)):
            for sort, cell in zip(columns, regex(_CELL).finditer(text, *row.span()), strict=False):
                value = cell[1].rstrip(" `*\r")
                if sort is Sort.PASSWORD and grade(value) >= Grade.PHRASE:
                    yield credential(cell.start(1), cell.start(1) + len(value), PASSWORD)
                elif sort and grade(value) is Grade.RANDOM:
                    yield credential(cell.start(1), cell.start(1) + len(value))


def _secret_column(heading: str) -> Sort | None:
    """The sort of label that the heading ends in."""
    heading = heading.rstrip(" `*\r")[-40:]
    found = find_labels(heading, lower(heading)) if len(heading) > 1 else []
    return found[-1].sort if found and found[-1].end == len(heading) else None
