"""What is particular to each coding agent: its events, its tools, its answers and its settings files."""
