"""From corrections to mirrors: the ledger, and placement. It knows no agent."""
