"""A secret that a sentence names: "the password for staging is …", "use … as the token"."""

from memory_backlog.redaction.labels import ABOUT, Label, Sort, follows_a_user
from memory_backlog.redaction.literals import Literal, read_literal
from memory_backlog.redaction.randomness import is_hex, may_be_commit
from memory_backlog.redaction.scanning import line_before, regex, word_set
from memory_backlog.redaction.values import PUBLIC_WORDS, Grade, grade, is_remark, words

_REACH = 70
_LONGEST = 256
# "Is" and its like: the value itself comes next.
_COPULAS = word_set("is was now still currently reads remains ist lautet war es era é è est était jest je är er là это")
_LINKS = _COPULAS | word_set("are be to as of it's namely use using try auf a para on adalah на - — = -> →")
_UNSPACED_LINKS = tuple(word_set(": \uff1a は を が 是 为 為 成 成了 는 은 를 을 คือ هي היא"))
# A word that is more than a word: it is quoted, or has a digit, a symbol, an inner capital or several hyphens.
_CANDIDATE = r"""(?<![!-~])(?=\S{4})(?=["'`“„«「]\S{3}|[!-~][a-z.,()-]*+[!#-&*+\d=@-_]|\w+-\w+-)\S"""
_SENTENCE_END = r"[\n\0。]|[.!?;] |, \"\w+\":"
_NAMED_AFTERWARDS = r" (?:is|was|as|for|als|como|comme) (?:[\w-]+ ){0,3}[\w-]*$| (?:\(|(?:#|//) )(?:\w+ ){0,2}$"
_NEXT_NOUN = r" (?!(?:for|of|on|in|to|at|and|but|when|if|there|here|we|that)\b)[a-z]"  # "… for the password reset"
_WHOSE = r"(?:for|of|für|de|del|do|pour|para|для|от) (?:\S+ ){0,3}(?:\S+:|\S+ (?:is|was|ist|es|est|é))$"
_USER_AND_SEPARATOR = r"(?<=[ `*(])[\w.@+-]{2,60}+[`*]{0,2}(?: ?/ ?|:)(?!/)"

# The rest of a line, any blank lines, a heading's underline, a fence or a quote, and then a word, perhaps alone.
_BELOW = (
    r"([^\r\n\0]{0,70}+)(?=[\r\n])\s{1,12}+(?:(?:```|~~~|-{3,40}+|={3,40}+)\w{0,12}\s{1,12}+){0,2}(?:[>-] )?"
    r"(?=\S{6,4096}+(?P<alone> *(?![^\r\n]))?)"
)


def secret_after(text: str, label: Label, limit: int) -> Literal | None:
    """The first value that starts after the label, in its sentence and by the limit, and looks secret enough."""
    window = text[label.end : min(limit + 1, label.end + _REACH)]
    if " " not in window and window.isascii():
        return None
    if stop := regex(_SENTENCE_END).search(window):
        window = window[: stop.start() + 1]
    # The pattern looks a little past the window, to see enough of a value that starts at its end.
    for candidate in regex(_CANDIDATE).finditer(text, label.end, label.end + len(window) + 16):
        if candidate.start() < label.end + len(window) and _is_secret_at(text, label, candidate.start()):
            return read_literal(text, candidate.start())
    return _paired_password(text, label, window) if label.sort in (Sort.LOGIN, Sort.CREDENTIALS) else None


def secret_below(text: str, label: Label, limit: int) -> Literal | None:
    """A value on a line of its own, under a heading or a line such as "The token is:"."""
    below = regex(_BELOW).match(text, label.end)
    if not below or below.end(1) > limit or not (value := read_literal(text, below.end())):
        return None
    if regex(r"[A-Za-z_]+=[^=]").match(value.text):
        return None  # The line has a label of its own.
    between = words(below[1])
    if not PUBLIC_WORDS.isdisjoint(between) or not ABOUT.isdisjoint(between[:1]):
        return None
    rest, is_alone = below[1].rstrip("* "), below["alone"] is not None
    is_introduced = rest.endswith((":", "\uff1a"))
    is_stated = not _COPULAS.isdisjoint(between[-1:]) and not rest.endswith(".")
    if not is_stated:
        is_sentence = rest.endswith(".") and rest[0] in " ." and not may_be_commit(value.text)
        if not is_alone or len(between) > 6 * (is_introduced or is_sentence) or regex(r"[=,]|[.:] *\S").search(rest):
            return None
    is_its_value = is_stated or not between or between[0] == "for"
    if label.sort is Sort.PASSWORD and is_introduced and is_alone and is_its_value:
        return value if grade(value.text) >= Grade.NAME and not is_remark(value.text) else None
    return value if stands_out(value.text, label) else None


def secret_before(text: str, label: Label, limit: int) -> Literal | None:
    """A value that the label follows, as in "… is the admin password". It starts at the limit or later."""
    if label.start - limit < 10 or label.sort is Sort.LOGIN:
        return None
    before = line_before(text, label.start, min(40, label.start - limit))
    if not (link := regex(_NAMED_AFTERWARDS).search(before)):
        return None
    end = label.start - len(before) + link.start()
    word = line_before(text, end, min(_LONGEST, end - limit)).rpartition(" ")[2]
    if len(word) < 8 or (word.isalpha() and word[1:].islower()) or not (value := read_literal(text, end - len(word))):
        return None
    is_commit = may_be_commit(value.text) or (is_hex(value.text) and len(value.text) <= 12)
    if is_commit or value.end > end or regex(_NEXT_NOUN).match(text, label.end):
        return None
    return value if stands_out(value.text, label) else None


