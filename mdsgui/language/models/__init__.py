"""Pretrained models: one store finds, fetches and installs them all."""
