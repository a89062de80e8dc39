"""Files to documents: a title, a date and typed blocks of text, or a reason for skipping."""
