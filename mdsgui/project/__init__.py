"""The analyst's edits as one immutable state, and its saved file."""
