"""`status`: the backlog on the screen, as JSON, and as Markdown."""
