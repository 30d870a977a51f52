"""The tree that a shell command is read into. It keeps only what decides which commands run, and on what text."""

from __future__ import annotations

UNKNOWN = "\x1a"
"""Stands in a text for what only running the command would tell: `"fix $ID"` is read as `"fix " + UNKNOWN`."""

UNKNOWN_LINES = UNKNOWN + "\n"
"""The output of a program that we do not know, or the text of a file that we cannot read."""

SIGN_OFF = f"Signed-off-by: {UNKNOWN}"
"""What `git commit --signoff` adds to a message."""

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


class Variable:
    """`$name` or `${name}`. `use` is "text" inside double quotes, and "words" outside."""

    def __init__(self, name: str, use: str) -> None:
        self.name = name
        self.use = use


class Word:
    """One word, with its quotes removed."""

    def __init__(self) -> None:
        self.parts: list[str | Substitution | Variable] = []
        self.has_braces = False  # unquoted ones, as in `a.{js,css}`

    @property
    def variable(self) -> str:
        """The name of the first variable in it, or ""."""
        return next((part.name for part in self.parts if isinstance(part, Variable)), "")


class Redirect:
    """Such as `2> log`. The target of a heredoc is its body."""

    def __init__(self, descriptor: str, operator: str, target: Word) -> None:
        self.descriptor = descriptor
        self.operator = operator
        self.target = target


class Simple:
    """A program with its arguments. The `preamble` holds words that are only expanded, such as those of `[[ ]]`."""

    def __init__(self, preamble: list[Word]) -> None:
        self.preamble = preamble
        self.assignments: list[Word] = []
        self.words: list[Word] = []
        self.redirects: list[Redirect] = []


class Compound:
    """Commands inside another. Every branch counts as run, once.

    `kind` is "group" for `{ a; }`, "subshell" for `(a)`, "branch" for a loop or a condition, "function" for a
    function's body, and "background" for `a &`. `variable` is the one that a `for` loop sets.
    """

    def __init__(self, body: Script, kind: str, variable: str = "") -> None:
        self.body = body
        self.kind = kind
        self.variable = variable
        self.redirects: list[Redirect] = []


class Pipeline:
    """`keywords` are those in front of it, such as `then` and `!`."""

    def __init__(self, stages: list[Stage], keywords: frozenset[str] = frozenset()) -> None:
        self.stages = stages
        self.keywords = keywords
        self.is_negated = "!" in keywords


class Chain:
    """Pipelines, and the `&&` or `||` between each two."""

    def __init__(self, first: Pipeline) -> None:
        self.pipelines = [first]
        self.operators: list[str] = []


Stage = Simple | Compound
Script = list[Chain]
