"""The manual names exactly the commands, flags, settings and packages that exist, and its links lead somewhere."""

import re
import tomllib
from datetime import timedelta
from typing import get_args

import click
import pytest

from memory_backlog import Settings, TickResult
from memory_backlog.cli.main import cli
from memory_backlog.cli.scaffold import scaffold
from memory_backlog.config.keys import DEFAULT_MIRROR_DIR
from memory_backlog.config.project import DEPLOYMENT_KEYS
from memory_backlog.config.settings import ALIASES
from memory_backlog.guards.kinds import KINDS
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.loop.result import TickStatus
from tests.support.source import ROOT

REFERENCE = (ROOT / "docs/reference.md").read_text("utf-8")
CONTRIBUTING = (ROOT / "CONTRIBUTING.md").read_text("utf-8")
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md"), *(ROOT / "docs/adr").glob("*.md")]
FOR_THE_DEPLOYMENT, FOR_THE_FILE = "### For the deployment only", "### For the file or the deployment"
FLAG = r"--[a-z-]+"


def table(heading):
    """The rows under a heading, and under its subheadings, whose first cell is code."""
    level = heading.partition(" ")[0]
    section = re.split(rf"\n#{{2,{len(level)}}} ", REFERENCE.partition(f"\n{heading}\n")[2])[0]
    return [re.split(r"(?<!\\)\|", row)[1:-1] for row in section.splitlines() if row.startswith("| `")]


def names_in(rows):
    return {name for row in rows for name in re.findall("`(.+?)`", row[0])}


def flags_by_command(group, prefix=""):
    """`guard hook` reads its own arguments, so its flag is only in its usage line."""
    found = {}
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            found |= flags_by_command(command, f"{prefix}{name} ")
        else:
            spellings = [one.opts[0] if isinstance(one, click.Option) else one.metavar or "" for one in command.params]
            found[prefix + name] = set(re.findall(FLAG, " ".join(spellings)))
    return found


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", re.sub(r"(?s)```.*?```", "", page.read_text("utf-8")))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_commands_and_their_flags():
    usages = [usage.strip(" `") for usage, _ in table("## Commands")]
    documented = {re.match("[a-z ]+", usage)[0].strip(): set(re.findall(FLAG, usage)) for usage in usages}
    assert documented == flags_by_command(cli)


def test_each_setting_is_listed_where_it_may_be_set():
    assert names_in(table(FOR_THE_DEPLOYMENT)) == DEPLOYMENT_KEYS
    assert names_in(table(FOR_THE_FILE)) == Settings.model_fields.keys() - DEPLOYMENT_KEYS - {"policy"}


def test_settings_with_their_defaults_and_aliases():
    for name, default, meaning in [*table(FOR_THE_DEPLOYMENT), *table(FOR_THE_FILE)]:
        key = name.strip(" `")
        assert [alias for alias in ALIASES.get(key, ()) if f"`{alias}`" not in meaning] == []
        actual = Settings.model_fields[key].default
        if isinstance(actual, bool | int | str | timedelta):
            assert getattr(Settings(**{key: default.strip(" `")}), key) == actual


def test_every_event_that_is_logged_by_name():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    logged = set(re.findall(r'(?:\blog|_log_note)\("(\w+)"', source))
    assert "run" in logged
    assert logged - names_in(table("## Log events")) == set()


def test_the_statuses_of_a_result():
    assert set(get_args(TickStatus)) - names_in(table("### The result of a tick")) == set()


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
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


def test_contributors_are_told_of_every_make_target():
    targets = re.findall(r"(?m)^([a-z]+):", (ROOT / "Makefile").read_text("utf-8"))
    assert [target for target in targets if f"`make {target}`" not in CONTRIBUTING] == []


def test_the_map_of_the_code_has_the_layers_that_import_linter_holds():
    layers = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"][0]
    rows = re.findall(r"(?m)^\| `(\w+)(?:/|\.py)` ", CONTRIBUTING)
    depth = {name: at for at, layer in enumerate(layers["layers"]) for name in layer.split(" | ")}
    assert sorted(rows) == sorted(depth)
    assert rows == sorted(rows, key=depth.get)


def test_the_page_on_guards_has_every_key_and_its_examples_parse():
    page = (ROOT / "docs/guards.md").read_text("utf-8")
    for name, kind in KINDS.items():
        rows = re.search(rf"(?m)^\| `\[\[{name}\]\]` .*\n(?:\| \|.*\n)*", page)[0]
        assert {key for row in rows.splitlines() for key in re.findall(r"`(\w+)`", row.split("|")[2])} == {*kind.keys()}
    for block in re.findall(r"(?s)```toml\n(.*?)```", page):
        start = "" if block.startswith("message") else 'message = "No."\n'
        parse_guard("a", (start + block + ('[[commit]]\ntext = "a"' if "\n[[" not in f"\n{block}" else "")).encode())
