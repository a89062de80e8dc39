"""What holds of English only."""
