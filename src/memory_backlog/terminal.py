"""Wording for terminals and logs."""

_UNPRINTABLE = "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    """One line that cannot move the cursor, recolour or reorder a terminal, or start an Actions command."""
    if text.isprintable():
        return text
    import re  # at the top, it would add half a Python start to the guard hook

    return re.sub(_UNPRINTABLE, lambda match: match[0].encode("unicode_escape").decode(), text)


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"
