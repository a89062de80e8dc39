"""The summary itself."""
