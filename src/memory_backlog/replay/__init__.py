"""What guards would have stopped in the past."""
