"""What each agent's file tools would write."""

import difflib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory_backlog.agents.registry import AGENTS
from memory_backlog.guards.disk import Disk, NoDisk
from tests.support.memories import write

OLD = "x = 1\ny = 1\nx = 1  # again\n"


def patch(*lines):
    return "\n".join(["*** Begin Patch", *lines, "*** End Patch", ""])


def summary(activity, root):
    return [(one.path_from(root), one.on, [text for _, text in one.added]) for one in activity.writes]


@pytest.fixture
def writes(home):
    write(home / "a.py", OLD)
    return lambda agent, tool, given: summary(AGENTS[agent].tools[tool](given, str(home), Disk()), str(home))


@pytest.mark.parametrize(
    ("agent", "tool", "given"),
    [
        ("claude", "Write", {"file_path": "~/a.py", "content": OLD.replace("y = 1", "y = 2")}),
        ("claude", "Edit", {"file_path": "a.py", "old_string": "1\ny = 1", "new_string": "1\ny = 2"}),
        ("copilot", "Write", {"path": "a.py", "file_text": OLD.replace("y = 1", "y = 2")}),
        ("copilot", "Edit", {"path": "a.py", "old_str": "y = 1", "new_str": "y = 2"}),
        ("copilot", "Edit", patch("*** Update File: a.py", "@@", "-y = 1", "+y = 2")),
        ("codex", "apply_patch", {"command": patch("*** Update File: ./a.py", " x = 1", "-y = 1", "+y = 2")}),
        ("codex", "apply_patch", {"command": patch("*** Update File: a.py", "@@ x", "+y = 2", "*** End of File")}),
        ("codex", "apply_patch", {"command": patch("*** Delete File: a.py", "*** Add File: a.py", "+x = 1", "+y = 2")}),
        ("gemini", "write_file", {"file_path": "a.py", "content": "x = 1\r\ny = 2\r\n"}),
        ("gemini", "replace", {"file_path": "a.py", "old_string": "y  =  1\nkept", "new_string": "y = 2\nkept"}),
    ],
)
def test_only_the_new_line_is_added(writes, agent, tool, given):
    assert writes(agent, tool, given) == [("a.py", "change", ["y = 2"])]


@pytest.mark.parametrize(("flags", "added"), [({}, ["x = 2"]), ({"replace_all": True}, ["x = 2", "x = 2  # again"])])
def test_an_edit_is_judged_on_whole_lines(writes, flags, added):
    given = {"file_path": "a.py", "old_string": "x = 1", "new_string": "x = 2", **flags}
    assert writes("claude", "Edit", given) == [("a.py", "change", added)]


def test_each_edit_of_several_sees_the_one_before(writes):
    edits = [{"old_string": "y = 1", "new_string": "y = 2"}, {"old_string": "2", "new_string": "3"}]
    assert writes("claude", "MultiEdit", {"file_path": "a.py", "edits": edits}) == [("a.py", "change", ["y = 3"])]


def test_an_edit_with_nothing_to_replace_creates_the_file(writes):
    given = {"file_path": "b.py", "old_string": "", "new_string": "z"}
    assert writes("claude", "Edit", given) == [("b.py", "create", ["z"])]


def test_the_old_lines_of_a_large_file_are_not_new(home, writes):
    write(home / "a.py", OLD * 100_000)
    assert writes("claude", "Write", {"file_path": "a.py", "content": OLD}) == [("a.py", "change", [])]


@pytest.mark.parametrize(
    ("cell", "mode", "added"),
    [("one", "replace", ["b"]), ("cell-0", None, ["b"]), ("one", "insert", ["a", "b"]), ("one", "delete", [])],
)
def test_a_notebook_is_judged_on_the_cells_source(home, writes, cell, mode, added):
    write(home / "n.ipynb", json.dumps({"cells": [{"id": "one", "source": ["a\n", "c"]}]}))
    given = {"notebook_path": "n.ipynb", "cell_id": cell, "edit_mode": mode, "new_source": "a\nb"}
    assert writes("claude", "NotebookEdit", given) == [("n.ipynb", "change", added)]


def test_a_patch_can_move_add_and_delete_at_once(writes):
    move = "*** Update File: a.py", "*** Move to: src/a.py", "@@", "-y = 1", "+y = 2"
    text = patch(*move, "*** Add File: b.py", "+*** Add File: c.py", "*** Delete File: d.py")
    assert writes("codex", "apply_patch", {"command": text}) == [
        ("a.py", "delete", []),
        ("src/a.py", "create", ["y = 2"]),
        ("b.py", "create", ["*** Add File: c.py"]),
        ("d.py", "delete", []),
    ]


@pytest.mark.parametrize(
    ("tool", "path", "read"),
    [
        ("replace", "b.py", "src/b.py"),
        ("replace", "c.py", "c.py"),
        ("write_file", "@src/b.py", "src/b.py"),
        ("write_file", "@types/d.ts", "@types/d.ts"),
    ],
)
def test_a_path_is_read_as_gemini_reads_it(repo, tool, path, read):
    for name in ("src/b.py", "src/c.py", "lib/c.py", "@types/a.ts"):
        repo.write(name, "a")
    [one] = AGENTS["gemini"].tools[tool]({"file_path": path, "old_string": "a"}, str(repo.root), Disk()).writes
    assert one.path_from(str(repo.root)) == read


def test_a_patchs_heading_may_be_indented_outside_a_hunk(writes):
    text = patch(" *** Delete File: b.py", "*** Update File: a.py", "@@", " *** Delete File: c.py")
    assert [path for path, *_ in writes("codex", "apply_patch", {"command": text})] == ["b.py", "a.py"]


def test_gemini_names_a_commands_folder_apart(writes):
    given = {"command": "touch b.py", "dir_path": "src"}
    assert writes("gemini", "run_shell_command", given) == [("src/b.py", "create", [])]


LINES = st.lists(st.sampled_from(["a", "ba", " a", "+a", "-a", "@@", "*** End Patch"]), max_size=12)


class OneFile(NoDisk):
    def __init__(self, lines):
        super().__init__()
        self.content = "".join(f"{line}\n" for line in lines)

    def text(self, *_):
        return self.content


@given(LINES, LINES, st.integers(0, 3))
def test_a_patch_adds_what_writing_the_whole_file_would(old, new, context):
    hunks = list(difflib.unified_diff(old, new, n=context, lineterm=""))[2:]
    patched = AGENTS["codex"].tools["apply_patch"](patch("*** Update File: a", *hunks), "/", OneFile(old))
    written = AGENTS["claude"].tools["Write"]({"path": "a", "content": OneFile(new).content}, "/", OneFile(old))
    assert sorted(summary(patched, "/")[0][2]) == sorted(summary(written, "/")[0][2])


KEYS = st.sampled_from(["command", "file_path", "content", "old_string", "new_string", "edits", "cell_id", "dir_path"])
ANYTHING = st.recursive(
    st.none() | st.integers() | st.text(), lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=8
)


@given(ANYTHING, st.sampled_from([tool for agent in AGENTS.values() for tool in agent.tools.values()]))
def test_input_of_any_shape_can_be_read(given, tool):
    assert all(one.path.startswith("/") for one in tool(given, "/app", NoDisk()).writes)
