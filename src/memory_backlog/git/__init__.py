"""Git: finding a checkout, comparing it with its remote, cloning, committing and pushing."""
