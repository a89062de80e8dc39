"""A corpus to ROUGE scores, evaluations and trained models."""
