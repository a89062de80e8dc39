"""What a person's summary is likely to hold, learned from signals that name no word."""
