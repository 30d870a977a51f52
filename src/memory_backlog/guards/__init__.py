"""Guards: rules that a machine can judge."""
