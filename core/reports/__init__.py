"""Results as tables and figures, and the files that they are written to."""
