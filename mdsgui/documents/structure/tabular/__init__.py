"""What the tables of every format share: figures, heads, groups, units and captions."""
