"""Placeholders: hidden from the detectors, and visible to readers."""

import re

from memory_backlog.redaction import model
from memory_backlog.redaction.model import Redaction
from memory_backlog.redaction.scanning import MASK, line_before, regex
from memory_backlog.redaction.vendors import PREFIXED, SHAPED

# Only our own wording is a placeholder. Otherwise `[redacted <a live token>]` would hide the token.
_KINDS = frozenset(
    kind.replace(" ", "-")
    for kind in [
        model.PASSWORD,
        model.CREDENTIAL,
        model.PASSWORD_HASH,
        model.PRIVATE_KEY,
        model.EMAIL,
        model.SESSION_ID,
        model.SESSION_URL,
        model.PRIVATE_TEXT,
        *(row[0] for row in (*PREFIXED, *SHAPED)),
    ]
)
_PLACEHOLDER = r"\[redacted[ -]([^][]{1,40})\](?: (?=[(:]))?"
_LINK_ADDRESS = r"(?:\]\(|\]: +(?=http)|<(?=http))[^\s)>]++$"
_BLOCK_MARKERS = " \t>-+*0123456789.)"


def masked(text: str) -> str:
    """The text with each placeholder blanked out, character for character."""
    return regex(_PLACEHOLDER).sub(_mask, text) if "[redacted" in text else text


def _mask(match: re.Match[str]) -> str:
    return MASK * len(match[0]) if match[1].replace(" ", "-") in _KINDS else match[0]


def outside(masked_text: str, findings: list[Redaction]) -> list[Redaction]:
    """The parts of the findings that are not placeholders already."""
    if not findings or MASK not in masked_text:
        return findings
    return [
        finding._replace(start=part.start(), end=part.end())
        for finding in findings
        for part in regex(f"[^{MASK}]+").finditer(masked_text, finding.start, finding.end)
    ]


def fitted(text: str, finding: Redaction) -> Redaction:
    """Spells the placeholder so that Markdown reads the text around it as before.

    In a link's address it has no space, which would end the link. It gets a space after it where Markdown would
    otherwise see a new link, `[…](x)`, or a definition, `[…]: x`, and hide text.
    """
    if finding.is_credential and regex(_LINK_ADDRESS).search(line_before(text, finding.start, 500)):
        return finding._replace(replacement=finding.replacement.strip().replace(" ", "-"))
    following = text[finding.end : finding.end + 1]
    is_syntax = following == "(" or (
        following == ":" and not line_before(text, finding.start, 40).strip(_BLOCK_MARKERS)
    )
    if is_syntax and finding.replacement.endswith("]"):
        return finding._replace(replacement=finding.replacement + " ")
    return finding
