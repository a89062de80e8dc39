"""Lines placed on pages, as a PDF has them, to paragraphs in reading order."""
