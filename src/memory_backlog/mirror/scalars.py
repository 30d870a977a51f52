"""One frontmatter value, from its written form to text and back.

A value is always text here. YAML's own typing would turn the SHA `0123456` into 42798 and `no` into false.
"""

import re

from memory_backlog.errors import FileError

MAX_NESTING = 20
NULLS = frozenset({"", "~", "null", "Null", "NULL"})

_NEEDS_ESCAPES = "[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]"
_YAML_WORDS = frozenset({"null", "true", "false", "yes", "no", "on", "off", "y", "n"})


def write(value: str | int | None) -> str:
    """The form that every YAML reader takes for exactly this value."""
    if value is None:
        return "null"
    if isinstance(value, int):
        return str(value)
    if not value.isprintable() and re.search(_NEEDS_ESCAPES, value):
        escaped = value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
        return '"' + re.sub(_NEEDS_ESCAPES, lambda match: f"\\u{ord(match[0]):04x}", escaped) + '"'
    is_plain = value[:1].isalpha() and value.lower() not in _YAML_WORDS and not re.search(r":\s|\s#|[:\s]$", value)
    return value if is_plain else "'" + value.replace("'", "''") + "'"


def read_plain(written: str) -> str | None:
    return None if written in NULLS else _unfold(written)


def read_quoted(written: str) -> str:
    inside = written[1:-1]
    if written[0] == "'":
        return _unfold(inside).replace("''", "'")
    if "\\" in inside and isinstance(value := load(written), str):
        # JSON writers spell an emoji as two surrogates, which YAML leaves apart.
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _unfold(inside)  # "C:\Users" has no valid escapes, so it means what it says


def read_block(written: str) -> str:
    value = load(written)
    return value if isinstance(value, str) else _unfold(written.partition("\n")[2].strip())


def load(written: str) -> object:
    """What python-frontmatter reads for `key: written`, untyped, or None if it is not YAML.

    Only escapes, block scalars and flow mappings come here: the import costs three Python starts.
    """
    import yaml
    from frontmatter.default_handlers import YAMLHandler

    try:
        loaded = YAMLHandler().load(f"key: {written}", Loader=yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, OverflowError):
        return None
    return loaded.get("key")


def refuse_bombs(source: str, header: str) -> None:
    """Refuses a field that would blow up in a YAML reader, by walking its events without building anything."""
    may_alias = "*" in source and "&" in header
    if not may_alias and sum(map(source.count, ("[", "{", ":", "-", "?"))) <= MAX_NESTING:
        return
    import yaml

    depth = 0
    try:
        for event in yaml.parse(source, Loader=yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING:
                raise FileError(f"the frontmatter is nested more than {MAX_NESTING} deep (flatten it)")
            if isinstance(event, yaml.AliasEvent) and f"&{event.anchor}" in header:
                raise FileError("YAML aliases are not allowed (write the value out)")
    except (yaml.YAMLError, ValueError, OverflowError):
        return  # not YAML at all, so it is read as plain text


def _unfold(written: str) -> str:
    """Joins wrapped lines with a space, and keeps a blank line as a line break."""
    if "\n" not in written:
        return written
    first, *middle, last = written.split("\n")
    lines = [first.rstrip(" \t\r"), *(line.strip(" \t\r") for line in middle), last.lstrip(" \t")]
    return re.sub(r"\n+", lambda breaks: breaks[0][1:] or " ", "\n".join(lines))
