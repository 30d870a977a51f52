"""Recording a correction that has no memory behind it."""

import re
from datetime import date

from memory_backlog import redaction
from memory_backlog.capture.correction import Correction, is_private_name, new_mirror, require_slug
from memory_backlog.config.project import Project
from memory_backlog.errors import Failure, FileError, UsageError
from memory_backlog.git.people import identities
from memory_backlog.markdown import split_lines
from memory_backlog.mirror.folder import is_entry_name
from memory_backlog.mirror.reading import read_entry
from memory_backlog.redaction.cautions import find_cautions
from memory_backlog.redaction.names import People

ORIGIN = "memory-backlog add"
_SLUG_WORDS, _SLUG_LENGTH = 8, 60


def add_correction(project: Project, rule: str, why: str, slug: str | None, today: date) -> tuple[str, list[str]]:
    """Writes a pending mirror. Returns its path from the root, and what a person should know about its text."""
    rules = project.redaction
    typed = [_as_text(rule), _as_text(why)]
    rule, why = public = [redaction.redact(part, rules) for part in typed]
    if not rule:
        raise UsageError('TEXT is empty; give the rule, such as "Never edit generated files"')
    if slug is None:
        slug = _slug_from(rule, rules)
    require_slug(slug, rules)
    path = f"{project.mirror_dir}/{slug}.md"
    correction = Correction(rule.partition("\n")[0], "", f"{rule}\n\n**Why:** {why}" if why else rule, ORIGIN)
    try:
        text = new_mirror(correction.origin, correction, today)
        read_entry(path, text)
    except FileError as error:
        raise UsageError(f"TEXT cannot be recorded: {error.cause}") from None
    remarks = ["private text was redacted"] * (public != typed)
    remarks += [caution.message for caution in find_cautions(text, People(identities(project.root)), rules.allow)]
    project.mirror_folder.mkdir(parents=True, exist_ok=True)
    try:
        with (project.root / path).open("xb") as file:
            file.write(text.encode())
    except FileExistsError:
        raise Failure(f"{path} exists already; edit it, or choose another name with --as SLUG") from None
    return path, remarks


def _as_text(argument: str) -> str:
    """Bytes that are not UTF-8 reach a program as surrogates, which no file can hold."""
    return "\n".join(split_lines(argument.encode(errors="replace").decode().strip()))


def _slug_from(rule: str, rules: redaction.Rules) -> str:
    """The first words of the rule, as in `never-edit-generated-files`."""
    words = re.findall(r"[^\W_]+", re.sub(r"\[redacted[^]]*\]|['\u2019]", "", rule).lower())
    slug = "-".join(words[:_SLUG_WORDS])[:_SLUG_LENGTH].rstrip("-")
    if not slug or not is_entry_name(f"{slug}.md") or is_private_name(slug, rules):
        raise UsageError("no file name can be made from TEXT; give one with --as SLUG")
    return slug
