"""What changed between two editions, beside their pages."""
