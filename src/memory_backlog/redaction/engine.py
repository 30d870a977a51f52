"""Runs the detectors, settles their overlaps, and repeats until the result is stable."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import attrgetter

from memory_backlog.redaction import placeholders
from memory_backlog.redaction.commands import find_in_commands
from memory_backlog.redaction.context import find_in_tables, find_labelled, is_made_up
from memory_backlog.redaction.custom import find_patterns, is_allowed
from memory_backlog.redaction.encoded import find_encoded_hashes, find_password_hashes, find_private_keys
from memory_backlog.redaction.entropy import find_random_strings
from memory_backlog.redaction.model import PRIVATE_TEXT, Redaction, Rules, personal
from memory_backlog.redaction.opaque import find_opaque_keys
from memory_backlog.redaction.personal import find_emails, find_home_folders, find_sessions
from memory_backlog.redaction.scanning import long_words, lower, regex
from memory_backlog.redaction.tokens import find_vendor_tokens
from memory_backlog.redaction.web import find_in_requests

_DEFAULT_RULES = Rules()
_EXACT_PASSES = 3


def redact(text: str, rules: Rules = _DEFAULT_RULES) -> str:
    """The text with every finding replaced. Redacting the result changes nothing."""
    return _replace(text, find(text, rules))


def find(text: str, rules: Rules = _DEFAULT_RULES) -> list[Redaction]:
    """What `redact` replaces: sorted, never overlapping, and empty exactly when it changes nothing."""
    # A replacement can uncover a new match beside it, so the result is scanned again. Text built to uncover one
    # match a pass would make that quadratic: it loses whole lines instead and, failing that, everything.
    findings: list[Redaction] = []
    for finished_passes in range(_EXACT_PASSES + 2):
        uncovered = _scan(_replace(text, findings), rules)
        if not uncovered:
            return findings
        uncovered = _trace_back(uncovered, findings)
        if finished_passes >= _EXACT_PASSES:
            uncovered = list(_whole_lines(text, uncovered))
        findings = [placeholders.fitted(text, finding) for finding in _merge(findings + uncovered)]
    return _merge([personal(0, len(text), PRIVATE_TEXT), *findings])


def _scan(text: str, rules: Rules) -> list[Redaction]:
    """One pass of every detector."""
    text = placeholders.masked(text)
    lowered, long = lower(text), long_words(text)
    by_place = [
        *find_labelled(text, lowered),
        *find_in_commands(text, lowered),
        *find_in_requests(text, lowered),
        *find_in_tables(text),
    ]
    credentials = _merge(
        [
            *find_private_keys(text),
            *find_password_hashes(text),
            *find_encoded_hashes(text, long),
            *find_vendor_tokens(text, long),
            *(finding for finding in by_place if not is_made_up(text, finding)),
            *find_random_strings(text, long),
            *find_opaque_keys(text, long),
        ]
    )
    findings = [
        *(finding for finding in credentials if not is_allowed(text[finding.start : finding.end], rules.allow)),
        *find_sessions(text, lowered),
        *find_emails(text, rules.allow_emails),
        *find_home_folders(text, lowered),
        *find_patterns(text, rules),
    ]
    return placeholders.outside(text, _merge(findings))


def _merge(findings: Iterable[Redaction]) -> list[Redaction]:
    """Joins findings that overlap, under the name of the weightier; of equals, the one given first."""
    merged: list[Redaction] = []
    for finding in sorted(findings, key=attrgetter("start")):
        if merged and finding.start < (last := merged[-1]).end:
            _, _, *name = max(last, finding, key=_weight)
            merged[-1] = Redaction._make((last.start, max(last.end, finding.end), *name))
        else:
            merged.append(finding)
    return merged


def _weight(finding: Redaction) -> tuple[bool, int]:
    return finding.is_credential, finding.end - finding.start


def _replace(text: str, findings: list[Redaction]) -> str:
    pieces: list[str] = []
    position = 0
    for finding in findings:
        pieces += text[position : finding.start], finding.replacement
        position = finding.end
    return "".join(pieces) + text[position:]


def _trace_back(uncovered: list[Redaction], replaced: list[Redaction]) -> list[Redaction]:
    """Moves findings from their places in the redacted text to their places in the original."""
    if not replaced:
        return uncovered
    starts, growth = [], 0
    for finding in replaced:
        starts.append(finding.start + growth)
        growth += len(finding.replacement) - (finding.end - finding.start)

    def origin(index: int) -> tuple[int, int]:
        """The span of the original that became the character at this index."""
        nearest = bisect_right(starts, index) - 1
        if nearest < 0:
            return index, index + 1
        finding = replaced[nearest]
        beyond = index - starts[nearest] - len(finding.replacement)
        return (finding.start, finding.end) if beyond < 0 else (finding.end + beyond, finding.end + beyond + 1)

    return [found._replace(start=origin(found.start)[0], end=origin(found.end - 1)[1]) for found in uncovered]


def _whole_lines(text: str, findings: list[Redaction]) -> Iterator[Redaction]:
    """The findings, and the lines on which they start."""
    yield from findings
    starts = [finding.start for finding in findings]
    for line in regex(r"[^\r\n]+").finditer(text):
        if bisect_right(starts, line.end() - 1) > bisect_right(starts, line.start() - 1):
            yield personal(*line.span(), PRIVATE_TEXT)
