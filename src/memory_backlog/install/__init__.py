"""Putting our hooks in the agents' settings, and examining them."""
