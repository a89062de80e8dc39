"""Cited, explained, extractive summaries of a folder of documents."""
