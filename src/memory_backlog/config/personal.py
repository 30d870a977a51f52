"""One person's settings, which are never committed and which the loop never reads."""

import re
from pathlib import Path
from typing import NamedTuple

from memory_backlog import files
from memory_backlog.config.project import Project, load_project, read_toml, redaction_lists, refuse_unknown_keys
from memory_backlog.errors import UsageError
from memory_backlog.redaction import Rules
from memory_backlog.user_folders import config_folder

_AUTO = r"""(?m)^([ \t]*["']?capture["']?[ \t]*=[ \t]*)["']+auto["']+"""


class Personal(NamedTuple):
    asks_first: bool
    patterns: tuple[str, ...]

    def added_to(self, rules: Rules) -> Rules:
        return rules._replace(personal_patterns=self.patterns)


def personal_file() -> Path:
    return Path(config_folder(), "config.toml")


def load_personal() -> Personal:
    path = personal_file()
    values = read_toml(path)
    refuse_unknown_keys(values, {"capture", "redaction"}, str(path))
    if (capture := values.get("capture", "auto")) not in ("auto", "ask"):
        raise UsageError(f'{path}: capture must be "auto" or "ask"')
    lists = redaction_lists(values.get("redaction", {}), {"patterns"}, str(path))
    return Personal(capture == "ask", lists.get("patterns", ()))


def load_with_personal_patterns(root: Path) -> Project:
    """The project as this person's commands see it."""
    project = load_project(root)
    return project._replace(redaction=load_personal().added_to(project.redaction))


def choose_asking() -> None:
    if load_personal().asks_first:
        return
    path = personal_file().resolve()
    text = files.without_bom(files.read_text(path)) if path.exists() else ""
    text, replaced = re.subn(_AUTO, r'\1"ask"', text, count=1)
    files.write_text(path, text if replaced else f'capture = "ask"\n{text}')
