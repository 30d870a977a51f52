"""Case-sensitive globs for words, and gitignore patterns for paths."""

Paths = list[tuple[str, str, bool, str]] | tuple[()]
"""Each pattern as a regular expression, text that every path that fits it holds, False for a `!`, and as written."""


def is_glob(word: str) -> bool:
    return "*" in word or "?" in word or "[" in word


def fits(glob: str, word: str) -> bool:
    """As `fnmatch.fnmatchcase`. That imports `re`, so the usual globs, with `*` or `[ab]`, are compared here."""
    if not is_glob(glob):
        return word == glob
    if "?" in glob or "[" in glob:
        start, _, after = glob.partition("[")
        listed, closed, rest = after.partition("]")
        members = listed.removeprefix("!")
        if closed and members and "-" not in members[1:-1] and not is_glob(start):  # as in `[*]` and `[!-]*`
            one = word[len(start) : len(start) + 1]
            is_listed = bool(one) and (one in members) == (members == listed)
            return word.startswith(start) and is_listed and fits(rest, word[len(start) + 1 :])
        from fnmatch import fnmatchcase

        return fnmatchcase(word, glob)
    start, *middle, end = glob.split("*")
    position = len(start)
    for piece in middle:
        if (found := word.find(piece, position)) < 0:
            return False
        position = found + len(piece)
    return word.startswith(start) and word.endswith(end, position)


def covers(paths: Paths, path: str) -> bool:
    """As in a .gitignore, the last pattern that fits the path decides. With no patterns, every path is covered."""
    for source, clue, includes, _ in reversed(paths):
        if clue in path:
            import re

            if re.search(source, path):
                return includes
    return not paths


def names(paths: Paths, name: str) -> bool:
    """Whether one of the patterns says something about a file or a folder of this name."""
    return any(fits(part, name) for _, _, includes, line in paths if includes for part in named_parts(line))


def named_parts(pattern: str) -> list[str]:
    """The parts of a gitignore pattern that say something about a name: `dist` and `*.js` of `/dist/**/*.js`."""
    return [part for part in pattern.split("/") if part.strip("*")]
