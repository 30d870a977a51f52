"""What keeps the time for reading a call linear in its length."""


class Budget:
    """A limit on one kind of work, so that a call like `cat a a > a; cat a a > a; ...` is still read quickly."""

    def __init__(self, amount: int) -> None:
        self.left = amount

    def spend(self, amount: int) -> bool:
        """Whether that much was left. If not, the budget is used up."""
        affordable = amount <= self.left
        self.left = max(self.left - amount, 0)
        return affordable
