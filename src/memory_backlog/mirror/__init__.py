"""The mirror file format: an entry, reading it as people write it, and editing it in place."""
