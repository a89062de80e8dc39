"""Documents to sentences with offsets, terms, and parses on demand."""
