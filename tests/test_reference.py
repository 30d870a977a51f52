"""The manual's reference names exactly the commands, flags and settings that exist."""

import re
from datetime import timedelta

import click
import pytest

from memory_backlog import Settings, TickResult
from memory_backlog.cli.main import cli
from memory_backlog.cli.scaffold import scaffold
from memory_backlog.config.keys import DEFAULT_MIRROR_DIR
from memory_backlog.config.project import DEPLOYMENT_KEYS
from memory_backlog.config.settings import ALIASES
from tests.support.source import ROOT

REFERENCE = (ROOT / "docs/reference.md").read_text("utf-8")
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md"), *(ROOT / "docs/adr").glob("*.md")]


def table(heading):
    section = REFERENCE.partition(f"\n## {heading}\n")[2].partition("\n#")[0]
    return [re.split(r"(?<!\\)\|", row)[1:-1] for row in section.splitlines() if row.startswith("| `")]


def test_commands_and_their_flags():
    documented = {
        usage.strip(" `").split()[0].strip("`"): set(re.findall(r"--[a-z-]+", usage)) for usage, _ in table("Commands")
    }
    options = {
        name: [p for p in command.params if isinstance(p, click.Option)] for name, command in cli.commands.items()
    }
    assert documented == {name: {option.opts[0] for option in found} for name, found in options.items()}


def test_settings_with_their_defaults_aliases_and_limits():
    rows = {re.search("`(.+?)`", name)[1]: (name, default, meaning) for name, default, meaning in table("Settings")}
    assert rows.keys() == Settings.model_fields.keys() - {"policy"}
    for key, (name, default, meaning) in rows.items():
        assert ("*" in name) == (key in DEPLOYMENT_KEYS)
        assert [alias for alias in ALIASES.get(key, ()) if f"`{alias}`" not in meaning] == []
        actual = Settings.model_fields[key].default
        if isinstance(actual, bool | int | str | timedelta):
            assert getattr(Settings(**{key: default.strip(" `")}), key) == actual


def test_the_keys_of_a_result():
    assert (
        re.findall(r'"(\w+)":', REFERENCE.partition("```json")[2].partition('"actions"')[0])
        == list(TickResult("").to_dict())[:-3]
    )


def test_our_own_mirror_folder_has_the_readme_that_init_writes():
    path = f"{DEFAULT_MIRROR_DIR}/README.md"
    assert (ROOT / path).read_text("utf-8") == scaffold(DEFAULT_MIRROR_DIR, None)[path]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
