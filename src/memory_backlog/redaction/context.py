"""Credentials that a label gives away: assigned to it, or named near it in a sentence."""

from collections.abc import Iterator

from memory_backlog.redaction.assignments import assigned_secret
from memory_backlog.redaction.labels import UNSPACED, Label, Sort, find_labels, has_foreign_label
from memory_backlog.redaction.literals import Literal
from memory_backlog.redaction.model import CREDENTIAL, PASSWORD, Redaction, credential
from memory_backlog.redaction.prose import secret_after, secret_before, secret_below
from memory_backlog.redaction.scanning import line_before, lower, regex
from memory_backlog.redaction.values import Grade, grade


def find_labelled(text: str, lowered: str) -> Iterator[Redaction]:
    """Each label looks no further than its neighbours, which keeps the time linear."""
    found = find_labels(text, lowered)
    settled = 0
    for index, label in enumerate(found):
        if label.start < settled:
            continue
        kind = PASSWORD if label.sort in (Sort.PASSWORD, Sort.MAYBE_PASSWORD) else CREDENTIAL
        limit = found[index + 1].start if index + 1 < len(found) else len(text)
        secret, read_up_to = assigned_secret(text, label)
        secret = secret or secret_after(text, label, limit) or secret_below(text, label, limit)
        secret = secret or secret_before(text, label, settled)
        if secret and not _is_instruction(text, label, secret) and not _is_badge(text, label):
            yield credential(secret.start, secret.end, kind)
        settled = max(label.end, read_up_to, secret.end if secret else 0)


def _is_instruction(text: str, label: Label, value: Literal) -> bool:
    """Whether it says, in any language, what to put there: `tu_contraseña`, `ваш-ключ`, `sk-api03-여기에`."""
    if grade(value.text) is Grade.RANDOM and value.text.isascii():
        return False
    if regex(r"[-_](?:[^\0-\x7f]|[<{\s]|$)").match(text, value.end - 1):
        return True
    is_foreign_label = has_foreign_label(regex("[-_]").sub(" ", lower(value.text)))
    if value.text.isascii() or regex(r"\d").search(value.text):
        return grade(value.text) < Grade.MIXED and is_foreign_label
    return label.sort is not Sort.PASSWORD or is_foreign_label or max(value.text) >= UNSPACED


def _is_badge(text: str, label: Label) -> bool:
    """Codecov issues the token of a coverage badge to be published. It shows the picture and nothing else."""
    return text.endswith(".svg?", 0, label.start) and "codecov.io/" in line_before(text, label.start, 200)
