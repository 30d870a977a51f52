"""The tree that a shell command is read into. It keeps only what decides which commands run, and on what text."""

from __future__ import annotations

UNKNOWN = "\x1a"
"""Stands in a text for what only running the command would tell: `"fix $ID"` is read as `"fix " + UNKNOWN`."""

UNKNOWN_LINES = UNKNOWN + "\n"
"""The output of a program that we do not know, or the text of a file that we cannot read."""

MAX_DEPTH = 40
"""How deeply commands may nest. An opening bracket below that is passed over, so that no input overflows the stack."""


class Substitution:
    """Commands inside a word, and what takes their place in it.

    `use` is "text" for `"$(x)"`, "words" for an unquoted `$(x)`, "file" for `<(x)`, and "nothing" where the output is
    only a step to something unknown, as in `${a:-$(x)}`.
    """

    def __init__(self, script: Script, use: str) -> None:
        self.script = script
        self.use = use


class Word:
    """One word, with its quotes removed."""

    def __init__(self) -> None:
        self.parts: list[str | Substitution] = []
        self.has_braces = False  # unquoted ones, as in `a.{js,css}`


class Redirect:
    """Such as `2> log`. The target of a heredoc is its body."""

    def __init__(self, descriptor: str, operator: str, target: Word) -> None:
        self.descriptor = descriptor
        self.operator = operator
        self.target = target


class Simple:
    """A program with its arguments. The `preamble` holds words that are expanded but not run, such as `A=$(x)`."""

    def __init__(self, preamble: list[Word]) -> None:
        self.preamble = preamble
        self.words: list[Word] = []
        self.redirects: list[Redirect] = []


class Compound:
    """A group, loop, condition or function body. Every branch counts as run, once."""

    def __init__(self, body: Script, is_subshell: bool = False) -> None:
        self.body = body
        self.is_subshell = is_subshell
        self.redirects: list[Redirect] = []


Stage = Simple | Compound
Pipeline = list[Stage]
Script = list[Pipeline]
