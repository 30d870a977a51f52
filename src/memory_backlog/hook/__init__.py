"""The guard hook. An event flows one way: `main` reads it, `checkouts` finds the guards, `judging`, then `answer`."""
