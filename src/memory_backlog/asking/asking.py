"""Asking an agent about files: in a few requests, with one more for the guards that fail."""

from collections.abc import Callable, Iterator, Sequence

from memory_backlog.asking.answer import Checked, blocks_of, check
from memory_backlog.asking.kept import Answer, Drafts
from memory_backlog.asking.program import NoAnswer, Program
from memory_backlog.asking.prompt import NONE, first_prompt, second_prompt
from memory_backlog.asking.rule_file import RuleFile
from memory_backlog.terminal import counted

FILES_IN_A_REQUEST = 20
CHARACTERS_IN_A_REQUEST = 40_000
"""A longer file goes alone, and whole. Small requests get a more careful reading, and Ctrl-C loses little."""
MAX_BLOCKS = 200
"""Of one answer. Any more are counted as dropped."""


class Asking:
    """What comes is kept at once, so a failure or Ctrl-C loses only the request that is running."""

    def __init__(self, program: Program, drafts: Drafts, files: Sequence[RuleFile], again: bool) -> None:
        self._program, self._drafts = program, drafts
        self.files = [file for file in files if drafts.lacks_answer(file, again)]
        """Those that will be sent."""
        self.dropped = 0
        self.faults: dict[str, str] = {}
        """By name, what was still wrong with a guard that was dropped."""

    def run(self, tell: Callable[[str], None]) -> None:
        """`tell` hears of each request as it starts. Raises NoAnswer at the first that fails."""
        batches = list(_batches(self.files))
        for number, batch in enumerate(batches, 1):
            subject = batch[0].path if len(batch) == 1 else counted(len(batch), "file")
            place = f" (request {number} of {len(batches)})" if len(batches) > 1 else ""
            tell(f"{self._program.title} is reading {subject}{place}")
            sent = self._drafts.as_sent(batch)
            prompt = first_prompt({path: text for path, (_, text) in sent.items()}, self._drafts.is_personal)
            passed, failed = self._ask(prompt, sent)
            self._keep(batch, passed, is_complete=not failed)
            if failed:
                tell(f"{self._program.title} is mending {counted(len(failed), 'draft')}{place}")
                refused = [(one.block.name, one.block.text, one.faults) for one in failed]
                mended, failed_again = self._ask(second_prompt(prompt, refused), sent)
                known = {one.block.name for one in passed} - {one.block.name for one in failed}
                mended = [one for one in mended if one.block.name not in known and one not in passed]
                self.dropped += max(len(failed_again), len(failed) - len(mended))
                self.faults |= {one.block.name: one.faults[0] for one in (*failed, *failed_again)}
                for one in mended:
                    self.faults.pop(one.block.name, None)
                self._keep(batch, passed + mended, is_complete=True)

    def _ask(self, prompt: str, sent: dict[str, tuple[RuleFile, str]]) -> tuple[list[Checked], list[Checked]]:
        """The guards of the answer that pass, and those that fail."""
        output = self._program.ask(prompt)
        if (blocks := blocks_of(output.out)) is None:
            raise NoAnswer(f"{self._program.title} answered with neither a guard nor the word {NONE}", output)
        self.dropped += len(blocks[MAX_BLOCKS:])
        checked = [check(block, sent, self._drafts.is_personal) for block in blocks[:MAX_BLOCKS]]
        return [one for one in checked if not one.faults], [one for one in checked if one.faults]

    def _keep(self, batch: Sequence[RuleFile], passed: Sequence[Checked], is_complete: bool) -> None:
        for file in batch:
            self._drafts.keep(file, Answer([one.block for one in passed if one.path == file.path], is_complete))


def _batches(files: Sequence[RuleFile]) -> Iterator[list[RuleFile]]:
    batch: list[RuleFile] = []
    for file in files:
        size = sum(len(one.text) for one in (*batch, file))
        if batch and (size > CHARACTERS_IN_A_REQUEST or len(batch) == FILES_IN_A_REQUEST):
            yield batch
            batch = []
        batch.append(file)
    if batch:
        yield batch