def _is_secret_at(text: str, label: Label, start: int) -> bool:
    value = read_literal(text[start : start + _LONGEST], 0)
    if not value or (len(value.text) < (6 if label.sort is Sort.PASSWORD else 8) and not value.text.isdigit()):
        return False
    gap = text[label.end : start].strip(" *`\"')(,«\xa0").lower()
    between = words(text[label.end : start])
    if not PUBLIC_WORDS.isdisjoint(between[-2:]) or not ABOUT.isdisjoint(between[:1]):
        return False
    if not gap and label.sort is Sort.PASSWORD and may_be_commit(value.text):
        return False  # a changelog's line that happens to end in the label
    if gap and gap.rpartition(" ")[2] not in _LINKS and not gap.endswith(_UNSPACED_LINKS):
        if label.sort is Sort.PASSWORD:
            return _is_complex_password(value.text) or _is_token(value.text)
        if label.sort in (Sort.LOGIN, Sort.CREDENTIALS):
            return _is_complex_password(value.text)
        return len(value.text) >= 20 and _is_token(value.text)
    if label.sort is Sort.MAYBE_PASSWORD and (value.quote == "`" or gap not in ("", "is", "es")):
        return len(value.text) >= 20 and _is_token(value.text)
    return stands_out(value.text, label) or (label.sort is Sort.PASSWORD and _is_stated(text, label, gap, value))


def stands_out(value: str, label: Label) -> bool:
    """Whether the value is secret enough for a label that is only near it."""
    if label.sort is Sort.HINT:
        return len(value) >= 16 and grade(value) is Grade.RANDOM
    if label.sort in (Sort.PASSWORD, Sort.MAYBE_PASSWORD):
        return grade(value) is Grade.RANDOM or _is_strong_password(value)
    return _is_complex_password(value) or (label.sort is not Sort.LOGIN and grade(value) is Grade.RANDOM)


def _is_token(value: str) -> bool:
    """Whether it is random, and unlike the commits, UUIDs and paths that turn up near any word."""
    may_be_public = "/" in value or (is_hex(value) and len(value) != 32) or (value.islower() and "-" in value)
    return not may_be_public and grade(value) is Grade.RANDOM


def _is_strong_password(value: str) -> bool:
    """Unlike `Auth0Client` or `user2`, it has a symbol, several digits, or digits in place of letters."""
    marks = r"[!@#$%^&*]|[a-z][-_.]?\d\d|\d[A-Za-z]+\d"
    return len(value) >= 8 and grade(value) is Grade.MIXED and regex(marks).search(value) is not None


def _is_complex_password(value: str) -> bool:
    """Whether it has all that a password form asks for, which hardly anything else has."""
    has_everything = regex(r"(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[\w.-]*[!@#$%^&*][^/(]*$").match(value[:_LONGEST])
    return len(value) >= 8 and has_everything is not None and grade(value) >= Grade.MIXED


def _is_stated(text: str, label: Label, gap: str, value: Literal) -> bool:
    """Whether the sentence says outright that this is the password, so that a weak one is believed too."""
    if not gap:
        before = line_before(text, label.start, 1)
        is_in_code = before.isalpha() and value.quote in ("'", '"')  # storePassword '…'
        if is_in_code or (value.quote and follows_a_user(text, label.start)):
            return grade(value.text) >= Grade.NAME
        return grade(value.text) >= (Grade.PHRASE if before in ("-", "_") or value.quote else Grade.MIXED)
    is_direct = gap in _COPULAS or gap in _UNSPACED_LINKS or regex(_WHOSE).match(gap) is not None
    if not is_direct and gap.rpartition(" ")[2] not in _COPULAS and not gap.endswith(("to", *_UNSPACED_LINKS)):
        return False
    if is_direct and value.text.isdigit():
        return grade(value.text) >= Grade.WORD
    if is_direct and value.quote and len(value.text) >= 6 and not is_remark(value.text):
        return grade(value.text) >= Grade.NAME and not regex(r"[A-Z]+(?:_[A-Z]+)+$").match(value.text)
    # "The password is end-to-end encrypted" has a phrase where the value would be.
    is_adjective = value.text.replace("-", "").isalpha() and not regex(r"(?:\w+-){3}|(?:\w{4,}-){2}").match(value.text)
    return grade(value.text) >= Grade.PHRASE and not is_adjective and (is_direct or len(value.text) >= 7)


def _paired_password(text: str, label: Label, window: str) -> Literal | None:
    """The second half of `admin / S3cret!` or `admin:S3cret!`."""
    if "/" not in window and ":" not in window:
        return None
    for user in regex(_USER_AND_SEPARATOR).finditer(window):
        start = label.end + user.end()
        value = read_literal(text[start : start + _LONGEST], 0)
        if value and "/" not in value.text and (_is_strong_password(value.text) or _is_token(value.text)):
            return read_literal(text, start)
    return None
