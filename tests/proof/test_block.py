import pytest

from memory_backlog.errors import FileError
from memory_backlog.proof.block import CLOSING, OPENING, Block, read_block

RULE = "- Be brief ([why](rules/brief.md))"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_each_rule_is_known_by_the_link_to_its_mirror(newline):
    lines = ["\ufeff" + OPENING, RULE, "A sentence.", "* [Reworded](r/%ED%95%9C.md), see [this](http://x)", CLOSING]
    assert read_block(newline.join([*lines, "[Outside](rules/other.md)"])) == Block(0, 4, {"brief": 1, "한": 3})


@pytest.mark.parametrize("text", ["", f"```\n{OPENING}\n```\n", f"We write `{OPENING}` above them.\n"])
def test_a_marker_that_is_only_quoted_opens_no_block(text):
    assert read_block(text) is None


@pytest.mark.parametrize("line", [f"<!-- {RULE} -->", f"<!--\n{RULE}\n-->", f"```\n{RULE}\n```", r"- \[x\](brief.md)"])
def test_a_link_that_is_commented_out_or_quoted_is_no_rule(line):
    assert read_block(f"{OPENING}\n{line}\n{CLOSING}\n").rules == {}


@pytest.mark.parametrize(
    ("lines", "error"),
    [
        ([OPENING, RULE], "AGENTS.md:1: the block of rules has no end"),
        ([RULE, CLOSING], "AGENTS.md:2: the block of rules has no start"),
        ([CLOSING, OPENING], "AGENTS.md:1: the block of rules has no start"),
        ([OPENING, CLOSING, OPENING, CLOSING], f"AGENTS.md:3: {OPENING} is there more than once"),
    ],
)
def test_a_damaged_or_doubled_block_is_named_with_its_line(lines, error):
    with pytest.raises(FileError) as raised:
        read_block("\n".join(lines))
    assert raised.value.at("AGENTS.md").startswith(error)
