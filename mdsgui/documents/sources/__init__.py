"""Finding files, loading them within limits, and the cache of what was read."""
