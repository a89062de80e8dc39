"""The document behind the selected sentence, as its printed pages or as clean text."""
