"""What reviewers and maintainers see: the gate on mirrors, the proof behind verdicts, and the backlog."""
