"""`[[step]]`: a command that must have passed on the files as they are now. We never run it.

The matcher knows what one call says about the step. What earlier calls did is in the judge's `steps`.
"""

from __future__ import annotations

import os

from memory_backlog.guards.activity import Activity
from memory_backlog.guards.globs import covers, fits
from memory_backlog.guards.kinds.command import CommandMatcher
from memory_backlog.guards.kinds.matcher import HOOK, Breach, Matcher
from memory_backlog.guards.shell.syntax import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Any

    from memory_backlog.guards.activity import FileWrite
    from memory_backlog.guards.globs import Paths
    from memory_backlog.guards.guard import Guard
    from memory_backlog.guards.judge import Judge
    from memory_backlog.guards.kinds.matcher import Keys
    from memory_backlog.guards.shell.command import ShellCommand

FINISH = "finish"

_TASK_RUNNERS = {"gradle", "gradlew", "just", "mage", "make", "mvn", "mvnw", "rake", "task"}
_DO_NOT_RUN_IT = (
    *("--help", "--version", "--dry-run", "--collect-only", "--no-run", "--list", "--listTests", "-list"),
    *("--question", "--touch", "--ignore-errors"),  # make
)
_CHOOSE_A_PACKAGE = {"npm": "--workspace", "pnpm": "--filter", "bun": "--filter", "cargo": "--package"}
_CANNOT_FAIL = {"cd", "pushd", "export", "set", "echo", "printf", "true"}


class Attempt:
    """What a call that runs a step comes to, for each way that it can end.

    That is "passed", "failed", "hidden" if the call's status says nothing of the step, or else just "ended".
    """

    def __init__(self, if_it_succeeds: str, if_it_fails: str) -> None:
        self.if_it_succeeds = if_it_succeeds
        self.if_it_fails = if_it_fails


