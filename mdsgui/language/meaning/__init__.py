"""What texts mean: sentence vectors, and scores for how well a passage answers a question."""
