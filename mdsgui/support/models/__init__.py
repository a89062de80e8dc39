"""Finding, downloading and installing any pretrained model."""
