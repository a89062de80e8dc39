"""The layout of printed pages, whether their lines came from a PDF or from OCR."""
