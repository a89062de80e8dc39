"""The pretrained models: which there are, and running them."""
