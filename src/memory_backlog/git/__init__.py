"""Git plumbing, which knows nothing of mirrors: finding a checkout, running git, cloning and fetching."""
