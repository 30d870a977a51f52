"""The hooks, and all that is particular to one coding agent."""
