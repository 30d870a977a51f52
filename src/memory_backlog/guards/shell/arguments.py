"""Sorts a command's arguments into options, their values, and operands."""

from __future__ import annotations

from memory_backlog.guards.globs import fits, is_glob
from memory_backlog.guards.shell import options as table
from memory_backlog.guards.shell.syntax import UNKNOWN

_ITSELF = -1  # the position of the program's own name


class Option:
    """One option. `-uf` is two of them, at the same `position` among the words."""

    def __init__(self, name: str, spellings: tuple[str, ...], position: int) -> None:
        self.name = name  # as it was typed
        self.spellings = spellings
        self.position = position
        self.value: str | None = None
        self.guess: str | None = None  # what follows an option that is not known to take a value, and so might be one

    def is_named(self, glob: str) -> bool:
        """A glob such as `-*r*` is about the letters that were typed. It must not find `-f` as `--force`."""
        return fits(glob, self.name) or (not is_glob(glob[:3]) and any(fits(glob, one) for one in self.spellings))


class Operand:
    """An argument that is neither an option nor an option's value."""

    def __init__(self, word: str, position: int, is_doubtful: bool) -> None:
        self.word = word
        self.position = position
        self.is_doubtful = is_doubtful  # it may be something else, such as the value of an option that we do not know


