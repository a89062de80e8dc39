"""Weights as a file, and the saved models by name."""
