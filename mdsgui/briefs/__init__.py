"""What is composed of summaries: briefs, overviews and their exports."""
