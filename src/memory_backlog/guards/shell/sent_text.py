"""The text that a command sends besides its arguments, such as the file of `gh pr create --body-file`."""

from __future__ import annotations

from memory_backlog.guards.shell.arguments import Arguments
from memory_backlog.guards.shell.options import TEXT_FILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def sent_text(arguments: Arguments, read: Callable[[str], str]) -> list[str]:
    """`read` gives the text of a file. A field's value counts by itself, so that `^` can mean its start."""
    files = arguments.find(*TEXT_FILES.get(arguments.family, ("--body-file",)))
    texts = [read(option.value or option.guess or "") for option in files]
    if arguments.family != "gh":
        return texts
    if arguments.find("--input"):
        texts += [string for text in texts for string in _json_strings(text)]
    for option in arguments.find("--field", "--raw-field"):
        value = (option.value or "").partition("=")[2]
        texts.append(read(value[1:]) if value.startswith("@") and "--field" in option.spellings else value)
    return texts


def _json_strings(text: str) -> list[str]:
    import json

    objects: list[dict[str, object]] = []
    try:
        json.loads(text, strict=False, object_hook=objects.append)  # a control character stands for unknown text
    except (ValueError, RecursionError):
        return []
    return [value for one in objects for value in one.values() if isinstance(value, str)]
