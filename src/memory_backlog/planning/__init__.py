"""What a tick decides. No I/O: values in, a plan out."""
