"""Settings: the repository's file, personal ones, and the environment's."""
