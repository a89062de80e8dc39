"""Parts that know nothing of summaries."""
