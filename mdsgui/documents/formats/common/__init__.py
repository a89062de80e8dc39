"""What several formats share: markup, mail, zip packages and plain text."""
