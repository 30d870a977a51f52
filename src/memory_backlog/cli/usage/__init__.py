"""Each command's flags and help. A body imports its module late, so that `--help` and `check` start quickly."""
