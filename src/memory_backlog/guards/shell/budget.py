"""What bounds the work on one call."""

MAX_CHARACTERS = 4 << 20
MAX_COMMANDS = 5000
MAX_PIECES = 100_000


class OutOfTime(BaseException):
    """Raised into whatever the hook is doing when its time is up. It is no Exception, so that nothing swallows it."""


class Budget:
    """A limit on one kind of work, so that a call like `cat a a > a; cat a a > a; ...` is still read quickly."""

    def __init__(self, amount: int) -> None:
        self.left = amount
        self.is_overdrawn = False

    def spend(self, amount: int) -> bool:
        """Whether that much was left. If not, the budget is used up."""
        affordable = amount <= self.left
        self.left = max(self.left - amount, 0)
        self.is_overdrawn |= not affordable
        return affordable


class Limits:
    """How much of a call is read. The texts that it gives to `eval` or to a shell count too."""

    def __init__(self) -> None:
        self.characters = Budget(MAX_CHARACTERS)
        self.stages = Budget(MAX_COMMANDS)
        self.commands = Budget(MAX_COMMANDS)
        self.pieces = Budget(MAX_PIECES)
        """Words, quotations, escapes and expansions."""
        self.rereading = Budget(1 << 21)
        """The characters or words that are read again, as behind a wrapper."""
        self.is_too_deep = False
        """Whether commands were left out for lying below `MAX_DEPTH`."""

    @property
    def are_exceeded(self) -> bool:
        budgets = self.characters, self.stages, self.commands, self.pieces, self.rereading
        return self.is_too_deep or any(one.is_overdrawn for one in budgets)
