"""`make schema`: our GraphQL against GitHub's published schema."""
