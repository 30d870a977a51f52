"""A value assigned to a label: in an environment, YAML, JSON, XML, code, a flag, a header or Markdown."""

from memory_backlog.redaction.labels import ABOUT, Label, Sort
from memory_backlog.redaction.literals import Literal, read_literal
from memory_backlog.redaction.prose import stands_out
from memory_backlog.redaction.randomness import oddness
from memory_backlog.redaction.scanning import line_before, regex, word_set
from memory_backlog.redaction.values import SHORTEST, Grade, grade, is_package, is_remark, words

_ASSIGNMENT = (
    r"(?P<suffix>[\w-]{0,40}+)(?:\\?[\"'`*\]]){0,4}+"  # the rest of the name, and what closes it
    r"(?: \([^()\n]{1,30}\)\**)?"  # Token (staging):
    r"(?:[ \t]*\r?\n[ \t]*value:"  # Kubernetes: `name: TOKEN`, then `value: …`
    r"|,? +\"?value\"?[=:]"  # <add key="Token" value="…">
    r"|: ?&?[sS]tr(?:ing)? ?="  # token: str = "…"
    r"|(?<=[\"'])(?P<comma>,)(?= ?[\"'])"  # setenv("TOKEN", "…")
    r"|[ \t]{0,40}+(?P<operator>[:?=]?=>?|:-(?=\S+\})|:(?!:)|(?<=word)::(?= )"
    r"|%3D|->|<-|\|\||\?\?|[|>→]|\uff1a|\uff1d|\((?=[\"'])))"
    r"(?:[*_]{1,2}(?=\s)|`(?= ))?"  # **Token:**
    r"(?:[ \t]*[|>]-?\r?\n)?[ \t]{0,40}+"  # a YAML block
    r"(?:(?:[Bb]earer|Basic|[Tt]oken|Bot|Api-?Key|SSWS) +)?"
)
# `TOKEN_PROD` holds a token as surely as `TOKEN` does.
_VARIANTS = word_set("""
    admin b base confirm confirmation dev for key live local new old prod production root staging test user value
""")
_PLAIN_OPERATORS = (":", "=", "\uff1a")
_NAMES = ("password", "passwd", "passphrase", "pwd")
_LONG = 64
_LONGEST_TAG = 512


def assigned_secret(text: str, label: Label) -> tuple[Literal | None, int]:
    """The secret, if any, and the index before which later labels need not be looked at."""
    if text[label.end : label.end + 1] == " " and text[label.end + 1 : label.end + 2].isalpha():
        return None, 0  # The usual case in prose, settled without compiling anything.
    match = regex(_ASSIGNMENT).match(text, label.end)
    if not match or (len(match["suffix"]) >= 12 and oddness(match["suffix"]) >= 0.5):
        return None, 0  # Letters such as `pw` turn up by chance in any long id.
    if match["operator"] == ">" and text[label.end] == ">" and "</" not in text[label.end : label.end + _LONGEST_TAG]:
        return None, 0  # `<password>` with no closing tag is a placeholder.
    suffix = words(match["suffix"])
    if not ABOUT.isdisjoint(suffix) and not (label.sort is Sort.PASSWORD and suffix in (["hash"], ["digest"])):
        return None, 0
    value = read_literal(text, match.end())
    if not value or len(value.text) < SHORTEST:
        return None, 0
    operator = match["operator"] or match["comma"]
    is_issued = label.sort in (Sort.SECRET, Sort.CREDENTIALS)
    if is_issued and is_package(value.text, _is_literal(text, label, value, operator)):
        return None, 0
    if not _VARIANTS.issuperset(suffix) or label.sort is Sort.LOGIN:
        is_secret = stands_out(value.text, label)
    else:
        is_secret = grade(value.text) >= _needed_grade(text, label, value, operator)
    if is_secret:
        return _with_wrapped_lines(text, value), 0
    # A long value can hold many labels, each of which would read it again.
    return None, value.end if len(value.text) > _LONG and not value.quote else 0


def _needed_grade(text: str, label: Label, value: Literal, operator: str | None) -> Grade:
    name = text[label.start : label.end]
    is_literal = _is_literal(text, label, value, operator)
    if label.sort is Sort.PASSWORD:
        if is_literal and len(value.text) >= 6:
            return Grade.NAME
        if value.text.isdigit() or (name.lower() in _NAMES and _is_lone_word(text, value, operator)):
            return Grade.NAME if len(value.text) >= 6 or value.text.isdigit() else Grade.MIXED
        return Grade.PHRASE if operator in _PLAIN_OPERATORS else Grade.MIXED
    if label.sort is Sort.MAYBE_PASSWORD:  # `pass: "skipped"` is no password
        return Grade.NAME if is_literal and grade(value.text) is not Grade.WORD else Grade.MIXED
    if label.sort is Sort.HINT or len(value.text) < 8:
        return Grade.RANDOM
    if value.text.isdigit() and len(value.text) >= 16:
        return Grade.PHRASE
    if is_literal and name.lower() == "secret":
        return Grade.NAME if regex(r"[\w.]{10,}$").match(value.text) else Grade.PHRASE  # `tls-cert` names a secret
    return Grade.MIXED


def _is_literal(text: str, label: Label, value: Literal, operator: str | None) -> bool:
    """Whether no variable can stand here: in quotes, an environment, XML, a connection string or a properties file."""
    before, following = line_before(text, label.start, 40), text[value.end : value.end + 2]
    if operator == ",":  # as in `setenv("PASSWORD", "…")`, but not in the list `["user", "password", "host"]`
        return regex(r"\w\( ?[\"'][\w.-]*$").search(before) is not None
    if value.quote not in ("", "`"):
        return operator != "("
    if operator == "=" and text[value.start - 1] == "=":
        is_environment = text[label.start : label.end].isupper()
        return is_environment or before.endswith(";") or regex(r"\w+\.[\w.-]+\.$").match(before) is not None
    return operator == ":-" or following == "</"


def _is_lone_word(text: str, value: Literal, operator: str | None) -> bool:
    """Whether a word or a name is the whole value, as in `password: swordfish`, and no remark or variable."""
    if operator not in _PLAIN_OPERATORS or not value.text.isascii() or is_remark(value.text):
        return False
    following = text[value.end + len(value.quote) : value.end + len(value.quote) + 1]
    if operator == "=":
        return following in ("", "\r", "\n", ";", "&") and text[value.start - 1] == "=" and "pass" not in value.text
    return following in ("", "\r", "\n") and len(value.text) >= 8 and "password" not in value.text.lower()


def _with_wrapped_lines(text: str, value: Literal) -> Literal:
    """Takes in the rest of a value that was wrapped onto further lines."""
    more = regex(r"(?:\r?\n[ \t]*[A-Za-z\d+/]{40,}={0,2}(?![^\r\n]))+").match(text, value.end)
    return value._replace(end=more.end()) if more and len(value.text) >= 40 else value
