"""The offline review gate."""
