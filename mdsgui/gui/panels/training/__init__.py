"""Training, watched as it runs."""
