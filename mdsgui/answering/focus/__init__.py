"""The documents and the places that a question picks, before any sentence is looked at."""
