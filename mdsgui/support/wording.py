"""Small pieces of the messages that people read."""


def shortened(text: str, length: int = 60) -> str:
    """In quotation marks."""
    return f"“{text}”" if len(text) <= length else f"“{text[:length].rstrip()}…”"


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
