"""A collection's sentences as one searchable whole: the index, copies, versions and vectors."""
