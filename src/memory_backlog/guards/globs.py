"""Case-sensitive globs for words."""


def is_glob(word: str) -> bool:
    return "*" in word or "?" in word or "[" in word


def fits(glob: str, word: str) -> bool:
    """As `fnmatch.fnmatchcase`. That imports `re`, so a plain word, or one with a single `*`, is compared here."""
    start, star, end = glob.partition("*")
    if is_glob(start) or is_glob(end):
        from fnmatch import fnmatchcase

        return fnmatchcase(word, glob)
    if not star:
        return word == glob
    return word.startswith(start) and word.endswith(end) and len(word) >= len(start) + len(end)
