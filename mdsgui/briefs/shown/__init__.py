"""A section as it is shown, in plain values that a project can store."""
