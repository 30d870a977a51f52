"""Reads the words of a shell command: quotes, escapes, expansions and the bodies of heredocs.

The scanner never fails: whatever is left open ends with the text.
"""

from __future__ import annotations

from memory_backlog.guards.shell.output import unescape
from memory_backlog.guards.shell.syntax import MAX_DEPTH, UNKNOWN, Redirect, Script, Substitution, Variable, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from memory_backlog.guards.shell.budget import Budget, Limits

_ENDS_A_WORD = frozenset(" \t\r\n;&|()<>")
_SPECIAL_IN_QUOTES = frozenset('"\\$`')
_SPECIAL_IN_WORD = _ENDS_A_WORD | _SPECIAL_IN_QUOTES | {"'"}
_SPECIAL_IN_BRACES = _SPECIAL_IN_QUOTES | {"'", "}"}
_BEFORE_A_LIST = tuple("=?*+@!")  # `a=(x y)`, and patterns such as `!(x|y)`
_LONGEST_KEYWORD = len("function")


class Scanner:
    """A position in a text. A word can hold commands, as in `$(x)`; the grammar's `read_script` reads those."""

    def __init__(self, text: str, depth: int, limits: Limits, read_script: Callable[[Scanner, str], Script]) -> None:
        self.text = text
        self.position = 0
        self.depth = depth
        self.open_parentheses = 0
        self.heredocs: list[tuple[Redirect, str]] = []  # whose bodies start on the next line, with their delimiters
        self._read_script = read_script
        self.limits = limits
        self._is_left_open = False  # a `((` was never closed, so what follows it is read as commands

    def spend(self, budget: Budget) -> None:
        """Counts one piece of work. Past the limit, the text ends here."""
        if not budget.spend(1):
            self.text = self.text[: self.position]

    def peek(self) -> str:
        """The next character, or "" at the end."""
        return self.text[self.position : self.position + 1]

    def at(self, *tokens: str) -> bool:
        return self.text.startswith(tokens, self.position)

    def take(self, *tokens: str) -> str:
        """Moves past the first of the tokens that comes next, and returns it."""
        if self.text.startswith(tokens, self.position):
            for token in tokens:
                if self.text.startswith(token, self.position):
                    self.position += len(token)
                    return token
        return ""

    def keyword(self) -> str:
        """The next word as it was typed, far enough to tell whether it is a keyword. The position stays."""
        ahead = self.text[self.position : self.position + _LONGEST_KEYWORD + 1]
        for length, character in enumerate(ahead):
            if character in _ENDS_A_WORD:
                return ahead[:length]
        return ahead

    def skip_blanks(self) -> str:
        """Moves past blanks and a comment, but stays on the line. Returns the character that follows."""
        while (character := self.peek()) in (" ", "\t", "\r") or (character == "\\" and self.at("\\\n", "\\\r\n")):
            self.position = self._line_end() + 1 if character == "\\" else self.position + 1
        if character == "#":
            self.position = self._line_end()
            return self.peek()
        return character

    def skip_lines(self) -> str:
        """Like `skip_blanks`, but goes on over line ends, after which it reads the bodies of heredocs."""
        while (character := self.skip_blanks()) == "\n":
            self.position += 1
            heredocs, self.heredocs = self.heredocs, []
            for redirect, delimiter in heredocs:
                redirect.target = self._heredoc(delimiter, strip_tabs=redirect.operator == "<<-")
        return character

    def word(self) -> Word:
        """Reads one word. It has no parts if an operator comes next."""
        word = Word()
        while True:
            self.spend(self.limits.pieces)
            if plain := self._until(_SPECIAL_IN_WORD):
                word.parts.append(plain)
                word.has_braces |= "{" in plain
            character = self.peek()
            if character and character not in _ENDS_A_WORD:
                self._special(word, "words")
            elif self.depth >= MAX_DEPTH:
                return word
            elif character == "(" and plain.endswith(_BEFORE_A_LIST):
                self._unknown_in_parentheses(word)
            elif character in ("<", ">") and self.take("<(", ">("):
                word.parts.append(self._substitution("file"))
            else:
                return word

    def arithmetic(self) -> Word | None:
        """Reads `((a + b))`. Only its end tells it from `((a) | b)`, a group inside a group, so there it goes back."""
        if not self.at("((") or self._is_left_open:
            return None
        word, start, heredocs = Word(), self.position, len(self.heredocs)
        self.position += 1
        self._unknown_in_parentheses(word)
        if self.take(")") or self._is_left_open or not self.limits.rereading.spend(self.position - start):
            return word
        self._is_left_open = not self.peek()
        self.position = start
        del self.heredocs[heredocs:]
        return None

    def _unknown_in_parentheses(self, word: Word) -> None:
        """Reads arithmetic or the items of an array, where only substitutions run."""
        inner = Word()
        self.depth += 1
        level = 0
        while character := self.skip_blanks():
            if character in _ENDS_A_WORD:
                self.position += 1
                self.spend(self.limits.pieces)
                level += (character == "(") - (character == ")")
                if not level:
                    break
            else:
                inner.parts += self.word().parts
        self.depth -= 1
        _add_unknown(word, inner)

    def _special(self, word: Word, use: str) -> None:
        """Reads one quotation, escape or expansion. `use` is "text" inside double quotes, and "words" outside."""
        character = self.peek()
        self.position += 1
        if character == "'":
            word.parts.append(self._through("'"))
        elif character == '"':
            self._quoted(word, '"')
        elif character == "$":
            self._dollar(word, use)
        elif character == "`":
            source = self._through("`", escapes="`$\\" if use == "words" else '`$\\"')
            word.parts.append(Substitution(self._read_script(self._inner(source), ""), use))
        elif not self.take("\n", "\r\n"):  # a backslash, which joins lines or quotes one character
            word.parts.append(self.peek())
            self.position += 1

    def _quoted(self, word: Word, closer: str) -> None:
        """Reads the inside of double quotes, or with no closer the body of an unquoted heredoc."""
        while True:
            self.spend(self.limits.pieces)
            word.parts.append(self._until(_SPECIAL_IN_QUOTES))
            character = self.peek()
            if character in ("", closer):
                self.position += len(character)
                return
            if character in ("$", "`") or self.at("\\$", "\\`", "\\\\", "\\\n", "\\" + (closer or "$")):
                self._special(word, "text")
            else:
                word.parts.append(self.take(character))

    def _dollar(self, word: Word, use: str) -> None:
        character = self.peek()
        if character in ("(", "{") and self.depth >= MAX_DEPTH:
            word.parts.append(UNKNOWN)
        elif arithmetic := self.arithmetic():
            word.parts += arithmetic.parts
        elif self.take("("):
            word.parts.append(self._substitution(use))
        elif self.take("{"):
            self._parameter(word, use)
        elif use == "words" and self.take("'"):
            word.parts.append(unescape(self._through("'", escapes="'")))
        elif character.isalpha() or character == "_":
            start = self.position
            while self.peek().isalnum() or self.peek() == "_":
                self.position += 1
            word.parts.append(Variable(self.text[start : self.position], use))
        elif self.take("?"):
            word.parts.append(Variable("?", use))
        elif self.take(*"0123456789@*#-$!"):
            word.parts.append(UNKNOWN)
        elif not (use == "words" and character == '"'):  # `$"text"` is the same as `"text"`
            word.parts.append("$")

    def _parameter(self, word: Word, use: str) -> None:
        """Reads the rest of `${name}` or `${name:-default}`."""
        if (name := self._until(_SPECIAL_IN_BRACES)).isidentifier() and self.take("}"):
            word.parts.append(Variable(name, use))
            return
        inner = Word()
        self.depth += 1
        while self.peek() and not self.take("}"):
            self._special(inner, "words")
            self.spend(self.limits.pieces)
            self._until(_SPECIAL_IN_BRACES)
        self.depth -= 1
        _add_unknown(word, inner)

    def _substitution(self, use: str) -> Substitution:
        outer, self.heredocs = self.heredocs, []  # a line end in here does not start the outer command's heredocs
        script = self._read_script(self, ")")
        outer += self.heredocs
        self.heredocs = outer
        return Substitution(script, use)

    def _heredoc(self, typed_delimiter: str, strip_tabs: bool) -> Word:
        delimiter = "".join(character for character in typed_delimiter if character not in "'\"\\")
        body = self._lines_before(delimiter, "\t" if strip_tabs else "")
        if strip_tabs:
            body = "\n".join(line.lstrip("\t") for line in body.split("\n"))
        word = Word()
        if delimiter == typed_delimiter:
            self._inner(body)._quoted(word, "")
        else:
            word.parts.append(body)
        return word

    def _lines_before(self, delimiter: str, indent: str) -> str:
        start = self.position
        while self.position < len(self.text) and (found := self.text.find(delimiter, self.position)) >= 0:
            self.position = line_start = max(self.position, self.text.rfind("\n", self.position, found) + 1)
            self.position = self._line_end() + 1
            line = self.text[line_start : self.position].lstrip(indent).rstrip("\r\n")
            if self.open_parentheses and line.startswith(delimiter + ")"):  # bash lets `EOF)` close both
                self.position = found + len(delimiter)
            elif line != delimiter:
                continue
            return self.text[start:line_start]
        self.position = len(self.text)
        return self.text[start:]

    def _inner(self, text: str) -> Scanner:
        return Scanner(text, self.depth + 1, self.limits, self._read_script)

    def _until(self, stops: frozenset[str]) -> str:
        text, start = self.text, self.position
        end, length = start, len(text)
        while end < length and text[end] not in stops:
            end += 1
        self.position = end
        return text[start:end]

    def _through(self, closer: str, escapes: str = "") -> str:
        """Reads up to the closer and moves past it. A backslash before one of `escapes` is dropped."""
        stops = frozenset((closer, "\\") if escapes else closer)
        pieces = [self._until(stops)]
        while self.take("\\"):
            escaped = self.peek()
            self.position += 1
            pieces += escaped if escaped in escapes else "\\" + escaped, self._until(stops)
        self.take(closer)
        return "".join(pieces)

    def _line_end(self) -> int:
        end = self.text.find("\n", self.position)
        return len(self.text) if end < 0 else end


def _add_unknown(word: Word, inner: Word) -> None:
    """Adds an unknown value to the word, and the commands that run while the shell works it out."""
    word.parts += [Substitution(part.script, "nothing") for part in inner.parts if isinstance(part, Substitution)]
    word.parts.append(UNKNOWN)
