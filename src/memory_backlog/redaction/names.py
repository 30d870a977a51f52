"""Finds the names and logins of known people, and tells them from ordinary words that are spelled the same."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from memory_backlog.redaction.scanning import line_before, regex, word_set

# One of these words in an identity means that all of it belongs to a program or a group, as in "Renovate Bot".
_NO_PERSON = word_set("""
    action actions agent aider authors automation backlog bot ci codex copilot cursor cursoragent dependabot github
    gitlab hydraflow inc jenkins renovate robot team
""")
# Default accounts, roles and shared mailboxes. A person may commit under one, but the word names nobody.
_GENERIC = _NO_PERSON | word_set("""
    admin administrator app author build builder claude code codespace committer contact contributor debian default
    deploy dev developer docker ec2-user email example git guest hello hey hi info mail maintainer me name no-reply
    nobody node none noreply office opensource oss owner pi python release reviewer root runner sandbox security
    support system test tester the ubuntu unknown user username vagrant vscode work www-data you your
""")
# First names and logins that are also words. Any surname may be one, so those need no list.
_EVERYDAY = word_set("""
    april art august bash bell best bill black block blue bond brown cam can case chase cook cross day dean del den der
    drew early field ford frank gene good grace grant gray green guy hall hard hill hook hope house hunt jack job june
    key king lane law lee light link little lock long low main major man mark marks master max may merge min new page
    park pat patch post power price ray read real rich rob rose ruby rust sharp short small smart song stack stone
    strong sun swift unix van von wall ward way west white will win wood young
""")
# Chinese, Japanese and Korean put no space after a name, so names in them are searched for, not split off as words.
_UNSPACED = "\u2e80"
_PUNCTUATION = {code: " " for code in range(128) if not chr(code).isalnum()}
_LONGEST_LOGIN = 3  # in words, as in `dana-m-smith`

_MID_SENTENCE = r"[^\s.!?:#>|*_\"'`(\[-][ *_\"'`(\[]+$"
_ADDRESSED = r"(?i)(?:@|\b(?:ask|asked|cc|ping) )$"
_SPEAKS = r" (?:said|says|told|asked|asks|prefers|likes|hates)\b"
_IS_SUBJECT = r"'s| (?:\w+ed|is|was|has|wants)\b"
_TAKES_AN_OBJECT = r" (?:the|an?|all|any|each|every|your|this|that|it)\b"


def only_words(text: str) -> str:
    """The text with a space for each character that is in no word, or in a script that has no spaces."""
    return text.translate(_PUNCTUATION) if text.isascii() else re.sub(r"[\W_]|[^\0-\u2e7f]", " ", text)


class People:
    """Those whom a published text should not mention, from pairs of a name and an email address or login."""

    def __init__(self, identities: Iterable[tuple[str, str]]) -> None:
        self._unspaced: set[str] = set()
        self._first_names: set[str] = set()
        self._name_words: set[str] = set()
        self._known: set[tuple[str, ...]] = set()
        for name, address in identities:
            login = re.sub(r"^\d+\+|\+.*", "", address.partition("@")[0])  # 583231+dana@users.noreply…, dana+work@…
            if _NO_PERSON.isdisjoint(_words(f"{name} {login}")):
                parts = re.split(r'[\s,()"]+', name.strip())
                self._first_names.update(_words(parts[0]))
                self._name_words.update(_words(name))
                named = [part for part in (*parts, login) if part.lower() not in _GENERIC]
                self._unspaced.update(part for part in named if len(part) > 1 and max(part) >= _UNSPACED)
                self._known.update(filter(None, map(_words, named)))
        self._openers = {words[0] for words in self._known}

    def mentions(self, text: str, spaced: str) -> Iterator[tuple[int, int]]:
        """`spaced` is `only_words(text)`."""
        yield from ((at, at + len(name)) for name in self._unspaced if (at := text.find(name)) >= 0)
        if not self._openers or self._openers.isdisjoint(_folded(spaced).split()):
            return
        words = list(re.finditer("[^ ]+", spaced))
        folded = [_folded(word[0]) for word in words]
        index = 0
        while index < len(words):
            ends = range(min(index + _LONGEST_LOGIN, len(words)), index, -1)
            end = next((end for end in ends if tuple(folded[index:end]) in self._known), None)
            if end and (end > index + 1 or self._reads_as_name(text, *words[index].span())):
                yield words[index].start(), words[end - 1].end()
            index = end or index + 1

    def _reads_as_name(self, text: str, start: int, end: int) -> bool:
        """Tells "ask Fields" and "Fields prefers" from "the fields" and "Fields must be sorted"."""
        written, before = text[start:end], line_before(text, start, 12)
        word = _folded(written)
        if word.isdigit() or len(word) < 3:
            return False
        is_everyday = word in _EVERYDAY
        if not is_everyday and word not in self._name_words:
            return True  # a login such as `dmueller`
        is_first_name = word in self._first_names and not is_everyday
        is_said_of_a_person = bool(regex(_ADDRESSED).search(before) or regex(_SPEAKS).match(text, end))
        if written.islower() or written.isupper():
            # People's first names end up in the names of files and branches, as in `dana/fix`.
            is_likely = before.endswith(("_", "/", "with ", "by ", "tell ")) or text.startswith(("_", "/", "'s"), end)
            return (is_said_of_a_person and not is_everyday) or (is_first_name and is_likely)
        if is_said_of_a_person or regex(_MID_SENTENCE).search(before) or regex(_IS_SUBJECT).match(text, end):
            return True
        return is_first_name and not regex(_TAKES_AN_OBJECT).match(text, end)


def _words(text: str) -> tuple[str, ...]:
    return tuple(_folded(only_words(text)).split())


def _folded(text: str) -> str:
    """Without case and accents, so that `jose` is José."""
    if not text.isascii():
        text = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return text.casefold()
