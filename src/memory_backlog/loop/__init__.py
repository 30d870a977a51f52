"""MemoryBacklogLoop and its stages: the kill switch, observe, apply and publish. `planning` decides."""
