"""Mirrors against git: which a tick may act on, and committing and pushing their status changes."""
