"""Candidates and a query to one matrix, with a column for each declared feature."""
