"""Sorts a command's arguments into options, their values, and operands."""

from __future__ import annotations

from memory_backlog.guards.globs import fits
from memory_backlog.guards.shell.options import FORWARDS_OPTIONS, SINGLE_DASH_NAMES, TAKES_A_VALUE, TAKES_NO_VALUE
from memory_backlog.guards.shell.syntax import UNKNOWN

_LONGEST_SUBCOMMAND = 2  # in words, as in `gh pr create`


class Option:
    """One option. `-uf` is two of them, at the same `position` among the words."""

    def __init__(self, name: str, position: int, value: str | None = None, guess: str | None = None) -> None:
        self.name = name
        self.position = position
        self.value = value
        self.guess = guess  # what follows an option that is not known to take a value, and so might be one


class Operand:
    """An argument that is neither an option nor an option's value."""

    def __init__(self, word: str, position: int, is_doubtful: bool) -> None:
        self.word = word
        self.position = position
        self.is_doubtful = is_doubtful  # it may be something else, such as the value of an option that we do not know


class Arguments:
    """The words after a program's name. `family` is that name as `options.family` gives it."""

    def __init__(self, family: str, words: list[str]) -> None:
        self.family = family
        self.words = words
        self.options: list[Option] = []
        self.operands: list[Operand] = []
        self.is_known = family in TAKES_A_VALUE
        self._valued = TAKES_A_VALUE.get(family, "").split()
        position, options_ended = 0, False
        while position < len(words):
            word = words[position]
            if options_ended or word == "-" or not word.startswith("-"):
                self._add_operand(word, position, options_ended)
                position += 1
            else:
                options_ended = word == "--"
                position += self._add_options(word, position)

    def find(self, *names: str, among: range | None = None) -> list[Option]:
        """The options with these names, at any position or `among` the given ones."""
        return [one for one in self.options if one.name in names and (among is None or one.position in among)]

    def values(self, *names: str, among: range | None = None) -> list[str]:
        return [one.value for one in self.find(*names, among=among) if one.value is not None]

    def operand(self, index: int) -> str:
        """The operand with this index, or "" if there are fewer."""
        return self.operands[index].word if index < len(self.operands) else ""

    def before_operand(self, index: int) -> range:
        """The positions up to the operand with this index, or all of them if there are fewer operands."""
        return range(self.operands[index].position if index < len(self.operands) else len(self.words))

    def positions_of(self, run: list[str]) -> tuple[int, ...] | None:
        """Where the words of `run` stand as the first operands, or None. A doubtful one is passed over if need be."""
        starts: dict[int, tuple[int, ...]] = {0: ()}  # by the number of words found so far
        for one in self.operands:
            if len(run) in starts or not starts:
                break
            longer = {count + 1: (*at, one.position) for count, at in starts.items() if fits(run[count], one.word)}
            starts = starts | longer if one.is_doubtful else longer
        return starts.get(len(run))

    def has(self, glob: str, taken: tuple[int, ...]) -> bool:
        """Whether an item of `with` is among the arguments that `run` has not `taken`. A dash starts an option."""
        options, operands = self._beyond(taken)
        typed = {self.words[option.position] for option in options}
        if not glob.startswith("-") or glob == "-":
            return any(fits(glob, word) for word in (*operands, *typed))
        if self.family in FORWARDS_OPTIONS and any(fits(glob, word) for word in operands):
            return True
        name = glob.replace("=", " ").partition(" ")[0]
        if name == glob:
            return any(fits(glob, word) for word in (*typed, *(option.name for option in options)))
        separator, wanted = glob[len(name)], glob[len(name) + 1 :]
        may_guess = separator == " " or not self.is_known
        named = [one for one in options if fits(name, one.name)]
        values = [one.guess if one.value is None and may_guess else one.value for one in named]
        return any(value is not None and fits(wanted, value) for value in values)

    def has_unknown(self, taken: tuple[int, ...]) -> bool:
        """Whether one of those arguments is unknown, other than an option's value."""
        options, operands = self._beyond(taken)
        return any(UNKNOWN in word for word in (*operands, *(option.name for option in options)))

    def _beyond(self, taken: tuple[int, ...]) -> tuple[list[Option], list[str]]:
        first = taken[0] if taken and self.family == "git" else 0  # git's own options come before its subcommand
        options = [option for option in self.options if option.position >= first]
        return options, [operand.word for operand in self.operands if operand.position not in taken]

    def _add_operand(self, word: str, position: int, options_ended: bool) -> None:
        last = self.options[-1] if self.options else None
        follows_flag = last is not None and last.position == position - 1 and last.value is None and not options_ended
        self.operands.append(Operand(word, position, self._is_doubtful(word, follows_flag)))
        if len(self.operands) <= _LONGEST_SUBCOMMAND:
            subcommand = " ".join([self.family, *(operand.word for operand in self.operands)])
            kept = [] if self.family == "git" and len(self.operands) == 1 else self._valued
            dropped = TAKES_NO_VALUE.get(subcommand, "").split()
            self._valued = [name for name in kept if name not in dropped] + TAKES_A_VALUE.get(subcommand, "").split()

    def _is_doubtful(self, word: str, follows_flag: bool) -> bool:
        if word == UNKNOWN:  # kubectl $FLAGS delete
            return True
        if self.family == "make":  # make -j 4 CC=clang test
            return "=" in word or (follows_flag and word.isdigit())
        if self.family == "cargo":  # cargo +nightly test
            return word.startswith("+")
        return follows_flag and not self.is_known

    def _add_options(self, word: str, position: int) -> int:
        """Adds the options that one word holds. Returns how many words they take up, with a value."""
        following = self.words[position + 1] if position + 1 < len(self.words) else None
        if word.startswith("--") or self.family in SINGLE_DASH_NAMES:
            name, equals, attached = word.partition("=")
            if equals:
                self.options.append(Option(name, position, attached))
                return 1
        else:
            name, attached = self._add_short_flags(word, position)
            if attached:
                self.options.append(Option(name, position, attached.removeprefix("=")))
                return 1
        if name in self._valued:
            self.options.append(Option(name, position, following))
            return 2
        self.options.append(Option(name, position, guess=following))
        return 1

    def _add_short_flags(self, word: str, position: int) -> tuple[str, str]:
        """Adds all but the last option of a word like `-anmText`. Returns that one, and the text attached to it."""
        seen = set()
        for index in range(1, len(word) - 1):
            name = "-" + word[index]
            if name in self._valued or f"{name}?" in self._valued or not word[index + 1].isalnum():
                return name, word[index + 1 :]
            if name not in seen:
                seen.add(name)
                self.options.append(Option(name, position, guess=word[index + 1 :] if index == 1 else None))
        return "-" + word[-1], ""