class StepMatcher(Matcher):
    kind = "step"
    required = (("run",), ("before",))
    example_keys = (FINISH,)
    reads = "commands"
    places = (HOOK,)

    def __init__(self, guard: Guard, table: Mapping[str, Any]) -> None:
        self.guard = guard
        self.paths: Paths = table.get("paths", ())
        self.folders: Sequence[str] = table.get("in", ())
        self.is_before_finish = [FINISH] in table["before"]
        self._table = table

    @staticmethod
    def keys() -> Keys:
        from memory_backlog.guards.values import path, place, run, word

        return {"run": run, "with": word, "unless": word, "before": run, "paths": path, "in": place}

    @staticmethod
    def act_out(example: Mapping[str, Any], root: str) -> Activity:
        return Activity(is_finish=True)

    @property
    def identity(self) -> str:
        """The same for two steps if a pass of one is a pass of the other."""
        return ascii([self._table.get(key) for key in ("run", "with", "unless", "in")] + [one[3] for one in self.paths])

    @property
    def commands(self) -> list[str]:
        """The ways to run it."""
        return [" ".join([*words, *self._table.get("with", ())[:1]]) for words in self._table["run"]]

    def __str__(self) -> str:
        """What to run."""
        return f"`{self.commands[0]}`" + (f" in {self.folders[0] or 'the root'}" if self.folders else "")

    def breaches(self, activity: Activity, judge: Judge) -> Iterator[Breach]:
        if not judge.steps:
            return
        if activity.is_finish and self.is_before_finish and (due := judge.steps.due_at_finish(self, judge)):
            yield due
        if not (waiting := list(self._waiting(activity))):
            return
        writes = {write.number or 0 for write in self.writes(activity, judge)}
        runs = [run.number for run in self._runs(activity, judge)]
        for command in waiting:
            last_write = max((number for number in writes if number < command.number), default=-1)
            if any(command.passed_before >> run & 1 for run in runs if last_write <= run < command.number):
                continue
            if last_write >= 0:
                yield self.breach(f"This call changes the files first. Do that, then run {self}, then the rest.")
            elif due := judge.steps.due(self, judge, only_if_changed=command.family in ("git", "gh")):
                yield due

    def breach(self, advice: str = "") -> Breach:
        breach = Breach(self.guard, f"{self} has not passed on the files as they are now")
        breach.advice = advice or f"Run {self} by itself, and mend what it reports."
        return breach

    def attempt(self, activity: Activity, judge: Judge) -> Attempt | None:
        """None if the call does not run the whole step."""
        if not (runs := list(self._runs(activity, judge))):
            return None
        run = next((one for one in reversed(runs) if one.is_vouched_for), runs[-1])
        if not run.is_vouched_for:
            return Attempt("hidden", "hidden")
        is_outdated = any((write.number or 0) > run.number for write in self.writes(activity, judge))
        others = [one for one in activity.commands if one not in (run, *run.wrappers) and run not in one.wrappers]
        is_alone = all(one.family in _CANNOT_FAIL or not one.is_vouched_for for one in others)
        return Attempt("ended" if is_outdated else "passed", "failed" if is_alone else "ended")

    def is_about(self, path: str, judge: Judge) -> bool:
        return covers(self.paths, path) and not judge.is_exempt(path)

    def writes(self, activity: Activity, judge: Judge, even_if_ignored: bool = False) -> list[FileWrite]:
        """The writes to the step's files. Telling what is ignored takes git."""
        found = [
            (path, write)
            for write in activity.writes
            if (path := write.path_from(judge.root))
            and ((write.on == "rewrite" and path.endswith(UNKNOWN)) or self.is_about(path, judge))
        ]
        ignored = {} if even_if_ignored else judge.disk.ignored(write.path for _, write in found)
        return [write for path, write in found if write.path not in ignored or path == UNKNOWN]

    def _waiting(self, activity: Activity) -> Iterator[ShellCommand]:
        """The commands that the step must come before."""
        run = [one for words in self._table["before"] if words != [FINISH] for one in _spellings(words)]
        for command, _ in CommandMatcher(self.guard, {"run": run, "unless": ["--help", "--dry-run"]}).select(activity):
            if not (command.git_command == "push" and _only_deletes(command)):
                yield command

    def _runs(self, activity: Activity, judge: Judge) -> Iterator[ShellCommand]:
        with_, named = self._table.get("with", ()), self._table["run"]
        unless = [*self._table.get("unless", ()), *(one for one in _DO_NOT_RUN_IT if one not in with_)]
        unless += ["-n"] * (named[0][0] in _TASK_RUNNERS)  # their short `--dry-run`
        table = {"run": [one for words in named for one in _spellings(words)], "with": with_, "unless": unless}
        wrapped = {one.wrapper: one for one in reversed(activity.commands)}  # as in `uv run --directory web pytest`
        for command, taken in CommandMatcher(self.guard, table).select(activity, _TASK_RUNNERS):
            if _is_whole(command, taken, with_) and self._is_in_place(
                command, wrapped.get(command, command).folder, judge
            ):
                yield command

    def _is_in_place(self, command: ShellCommand, folder: str | None, judge: Judge) -> bool:
        """An option such as `--workspace web` counts as a folder. Any other package is a part of the step."""
        if folder is None or not os.path.join(folder, "").startswith(os.path.join(judge.root, "")):
            return False
        if command.root not in ("", judge.root):  # a worktree that the call adds inside this one
            return False
        option = _CHOOSE_A_PACKAGE.get(command.family)
        named = [word for item in self._table.get("with", ()) for word in item.replace("=", " ").split()]
        packages = [name for name in command.arguments.values(option) if name not in named] if option else []
        packages += [one.arguments.operand(1) for one in command.wrappers if one.words[:1] == ["workspace"]]
        places = [os.path.normpath(os.path.join(folder, name)) for name in packages or ["."]]
        if not self.folders:
            return not packages
        return any(judge.disk.real(os.path.normpath(os.path.join(judge.root, one))) in places for one in self.folders)


def _spellings(run: list[str]) -> list[list[str]]:
    """`npm run test` is `npm test`. To pnpm and yarn, that holds for any script."""
    program, *words = run
    script = words[1:] if words[:1] in (["run"], ["run-script"]) else words
    if script and (program in ("pnpm", "yarn") or (program == "npm" and script[0] == "test")):
        shortened = [[program, "t", *script[1:]]] if script[0] == "test" and program != "yarn" else []
        return [[program, *script], [program, "run", *script], [program, "run-script", *script], *shortened]
    return [run]


def _is_whole(command: ShellCommand, taken: tuple[int, ...], with_: Sequence[str]) -> bool:
    """Whether it has no operand beyond `run` and `with`, which could pick a part, as in `pytest tests/a.py`."""
    named = [word for item in with_ for word in (item, *item.replace("=", " ").split())]
    has_targets = command.family in _TASK_RUNNERS and bool(taken or with_)
    for operand in command.arguments.operands:
        word = operand.word
        if operand.position in taken or word.startswith("-") or any(fits(glob, word) for glob in named):
            continue
        # Another target, a switch such as `V=1`, or what may be the value of an option, as in `--workers 4`.
        is_plain = word.rpartition("=")[2].isdigit() if "=" in word else not set(word) & {"/", ".", UNKNOWN}
        is_count = word.isdigit() and command.words[operand.position - 1].startswith("-")  # also after a `--`
        if not (is_count or (is_plain and (has_targets or operand.is_doubtful))):
            return False
    return True


def _only_deletes(push: ShellCommand) -> bool:
    refs = [operand.word for operand in push.arguments.operands[2:]]
    return bool(push.arguments.find("--delete")) or (bool(refs) and all(ref[:1] == ":" != ref for ref in refs))
