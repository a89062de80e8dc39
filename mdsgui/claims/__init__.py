"""The one comparison of two sentences, and what follows from it: repeats, agreement and disputes."""
