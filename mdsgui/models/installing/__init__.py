"""Finding, downloading, converting and installing any pretrained model."""
