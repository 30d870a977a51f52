"""Failures that a user can cause or mend. Each message is a sentence with the remedy, shown with no traceback."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection


class Failure(Exception):
    """The work could not be done."""

    exit_code = 1


class UsageError(Failure, ValueError):
    """The command or the settings are wrong, so trying again will not help."""

    exit_code = 2


class FileError(Failure):
    """One file cannot be used. Whoever knows its path puts that in front."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line

    def at(self, path: object) -> str:
        return f"{path}:{self.line}: {self.cause}" if self.line else f"{path}: {self.cause}"


def did_you_mean(word: str, known: "Collection[str]", otherwise: str) -> str:
    """Advice for a name that is not known."""
    from difflib import get_close_matches

    nearest = get_close_matches(word.lower(), known, n=1) or sorted(one for one in known if word in one)
    return f"did you mean {nearest[0]}?" if nearest else otherwise


def explain(error: Exception) -> str:
    """The error as a sentence for people. The text of one that we did not foresee could hold a secret."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, Failure | OSError):
        return str(error)
    import traceback

    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"a bug ({type(error).__name__} at {place.filename}:{place.lineno}); please report it"
