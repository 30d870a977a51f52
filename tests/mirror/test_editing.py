import errno
import os

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.errors import FileError
from memory_backlog.mirror.editing import save_values, values_of, with_key, with_values, without_values
from memory_backlog.mirror.entry import Status, Values
from memory_backlog.mirror.reading import read_entry
from tests.support.repository import mirror
from tests.support.values import FRONTMATTER_NOISE, TEXT

OPEN = Values(Status.ISSUE_OPEN, 7)
WORDS = st.none() | TEXT.map(str.strip).filter(bool)
VALUES = st.builds(
    Values, st.sampled_from(Status), st.none() | st.integers(1, 10**6) | st.just("local-3"), WORDS, WORDS
)
OTHER_LINES = [
    "# why",
    "",
    "name: Undo PR #12",
    "x: 'a # b'",
    "wrapped: one\n  two",
    "nest:\n  issue: 9",
    "block: |\n  a",
]


@st.composite
def layouts(draw):
    """A function that writes a mirror with given values, and comments and other keys all around them."""
    order = draw(st.permutations([*Values._fields, *OTHER_LINES]))
    gaps = {key: draw(st.sampled_from([" ", "   ", " # above\n  "])) for key in Values._fields}
    tails = {key: draw(st.sampled_from(["", "  ", " # note"])) for key in Values._fields}
    start, newline = draw(st.sampled_from(["", "\ufeff", "\n"])), draw(st.sampled_from(["\n", "\r\n"]))

    def write(*written):
        values = dict(zip(Values._fields, written, strict=True))
        lines = [f"{line}:{gaps[line]}{values[line]}{tails[line]}" if line in values else line for line in order]
        return (start + "\n".join(["---", *lines, "---", "status: pending", "---"])).replace("\n", newline)

    return write


@given(layouts())
def test_an_edit_changes_its_values_and_no_other_byte(write):
    edited = with_values(write("Pending", "~", "null", '"kept"'), Values(Status.PROMOTED, 7, "#57", "kept"))
    assert edited == write("promoted", "7", "'#57'", '"kept"')


@given(layouts(), VALUES, VALUES)
def test_any_values_read_back_the_same_here_and_in_strict_yaml(write, first, second):
    text = write("pending", "null", "null", "null")
    edited = with_values(with_values(text, first), second)
    strict = next(yaml.safe_load_all(edited.removeprefix("\ufeff")))
    assert values_of(edited) == second == tuple(strict[key] for key in Values._fields)
    assert without_values(edited) == without_values(text)


@given(FRONTMATTER_NOISE, VALUES)
def test_whatever_can_be_read_is_edited_truly_or_refused(noise, values):
    text = f"---\n{noise}\n---\nBody\n"
    try:
        before, edited = read_entry("a.md", text), with_values(text, values)
    except FileError:
        return
    after = read_entry("a.md", edited)
    assert after == before._replace(values=values, issue_repo=None, frontmatter=after.frontmatter)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("name: x\r\n", "name: x\r\nstatus: issue-open\r\nissue: 7\r\n"),
        ("status:\r\nissue:   # none\r\n", "status: issue-open\r\nissue: 7   # none\r\n"),
        ("status:pending\r\nissue: '#7'\r\n", "status: issue-open\r\nissue: '#7'\r\n"),
        ("status: >\r\n  pending\r\n\r\nissue: 7\r\n", "status: issue-open\r\n\r\nissue: 7\r\n"),
    ],
)
def test_keys_are_added_and_respelled_only_where_needed(before, after):
    assert with_values(f"---\r\n{before}---", OPEN) == f"---\r\n{after}---"


@given(layouts())
def test_an_optional_key_comes_and_goes_and_leaves_every_other_byte(write):
    text = write("promoted", "7", "'#57'", "null")
    added = with_key(text, "relapsed", "2026-06-01")
    assert read_entry("a.md", added).relapsed == "2026-06-01"
    assert with_key(added, "relapsed", None) == text


@given(FRONTMATTER_NOISE, st.sampled_from([None, "2026-06-01"]))
def test_an_optional_key_is_edited_truly_or_refused(noise, day):
    text = f"---\n{noise.replace('name:', 'relapsed:')}\n---\nBody\n"
    try:
        before, edited = read_entry("a.md", text), with_key(text, "relapsed", day)
    except FileError:
        return
    after = read_entry("a.md", edited)
    assert after == before._replace(relapsed=day, frontmatter=after.frontmatter)


def test_a_repeated_key_is_removed_everywhere_and_the_comments_around_it_stay():
    text = "---\n# above\nrelapsed: 2026-01-01\n# below\nname: x\nRelapsed:\n  2026-02-02\n---\n"
    assert with_key(text, "relapsed", None) == "---\n# above\n# below\nname: x\n---\n"


@pytest.mark.parametrize(
    ("text", "limit"),
    [(mirror(body="x" * (1 << 20))[: 1 << 20], "1 MiB"), (f"---\nname: {'x' * ((64 << 10) - 7)}\n---\n", "64 KiB")],
    ids=["file", "frontmatter"],
)
def test_an_edit_that_would_cross_a_size_limit_is_refused(text, limit):
    with pytest.raises(FileError, match=f"this edit .* {limit}"):
        with_values(text, Values(Status.ISSUE_OPEN, 1234))
    with pytest.raises(FileError, match=f"this edit .* {limit}"):
        with_key(text, "priority", "high")


def test_a_comment_is_a_change_beyond_the_values():
    assert without_values(mirror(status="wontfix", issue=3)) == without_values(mirror().replace("\n", "\r\n"))
    assert without_values(mirror(status="pending # soon")) != without_values(mirror())


def test_saving_keeps_the_mode_and_yields_to_a_persons_edit(tmp_path):
    path = tmp_path / "a.md"
    path.write_text(mirror())
    path.chmod(0o751)
    assert save_values(path, Values(), OPEN)
    assert not save_values(path, Values(), Values(Status.WONTFIX))
    assert values_of(path.read_text()) == OPEN
    assert path.stat().st_mode & 0o777 == 0o751


def test_a_full_disk_leaves_the_old_file_and_no_other(home, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (home / "a.md").write_text(mirror())
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"a\.md"):
        save_values(home / "a.md", Values(), OPEN)
    assert {path.name: path.read_text() for path in home.iterdir()} == {"a.md": mirror()}
