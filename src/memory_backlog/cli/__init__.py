"""Arguments in, rendering out. `usage` declares the commands, and each has a function that returns its exit code."""
