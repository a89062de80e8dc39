"""A grid: the same questions, put to each document or group of documents."""
