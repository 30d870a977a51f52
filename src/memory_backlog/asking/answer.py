"""Reading an agent's answer, which is only data, and checking each guard in it."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from memory_backlog.asking.prompt import NONE
from memory_backlog.asking.rule_file import RuleFile
from memory_backlog.drafts.source import line_of
from memory_backlog.errors import FileError
from memory_backlog.guards.examples import faults
from memory_backlog.guards.parsing import parse_guard
from memory_backlog.markdown import visit_blocks

if TYPE_CHECKING:
    from markdown_it.token import Token

_LONGEST_NAME = 60


class Block(NamedTuple):
    """A guard as the agent wrote it."""

    name: str
    text: str


class Checked(NamedTuple):
    block: Block
    faults: list[str]
    path: str = ""
    """The file that its `source` names."""
    words: str = ""


def blocks_of(answer: str) -> list[Block] | None:
    """None if the text is no answer: it has no guard, and does not say that there is none."""
    blocks = []

    def visit(token: "Token") -> None:
        if token.type == "fence" and (opening := re.fullmatch(r"toml\s+(\S.*)", token.info.strip())):
            blocks.append(Block(plain_name(opening[1]), token.content))

    # With no blank line between, a block that follows a tag such as `</think>` would be read as HTML.
    visit_blocks(answer.replace("\n```toml ", "\n\n```toml "), visit)
    lines = answer.strip().splitlines()  # a program that repeats its prompt has the word in the middle
    says_none = any(line.strip(" \t*_`.\"'").upper() == NONE for line in lines[:1] + lines[-1:])
    return list(dict.fromkeys(blocks)) if blocks or says_none else None


def plain_name(name: str) -> str:
    """The name becomes a file's, so it keeps only letters, digits and hyphens."""
    words = re.findall("[a-z0-9]+", name.lower().removesuffix(".toml"))
    return "-".join(words)[:_LONGEST_NAME].rstrip("-") or "rule"


def check(block: Block, sent: Mapping[str, tuple[RuleFile, str]], is_personal: bool = False) -> Checked:
    """`sent` has each file of the request and the text that was sent for it, by the path that was sent."""
    try:
        guard = parse_guard(block.name, block.text.encode(), is_personal)
    except FileError as error:
        return Checked(block, [f"line {error.line}: {error.cause}" if error.line else error.cause])
    found = faults(guard)
    path, _, words = (guard.source or "").partition("::")
    if path not in sent:
        return Checked(block, [*found, 'it needs source = "PATH::words", with the path of a file in this request'])
    file, text = sent[path]
    if not (line_of(words, file.text) and line_of(words, text)):
        found.append(f"the words of its source are not in {path} (copy them exactly, and none that was redacted)")
    return Checked(block, found, file.path, words)
