"""Drafts: guards made from a rule's words. Nothing here reads or writes a file of the user's.

`check` imports `source` alone, so this file imports nothing.
"""
