"""What a shell knows as it goes through a call: its folder, its variables, and which commands have succeeded.

A set of commands is an integer, with a bit for each command's number.
"""

from __future__ import annotations

from memory_backlog.guards.shell.grammar import is_assignment
from memory_backlog.guards.shell.places import Place
from memory_backlog.guards.shell.syntax import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_backlog.guards.shell.command import ShellCommand
    from memory_backlog.guards.shell.places import Places

    Variables = dict[str, str | int]
    """Each one's text or, if it holds an exit status, the commands that must have succeeded if that is 0."""

IMPOSSIBLE = -1
"""The set of all commands: whatever we ask of a path that is never taken, the answer may be yes."""

DECLARES = {"export", "declare", "typeset", "local", "readonly"}
_FORGETS = {"read", "unset", "mapfile", "readarray", "getopts"}


class Shell:
    def __init__(self, place: Place) -> None:
        self.place = place
        self._previous = Place(None, place.root)  # for `cd -`
        self._pushed: list[Place] = []  # for `popd`
        self.variables: Variables = {}
        self.environment: dict[str, str] = {}
        """What the call has exported. Like a command, an `export` in a branch counts as run."""
        self.options: set[str] = set()
        """`errexit` and `pipefail`, if they are on."""
        self.is_in_branch = False
        self.wrapper: ShellCommand | None = None
        self.passed = 0
        """The commands that must have succeeded for the shell to get here."""
        self.vouched = 0
        """The commands that must have succeeded if the latest status is 0."""
        self.vouched_by_exit = IMPOSSIBLE
        """The same, if the shell has left by an `exit` with the status 0."""

    def subshell(self) -> Shell:
        child = Shell(self.place)
        child.variables, child.environment, child.options = {**self.variables}, {**self.environment}, {*self.options}
        child.wrapper, child.passed, child.vouched = self.wrapper, self.passed, self.vouched
        return child

    def process(self, command: ShellCommand, place: Place) -> Shell:
        """The shell that a wrapper starts, or would be if it were one. It sees only what is exported."""
        child = Shell(place)
        child.environment, child.passed = {**command.environment}, self.passed
        if command.family == "env":
            own = command.arguments.own
            is_emptied = command.arguments.find("-i", among=own)
            for name in command.environment if is_emptied else command.arguments.values("-u", among=own):
                child.environment.pop(name, None)
        child.variables = {
            name: value for name, value in child.environment.items() if self.variables.get(name) != UNKNOWN
        }
        return child

    @property
    def vouched_at_end(self) -> int:
        return self.vouched & self.vouched_by_exit

    def value_of(self, name: str) -> str:
        """Of the variables that the call did not set, two are known: `$HOME` reads as `~` does."""
        inherited = {"HOME": "~", "PWD": self.place.folder}.get(name)
        value = self.variables.get(name, inherited or UNKNOWN)
        return value if isinstance(value, str) else UNKNOWN

    def vouched_by(self, name: str) -> int:
        """The commands that must have succeeded if this variable is 0. That tells something only of an exit status."""
        value = self.vouched if name == "?" else self.variables.get(name)
        return self.passed | (value if isinstance(value, int) else 0)

    def keep_status(self, name: str) -> None:
        """For `name=$?`."""
        self.variables[name] = UNKNOWN if self.is_in_branch else self.vouched

    def assign(self, word: str, exports: bool = False) -> None:
        """`word` is `name=value`. What is set in a branch or a loop is unknown afterwards, as it may not have been."""
        target, _, value = word.partition("=")
        name = target.removesuffix("+").partition("[")[0]
        value = value if name == target else UNKNOWN
        self.variables[name] = UNKNOWN if self.is_in_branch else value
        if exports or name in self.environment:
            self.environment[name] = value

    def set_options(self, words: list[str]) -> None:
        """Reads words such as `-euo pipefail`, up to the first that is no option."""
        for previous, word in zip(["", *words], words, strict=False):
            if previous[:1] in ("-", "+") and previous.endswith("o"):
                sign, option = previous[0], word
            elif word[:1] in ("-", "+") and word != "--":
                sign, option = word[0], "errexit" if "e" in word and word[1] != "-" else ""
            else:
                return
            (self.options.add if sign == "-" else self.options.discard)(option)

    def run_builtin(self, command: ShellCommand, places: Places, vouched_before: int) -> None:
        """Does what the command does to this shell, if it is one of the shell's own."""
        name, words = command.family, command.words
        if name in ("cd", "pushd", "popd"):
            self._change_folder(command, places)
        elif name in DECLARES:
            self._declare(words, exports=name == "export" or "-x" in words)
        elif name in _FORGETS or (name == "printf" and words[:1] == ["-v"]):
            for word in words:
                self.variables.pop(word, None)
                self.environment.pop(word, None)
        elif name == "set":
            self.set_options(words)
        elif name == "false":
            self.vouched = IMPOSSIBLE
        elif name in ("exit", "return"):
            status = words[0] if words else UNKNOWN
            self.vouched_by_exit &= {"0": self.passed, UNKNOWN: vouched_before}.get(status, IMPOSSIBLE)
            self.passed = self.vouched = IMPOSSIBLE

    def _declare(self, words: list[str], exports: bool) -> None:
        for word in words:
            if is_assignment(word):
                self.assign(word, exports)
            elif exports and word.isidentifier():
                self.environment[word] = self.value_of(word)

    def _change_folder(self, command: ShellCommand, places: Places) -> None:
        name = command.arguments.operand(0) if command.arguments.operands else "~"
        if command.family == "popd":
            place = self._pushed.pop() if self._pushed else self.place
        else:
            place = self._previous if name == "-" else places.go(self.place, name or ".")
        if command.family == "pushd":
            self._pushed.append(self.place)
        self._previous, self.place = self.place, place
