"""Why each candidate is in or out, and what other documents say of it."""
