"""The command line. `main` declares the commands, and each has a module with a function that returns its exit code."""
