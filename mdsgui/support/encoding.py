"""Text for the libraries that accept only valid UTF-8, as spaCy and the tokenizers do."""


def encodable(text: str) -> str:
    """Replace each lone surrogate with one character, so that offsets hold."""
    return text.encode(errors="replace").decode()
