"""The language models, and the list of all pretrained models."""
