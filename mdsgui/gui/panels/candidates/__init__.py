"""The table of every candidate."""
