"""Credentials that a label gives away: assigned to it, or named near it in a sentence."""

from collections.abc import Iterator

from memory_backlog.redaction.assignments import assigned_secret
from memory_backlog.redaction.labels import Sort, find_labels
from memory_backlog.redaction.model import CREDENTIAL, PASSWORD, Redaction, credential
from memory_backlog.redaction.prose import secret_after, secret_before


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
        secret = secret or secret_after(text, label, limit) or secret_before(text, label, settled)
        if secret:
            yield credential(secret.start, secret.end, kind)
        settled = max(label.end, read_up_to, secret.end if secret else 0)
