"""What speaks for each remedy, and how strongly."""

from memory_backlog.suggestion import vocabulary as v
from memory_backlog.suggestion.model import Remedy
from memory_backlog.suggestion.terms import Term

TRACE = 0.5
HINT = 1.0
SIGN = 2.0
PROOF = 4.0


class Cue:
    """Counts when all its terms are in one passage. The first term is the one that gets quoted."""

    def __init__(self, remedy: Remedy, weight: float, *terms: Term, any_language: bool = False) -> None:
        self.remedy = remedy
        self.weight = weight
        self.terms = terms
        self.any_language = any_language


CUES = (
    # A hook sees each command and each edit before it happens.
    Cue(Remedy.GUARD_HOOK, PROOF, v.BANNED_GIT_ACTION),
    Cue(Remedy.GUARD_HOOK, PROOF, v.BANNED_ACTION),
    Cue(Remedy.GUARD_HOOK, SIGN, v.BANNED_EDIT, v.FILE),
    Cue(Remedy.GUARD_HOOK, HINT, v.COMMAND, any_language=True),
    Cue(Remedy.GUARD_HOOK, SIGN, v.COMMAND, v.DIRECTIVE),
    Cue(Remedy.GUARD_HOOK, SIGN, v.COMMAND, v.FOREIGN_DIRECTIVE, any_language=True),
    Cue(Remedy.GUARD_HOOK, HINT, v.COMMAND, v.PITFALL),
    Cue(Remedy.GUARD_HOOK, HINT, v.COMMAND, v.BRANCHING, any_language=True),
    Cue(Remedy.GUARD_HOOK, HINT, v.BRANCHING, v.DIRECTIVE),
    Cue(Remedy.GUARD_HOOK, HINT, v.BRANCH_FIRST),
    Cue(Remedy.GUARD_HOOK, HINT, v.SHELL, v.DIRECTIVE),
    Cue(Remedy.GUARD_HOOK, HINT, v.TOOL_CALL, v.DIRECTIVE),
    # It can also act at a fixed moment: after an edit, before a commit, when the agent stops.
    Cue(Remedy.STEP_HOOK, HINT, v.CHECKPOINT),
    Cue(Remedy.STEP_HOOK, SIGN, v.CHECKPOINT, v.STEP),
    Cue(Remedy.STEP_HOOK, SIGN, v.ROUTINE),
    # A linter sees what can be told from the text of a file or a message alone.
    Cue(Remedy.CODE_LINT, SIGN, v.CODE, v.CHOICE),
    Cue(Remedy.CODE_LINT, HINT, v.CODE, v.DIRECTIVE),
    Cue(Remedy.CODE_LINT, HINT, v.CODE, v.USE, v.BAN),
    Cue(Remedy.CODE_LINT, SIGN, v.CONSTRUCT, v.CHOICE),
    Cue(Remedy.CODE_LINT, HINT, v.CONSTRUCT, v.DIRECTIVE),
    Cue(Remedy.CODE_LINT, SIGN, v.HARDCODING, v.BAN),
    Cue(Remedy.CODE_LINT, SIGN, v.TEST_SHORTCUT),
    Cue(Remedy.CODE_LINT, SIGN, v.CODE_STYLE),
    Cue(Remedy.CODE_LINT, SIGN, v.LINT_RULE),
    Cue(Remedy.CODE_LINT, HINT, v.LINTER),
    Cue(Remedy.TEXT_LINT, PROOF, v.CHARACTERS, v.DIRECTIVE),
    Cue(Remedy.TEXT_LINT, PROOF, v.WORDING),
    Cue(Remedy.COMMIT_LINT, PROOF, v.ATTRIBUTION, any_language=True),
    Cue(Remedy.COMMIT_LINT, SIGN, v.COMMIT_MESSAGE, v.DIRECTIVE),
    # A test sees what the program does.
    Cue(Remedy.TEST, SIGN, v.INVARIANT),
    Cue(Remedy.TEST, HINT, v.INVARIANT, v.OBLIGATION),
    Cue(Remedy.TEST, SIGN, v.BEHAVIOUR),
    Cue(Remedy.TEST, HINT, v.RUNTIME, v.OBLIGATION),
    # CI sees a whole change.
    Cue(Remedy.PIPELINE, HINT, v.CI, v.DIRECTIVE),
    Cue(Remedy.PIPELINE, SIGN, v.CI_GATE),
    Cue(Remedy.PIPELINE, HINT, v.COMPANION, v.DIRECTIVE),
    Cue(Remedy.PIPELINE, PROOF, v.COMPANION, v.EACH_CHANGE),
    Cue(Remedy.PIPELINE, PROOF, v.NEEDS_TESTS, v.EACH_CHANGE),
    # Nothing sees how the agent thinks or talks.
    Cue(Remedy.INSTRUCTION, PROOF, v.MANNER),
    Cue(Remedy.INSTRUCTION, PROOF, v.LICENCE),
    Cue(Remedy.INSTRUCTION, SIGN, v.AUTONOMY),
    Cue(Remedy.INSTRUCTION, SIGN, v.DILIGENCE),
    Cue(Remedy.INSTRUCTION, SIGN, v.TASTE),
    Cue(Remedy.INSTRUCTION, HINT, v.CONVERSATION),
    Cue(Remedy.INSTRUCTION, HINT, v.DELIBERATION),
    Cue(Remedy.INSTRUCTION, HINT, v.DESIGN),
    Cue(Remedy.INSTRUCTION, TRACE, v.WISH),
)
