"""Guards: small TOML files that stop a command, a written file or a commit message, or ask for a step.

`loading` reads a checkout's guards, `activity` describes what a call or a commit does, `shell` works that out for a
shell command, and `judge` holds the one against the other.

Those modules run before every command of an agent, where importing `re`, `typing`, `dataclasses` or `pathlib` would
take longer than all of their work. So they use plain classes, and import anything costly only when they need it.
"""
