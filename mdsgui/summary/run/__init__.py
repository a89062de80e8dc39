"""An analysed collection, and the stages that take one section to its chosen sentences."""
