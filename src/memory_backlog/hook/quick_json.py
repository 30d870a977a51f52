"""JSON for the guard hook. Importing `json` takes nearly as long as starting Python, so this uses only its C half."""

try:
    from _json import encode_basestring_ascii as _quoted
    from _json import make_scanner

    class _Options:
        """What `json.loads` gives its scanner by default."""

        strict, object_hook, object_pairs_hook = True, None, None
        parse_int, parse_float, parse_constant = int, float, float

    _scan = make_scanner(_Options)  # type: ignore[arg-type]
except (ImportError, AttributeError, TypeError):  # it is private to CPython, which may also change it
    from json import JSONDecoder
    from json import dumps as _quoted

    _scan = JSONDecoder().raw_decode  # type: ignore[assignment]


def loads(raw: bytes) -> object:
    """The value that `raw` starts with, or None if it is not JSON."""
    try:
        return _scan(raw.decode(errors="replace").lstrip("\ufeff \t\r\n"), 0)[0]
    except (StopIteration, ValueError, RecursionError, SystemError):  # the last is Python 3.11's, without `json` loaded
        return None


def dumps(value: object) -> str:
    """Only for objects and strings, which is all that an answer holds."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{dumps(key)}: {dumps(item)}" for key, item in value.items()) + "}"
    return _quoted(str(value))
