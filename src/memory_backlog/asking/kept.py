"""The answers that an agent gave, and the one place that gives a file's drafts: the literal ones and the kept ones."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from memory_backlog import files
from memory_backlog.asking.answer import Block, Checked, check, plain_name
from memory_backlog.asking.rule_file import RuleFile
from memory_backlog.capture import store
from memory_backlog.config.personal import load_personal
from memory_backlog.drafts.clauses import in_full
from memory_backlog.drafts.draft import Draft, with_distinct_names
from memory_backlog.drafts.literal import literal_drafts, mirror_drafts
from memory_backlog.drafts.sentences import Sentence, as_written, read_sentences, sentence_holding
from memory_backlog.drafts.source import line_of
from memory_backlog.errors import Failure, FileError
from memory_backlog.git.locate import Location
from memory_backlog.markdown import split_lines
from memory_backlog.mirror.entry import Entry
from memory_backlog.redaction import Rules, redact
from memory_backlog.user_folders import state_folder


class Answer(NamedTuple):
    """What an agent gave for one file."""

    blocks: Sequence[Block] = ()
    is_complete: bool = False
    """False if the asking ended before the failing guards had their second chance."""


class Drafts:
    """Those of a checkout, or with no location those of a person's own instruction files.

    Each answer is a file of its own, named by digests of the path and of the text that was sent. So worktrees, branches
    and runs at the same time do not undo each other's, and a damaged one costs only a question.
    """

    def __init__(self, location: Location | None, rules: Rules) -> None:
        self.is_personal = location is None
        self._root = location.root if location else Path()
        self._folder = (location.private_dir if location else Path(state_folder())) / "answers"
        self._shared_rules = rules

    def of_mirror(self, entry: Entry) -> list[Draft]:
        """Named `slug`, `slug-2` and so on. The mirror's file is read only if an agent was ever asked about it."""
        text = ""
        if _digest(entry.path) in self._asked:
            with suppress(FileError):
                text = files.read_text(self._root / entry.path)
        return self.of(RuleFile(entry.path, text, entry))

    def of(self, file: RuleFile) -> list[Draft]:
        """In the order of the file. An agent's draft replaces a literal one of the same line."""
        if file.entry:
            literal = mirror_drafts(file.entry, self.rules)
        else:
            literal = literal_drafts(file.path, file.text, self.rules, self.is_personal)
        if not (kept := self._kept_drafts(file)):
            return literal
        lines = {draft.line for draft in kept}
        drafts = sorted([*kept, *(one for one in literal if one.line not in lines)], key=lambda one: one.line)
        return with_distinct_names(one._replace(name=file.entry.slug) if file.entry else one for one in drafts)

    @cached_property
    def rules(self) -> Rules:
        """With this person's own patterns, so that every command makes the same digest of a file."""
        return load_personal().added_to(self._shared_rules)

    def _answer(self, file: RuleFile) -> Answer:
        if _digest(file.path) in self._asked:
            with suppress(Failure, OSError, *store.DAMAGE):
                stored = store.load(self._place(file), "answer", dict, "ask again")
                blocks = [Block(plain_name(one["name"]), str(one["guard"])) for one in stored["guards"]]
                return Answer(blocks, stored["complete"] is True)
        return Answer()

    def lacks_answer(self, file: RuleFile, again: bool = False) -> bool:
        """Whether an agent should be asked about it. With `again`, a kept answer does not count."""
        return bool(file.text.strip()) and (again or not self._answer(file).is_complete)

    def keep(self, file: RuleFile, answer: Answer) -> None:
        guards = [{"name": block.name, "guard": block.text} for block in answer.blocks]
        store.save(self._place(file), "answer", {"complete": answer.is_complete, "guards": guards})
        self._asked.add(_digest(file.path))

    def as_sent(self, asked: Sequence[RuleFile]) -> dict[str, tuple[RuleFile, str]]:
        """Each file with its redacted text, by its redacted path."""
        return {redact(file.path, self.rules): (file, file.to_send(self.rules)) for file in asked}

    def _kept_drafts(self, file: RuleFile) -> list[Draft]:
        """They are checked again, since another release may judge them otherwise."""
        if not (blocks := self._answer(file).blocks):
            return []
        sent = self.as_sent([file])
        checked, sentences = [check(block, sent, self.is_personal) for block in blocks], read_sentences(file.text)
        return [self._draft(one, file, sentences) for one in checked if not one.faults]

    def _draft(self, checked: Checked, file: RuleFile, sentences: list[Sentence]) -> Draft:
        """Words in a heading, a table or frontmatter are in no sentence, so their line stands for the rule."""
        line = line_of(checked.words, file.text) or 1
        sentence = sentence_holding(checked.words, line, sentences)
        line, text = (sentence.line, in_full(sentence)) if sentence else (line, split_lines(file.text)[line - 1])
        text = " ".join(redact(as_written(text), self.rules).split())
        return Draft(checked.block.name, file.path, line, text, checked.block.text, "agent")

    @cached_property
    def _asked(self) -> set[str]:
        """The digests of the paths that have an answer. It spares `status` from redacting every mirror."""
        try:
            return {name.partition("-")[0] for name in os.listdir(self._folder)}
        except OSError:
            return set()

    def _place(self, file: RuleFile) -> Path:
        return self._folder / f"{_digest(file.path)}-{_digest(file.to_send(self.rules))}.json"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:24]
