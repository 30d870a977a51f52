"""Case-sensitive globs for words."""


def is_glob(word: str) -> bool:
    return "*" in word or "?" in word or "[" in word


def fits(glob: str, word: str) -> bool:
    """As `fnmatch.fnmatchcase`. That imports `re`, so the usual globs are compared here: those with only `*`."""
    if not is_glob(glob):
        return word == glob
    if glob == "[*]":  # a star itself, as in `git add *`
        return word == "*"
    if "?" in glob or "[" in glob:
        from fnmatch import fnmatchcase

        return fnmatchcase(word, glob)
    start, *middle, end = glob.split("*")
    position = len(start)
    for piece in middle:
        if (found := word.find(piece, position)) < 0:
            return False
        position = found + len(piece)
    return word.startswith(start) and word.endswith(end, position)
