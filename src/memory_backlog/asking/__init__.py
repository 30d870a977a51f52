"""Drafts from the user's own agent: the prompt, the program that is asked, its answer, and the answers that are kept.

Only `program` starts anything, and only `--with` and `--with-command` lead there.
"""
