from datetime import date

import pytest

from memory_backlog.errors import Failure
from memory_backlog.mirror.entry import Entry
from memory_backlog.proof.adr_draft import draft_adr
from memory_backlog.proof.adr_index import Listing, with_row
from memory_backlog.redaction import Rules
from tests.support.memories import write

DAY = date(2026, 1, 2)


def draft(root, name="Don't skip hooks.", body=""):
    return root / draft_adr(root, Entry("hooks", "rules/hooks.md", name, body=body), Rules(), DAY)


@pytest.mark.parametrize("why", ["**Why:** ", "**Why**: ", "## Why\n\n"])
def test_the_why_becomes_the_context_and_the_rest_the_decision(home, why):
    body = f"# Hooks\n\nRun them.\n\n{why}It broke sam@corp.io.\n\n## How to apply\n\n```\n# Why\n```"
    path = draft(home, body=body)
    assert path == home / "docs/adr/0001-dont-skip-hooks.md"
    assert path.read_text().split("\n\n")[:-1] == [
        *("# ADR-0001: Don't skip hooks", "**Status:** Proposed", "**Date:** 2026-01-02"),
        "## Context",
        "A coding agent had to be told this rule. The correction is kept in `rules/hooks.md`.",
        "It broke [redacted email].",
        *("## Decision", "Run them.", "### How to apply", "```\n# Why\n```", "## Consequences"),
    ]


def test_it_takes_the_number_after_the_highest(home):
    for name in ("0002-a.md", "ADR-007-b.rst", "2020-01-02-notes.md", "template.md"):
        write(home / "docs/adr" / name, "")
    assert draft(home).name.startswith("0008-")


def test_it_joins_the_records_that_the_repository_has(home):
    write(home / "docs/adr/template.md", "")
    write(home / "docs/decisions/0001-first.md", "")
    assert draft(home) == home / "docs/decisions/0002-dont-skip-hooks.md"


@pytest.mark.parametrize(("link", "target"), [("docs/adr/README.md", "notes.md"), ("docs/adr", ""), ("docs", "")])
def test_a_committed_link_is_not_followed_out_of_the_repository(repo, home, link, target):
    write(home / "notes.md", "mine\n")
    repo.git("rm", "-r", "docs")
    (repo.root / link).parent.mkdir(parents=True, exist_ok=True)
    (repo.root / link).symlink_to(home / target)
    repo.commit()
    with pytest.raises(Failure, match=f"{link} is a committed link"):
        draft(repo.root)
    assert [path.read_text() for path in home.rglob("*.md")] == ["mine\n"]
    assert repo.is_clean


@pytest.mark.parametrize(
    ("name", "stem"),
    [("../?", "decision"), ("테스트 먼저", "테스트-먼저"), ("규" * 300, "규" * 33), ("word " * 50, "word")],
)
def test_any_title_makes_a_file_name(home, name, stem):
    assert draft(home, name).stem.removeprefix("0001-").replace("-word", "") == stem


@pytest.mark.parametrize(
    "index",
    [
        "| ADR | Title | Status | Owner |\n|--|--|--|--|\n| [0002](0002-b.md) | B | Accepted | Sam |\n"
        "+| [0003](0003-c.md) | C \\| D | Proposed |  |\n\n- 2020-01-02: began\n",
        "| # | Date |\n|--|--|\n+| [ADR-0003](0003-c.md) | 2026-01-02 |\n| ADR-0002 | x |\n| ADR-0001 | x |\n",
        "| Title | Status |\n|--|--|\n| [B](./0002-b.md) | Accepted |\n+| [C \\| D](0003-c.md) | Proposed |\n",
        "| Key | Use |\n|--|--|\n| Draft | x |\n\n| No. | Decision |\n|--|--|\n+| [0003](0003-c.md) | C \\| D |\n",
        "* [1. A](0001-a.md)\r\n* [2. B](0002-b.md)\r\n+* [ADR-0003: C \\| D](0003-c.md)\r\n\r\n<!-- end -->\r\n",
        "1. [A](0001-a.md)\n2. [B](0002-b.md)\n+3. [ADR-0003: C \\| D](0003-c.md)\n",
        "# Decisions\n\n- 100 words at most\n+\n+- [ADR-0003: C \\| D](0003-c.md)\n",
    ],
)
def test_the_row_follows_the_indexs_own_form(index):
    """The lines marked + are the ones to be added."""
    before = "".join(line for line in index.splitlines(keepends=True) if not line.startswith("+"))
    assert with_row(before, Listing(3, "0003-c.md", "C | D", DAY)) == index.replace("\n+", "\n")