class Arguments:
    """The words after a program's name. `family` is that name as `options.family` gives it.

    Where they hold another command, as in `sudo git push -f`, its words are read by its own row of the table.
    """

    def __init__(self, family: str, words: list[str]) -> None:
        self.family = family
        self.words = words
        self.options: list[Option] = []
        self.operands: list[Operand] = []
        self.command = table.SAME_ROW.get(family, family)  # with its subcommands, as the table names it: "uv run"
        self.own = range(len(words))  # the positions before another command starts
        self._help_for: int | None = None  # the position of the program whose help is asked for
        self._program_at = _ITSELF
        self._row = self.command  # the same for the command whose words are being read
        self.is_known = self.command in table.ROWS
        position, options_ended = 0, False
        while position < len(words):
            word = words[position]
            if options_ended or word == "-" or not word.startswith("-"):
                self._add_operand(word, position, options_ended)
                position += 1
            else:
                options_ended = word == "--"
                position += self._add_options(word, position)
        if family == "git":
            self._drop_negated()
            self._add_implied()

    @property
    def shows_help(self) -> bool:
        """Whether the program only prints its help, and so runs and writes nothing."""
        return self._help_for == _ITSELF

    def shows_help_of(self, taken: tuple[int, ...]) -> bool:
        """The same for the words of a `run`. `uv run pytest --help` is help of `uv run pytest`, but not of `uv run`."""
        return self.shows_help or self._help_for in taken

    def find(self, *names: str, among: range | None = None) -> list[Option]:
        """The options with these names, however they are spelled, at any position or `among` the given ones."""
        named = [one for one in self.options if not set(names).isdisjoint(one.spellings)]
        return [one for one in named if among is None or one.position in among]

    def values(self, *names: str, among: range | None = None) -> list[str]:
        return [one.value for one in self.find(*names, among=among) if one.value is not None]

    def operand(self, index: int) -> str:
        """The operand with this index, or "" if there are fewer."""
        return self.operands[index].word if index < len(self.operands) else ""

    def before_operand(self, index: int) -> range:
        """The positions up to the operand with this index, or all of them if there are fewer operands."""
        return range(self.operands[index].position if index < len(self.operands) else len(self.words))

    def positions_of(self, run: list[str], in_any_order: bool = False) -> tuple[int, ...] | None:
        """Where the words of `run` stand as the first operands, or None. A doubtful one is passed over if need be."""
        if self.family == "make" or in_any_order:  # each operand is a target
            found = [next((one.position for one in self.operands if fits(word, one.word)), -1) for word in run]
            return None if -1 in found else tuple(found)
        if run and self.operands and not self.operands[0].is_doubtful and not fits(run[0], self.operands[0].word):
            return None  # as for most matchers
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
        forwarded = operands if self.family in table.FORWARDS_OPTIONS else ()
        if any(fits(glob, word) or fits(glob, word.partition("=")[0]) for word in forwarded):
            return True
        name = glob.replace("=", " ").partition(" ")[0]
        named = [one for one in options if one.is_named(name)]
        if name == glob:
            return bool(named) or any(fits(glob, word) for word in typed)
        separator, wanted = glob[len(name)], glob[len(name) + 1 :]
        sure = self.own if separator == "=" and self.is_known else ()  # here an option that has no value takes none
        values = [one.guess if one.value is None and one.position not in sure else one.value for one in named]
        return any(value is not None and fits(wanted, value) for value in values)

    def has_unknown(self, taken: tuple[int, ...]) -> bool:
        """Whether one of those arguments is unknown, other than an option's value."""
        options, operands = self._beyond(taken)
        return any(UNKNOWN in word for word in (*operands, *(option.name for option in options)))

    def _beyond(self, taken: tuple[int, ...]) -> tuple[list[Option], list[str]]:
        first = min(taken) if taken and self.family == "git" else 0  # git's own options come before its subcommand
        options = [option for option in self.options if option.position >= first]
        return options, [operand.word for operand in self.operands if operand.position not in taken]

    def _add_operand(self, word: str, position: int, options_ended: bool) -> None:
        last = self.options[-1] if self.options else None
        follows_flag = last is not None and last.position == position - 1 and last.value is None and not options_ended
        operand = Operand(word, position, self._is_doubtful(word, follows_flag))
        self.operands.append(operand)
        if (row := table.with_operand(self._row, word)) is None:
            if not _stands_before_a_command(word):
                self._program_at = position
                self._hand_over(word, position)
        elif not (operand.is_doubtful and row.endswith(table.OPERANDS)):
            self._row = row
            if position in self.own:
                self.command = row

    def _hand_over(self, program: str, position: int) -> None:
        """Reads the words from this position on as that program's."""
        family = table.family(program.rpartition("/")[2])
        self._row = "" if " " in family else table.SAME_ROW.get(family, family)
        self.own = self.own[:position]

    def _is_doubtful(self, word: str, follows_flag: bool) -> bool:
        if word == UNKNOWN:  # kubectl $FLAGS delete
            return True
        if self._program == "make":  # make -j 4 CC=clang test
            return "=" in word or (follows_flag and word.isdigit())
        if self._program == "cargo":  # cargo +nightly test
            return word.startswith("+")
        return follows_flag and self._program not in table.ROWS

    @property
    def _program(self) -> str:
        return self._row.partition(" ")[0]

    def _add_options(self, word: str, position: int) -> int:
        """Adds the options that one word holds. Returns how many words they take up, with a value."""
        following = self.words[position + 1] if position + 1 < len(self.words) else None
        if word.startswith("--") or self._program in table.SINGLE_DASH_NAMES:
            name, equals, attached = word.partition("=")
            value = attached if equals else None
        else:
            name, attached = self._add_short_flags(word, position)
            value = attached.removeprefix("=") if attached else None
        option, mark = self._add_option(name, position)
        length = 2 if value is None and mark == "=" else 1
        option.value = following if length == 2 else value
        option.guess = following if option.value is None else None
        if self._row == "python" and name in ("-m", "-c"):
            self._hand_over((name == "-m" and option.value) or "", position + length)
        elif word == name and self._is_help(option):
            self._help_for = self._program_at if self._help_for is None else self._help_for
        return length

    def _add_short_flags(self, word: str, position: int) -> tuple[str, str]:
        """Adds all but the last option of a word like `-anmText`. Returns that one, and the text attached to it."""
        seen = set()
        for index in range(1, len(word) - 1):
            name = "-" + word[index]
            if not word[index + 1].isalnum() or (name not in seen and table.definition(self._row, name)[1]):
                return name, word[index + 1 :]
            if name not in seen:
                seen.add(name)
                self._add_option(name, position)[0].guess = word[index + 1 :] if index == 1 else None
        return "-" + word[-1], ""

    def _add_option(self, name: str, position: int) -> tuple[Option, str]:
        spellings, mark = table.definition(self._row, name)
        self.options.append(Option(name, spellings, position))
        return self.options[-1], mark

    def _is_help(self, option: Option) -> bool:
        if self._program == "find" and option.position > 0:  # it is a word of an `-exec`
            return False
        return "--help" in option.spellings and self._program in table.ROWS

    def _drop_negated(self) -> None:
        """In git the last word wins: `--dry-run --no-dry-run` is no dry run."""
        negated: set[str] = set()
        kept = []
        for option in reversed(self.options):
            if negated.isdisjoint(option.spellings):
                kept.append(option)
                if option.value is None:  # `--no-merged x` is an option of its own
                    negated.update(table.opposite(one) for one in option.spellings if one.startswith("--"))
        self.options = kept[::-1]

    def _add_implied(self) -> None:
        for row in table.IMPLIED.get(self.command.removesuffix(table.OPERANDS), ()):
            implied, *causes = row.split()
            if all(found := [self.find(cause) for cause in causes]):
                self._add_option(implied, found[-1][-1].position)


def _stands_before_a_command(word: str) -> bool:
    """As in `env - A=1 make` and `bash +e x.sh`. But `uvx black==24` runs black."""
    name, equals, value = word.partition("=")
    return word == "-" or word.startswith("+") or (bool(equals) and name.isidentifier() and not value.startswith("="))
