"""Whom each document is about, and the time that it covers. A wrong answer is worse than none."""
