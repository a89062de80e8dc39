"""What the window shows, and the work that keeps it up to date."""
