"""The ways in which people write a pull request, a commit, a decision record or a file in `promoted_in`."""

import posixpath
import re

_REPO = r"(?P<repo>[\w.-]+/[\w.-]+)"
_NUMBERS = (
    r"(?:(?:PR|pull request|issue) ?#?|#|GH-)(?P<number>[0-9]{1,9})",
    r"(?P<number>[0-9]{1,6})",  # a longer one is a commit
    rf"{_REPO}#(?P<number>[0-9]{{1,9}})",
    rf"https?://[^/\s]+/{_REPO}/(?:pull|issues)/(?P<number>[0-9]{{1,9}})(?:[/?#]\S*)?",
)
_COMMITS = (r"(?:commit )?(?P<sha>[0-9a-f]{7,64})", rf"https?://[^/\s]+/{_REPO}/commit/(?P<sha>[0-9a-f]{{7,64}})")
_FILE_NAME = r"(?!v?[0-9]+\.[0-9])[\w./@+-]*(?:\w\.[A-Za-z]\w{0,7}|/)"  # and no version, such as v2.1.x
_PRODUCT_NAME = (  # Next.js, node.js, ASP.NET, pre-commit.ci
    r"(?:[A-Z][\w.]*/)?(?:[A-Z][A-Za-z0-9]*|node|next|nuxt|vue|react|express|three|d3)\.(?i:js)"
    r"|[\w.-]+\.(?i:net|io|com|dev|ai|app|ci)"
)


def cited_number(reference: str, repo: str | None = None) -> int | None:
    """The number of a pull request or an issue, unless it is in another repository than `repo`."""
    number = _cited(reference, _NUMBERS, repo).get("number")
    return int(number) if number else None


def cited_commit(reference: str, repo: str | None = None) -> str | None:
    return _cited(reference, _COMMITS, repo).get("sha")


def cited_record(reference: str) -> int | None:
    """The number in `ADR-7`."""
    match = re.match(r"(?i)ADR[-_ #]*([0-9]{1,6})\b", reference)
    return int(match[1]) if match else None


def cited_path(reference: str) -> tuple[str, str]:
    """The path and the test in `tests/test_a.py::test_one`. A line number or an anchor after the path is dropped."""
    written, _, test = reference.partition("::")
    path = re.sub(r"(?::[0-9-]+|#[\w-]+)$", "", written.replace("\\", "/"))
    return (path and posixpath.normpath(path) + "/" * path.endswith("/")), test


def is_file_name(path: str) -> bool:
    """Whether this can only be meant as a file or a folder. `CI/CD`, `v2.1.x` and `Next.js` are free text."""
    return bool(re.fullmatch(_FILE_NAME, path) and not re.fullmatch(_PRODUCT_NAME, path))


def _cited(reference: str, forms: tuple[str, ...], repo: str | None) -> dict[str, str]:
    for form in forms:
        if match := re.fullmatch(form, reference.strip("`"), re.IGNORECASE):
            parts = match.groupdict()
            return parts if parts.get("repo", "").lower() in ("", (repo or "").lower()) else {}
    return {}
