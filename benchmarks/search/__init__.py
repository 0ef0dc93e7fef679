"""Search and said before: how right they are, and how fast in a large archive."""
