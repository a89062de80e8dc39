"""Scores, limits and pins to chosen candidates."""
