"""Whether two sources say the same, or conflict."""
