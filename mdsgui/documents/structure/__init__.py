"""A reader's lines and rows to paragraphs, block kinds, titles and dates."""
