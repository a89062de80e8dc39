"""A parse to variants, each a set of removed spans with the rule that removed it."""
