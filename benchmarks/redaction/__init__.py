"""Measures redaction on a seeded, model-written set that was made apart from the redactor's rules."""
