"""Read files, kept by content."""


def clear_cache() -> None:
    pass
