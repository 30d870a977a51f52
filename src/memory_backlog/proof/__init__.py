"""What `promoted_in` cites, and whether that holds. Decision records are one kind of proof."""
