"""Claude Code: its events, its settings and its memories."""
