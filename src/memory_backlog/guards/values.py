"""The readers of a guard's values. Each is given one string and the words for its place, and checks and converts it."""

import re
import warnings

from memory_backlog.errors import FileError

# The plain text that a pattern starts with, after any flag and anchor. A character that may be left out ends it.
_LEADING_TEXT = r"(?:\(\?[ims]+\))?(?:\^|\\[Ab]|\\s[*+])*((?:(?:[^\\.^$*+?{}\[\]()]|\\\W)(?![*?{]))*)"
# A start that only a character beyond ASCII can match: one such, or a set of them.
_WIDE = r"(?:[^\x00-\x7f]|\\u(?!00[0-7])\w{4}|\\U(?!000000[0-7])\w{8})"
_LEADING_WIDE = rf"(?:{_WIDE}|\[(?:{_WIDE}(?:-{_WIDE})?)+\])(?![*?{{])"


def word(text: str, where: str) -> str:
    if not text.strip():
        raise FileError(f"{where} must not be blank")
    return text.strip()


def run(words: str, where: str) -> list[str]:
    """Refuses what could never match, since the words after the program are operands."""
    program, *operands = word(words, where).split()
    if option := next((one for one in operands if one.startswith("-") and one != "-"), None):
        raise FileError(f'{where} holds the option {option} (move it to with = "{option}")')
    return [program.removesuffix(".exe"), *operands]


def pattern(source: str, where: str) -> tuple[str, str | None]:
    """The pattern with its clue, as an item of `matcher.Patterns`."""
    if "\b" in source:
        raise FileError(rf"""{where} holds a backspace, which "\b" means in double quotes (use 'single quotes')""")
    try:
        with warnings.catch_warnings(action="error", category=FutureWarning):  # such as for `[[:alpha:]]`
            re.compile(source, re.MULTILINE)
    except (re.error, FutureWarning, OverflowError, RecursionError) as error:
        raise FileError(f"{where} is not a Python regular expression: {error}") from None
    if re.match(_LEADING_WIDE, source) and "|" not in source:
        return source, None
    leading = re.match(_LEADING_TEXT, source)
    clue = re.sub(r"\\(.)", r"\1", leading[1], flags=re.DOTALL) if leading and "|" not in source else ""
    return source, clue.casefold()


def path(line: str, where: str) -> tuple[str, str, bool, str]:
    """A gitignore pattern, as an item of `globs.Paths`."""
    from pathspec import PathSpec

    try:
        [pattern] = PathSpec.from_lines("gitignore", [line]).patterns
    except (ValueError, re.error):
        pattern = None
    if pattern is None or pattern.include is None or pattern.regex is None:
        raise FileError(f'{where}: "{line}" is not a gitignore pattern')
    if line.removeprefix("!").startswith(("./", "../")):
        raise FileError(f'{where}: "{line}" fits no file (start at the root of the repository, as in "/src")')
    plain = re.split(r"[*?/\s]", re.split(r"[\[\\]", line.removeprefix("!"))[0])
    return pattern.regex.pattern, max(plain, key=len), pattern.include, line


def choice(value: object, choices: tuple[str, ...], where: str) -> str:
    if not isinstance(value, str) or value not in choices:
        raise FileError(f"{where} must be {', '.join(choices[:-1])} or {choices[-1]}, not {value!r}")
    return value


def event(value: str, where: str) -> str:
    return choice(value, ("create", "change", "delete"), where)


def assignment(text: str, where: str) -> str:
    if "=" not in text:
        raise FileError(f'{where} must be an assignment (write "{text.strip()}=*" for any value)')
    return word(text, where)


def place(text: str, where: str) -> str:
    """A file or a folder from the repository's root, which is itself ""."""
    steps = [step for step in text.strip().replace("\\", "/").split("/") if step not in ("", ".")]
    if ".." in steps or not set(text).isdisjoint("\0*?"):
        raise FileError(f'{where} must be a plain path from the root of the repository, such as "web", not {text!r}')
    return "/".join(steps)
