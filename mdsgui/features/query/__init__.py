"""How far sentences and documents bear on a query."""
