"""Git plumbing: finding a checkout, running git, cloning, fetching and committing."""
