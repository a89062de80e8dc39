"""What a folder holds: its themes, its timeline and its disagreements."""
