"""Claude Code's memories: where they are, which are feedback, and the hook that mirrors them."""
