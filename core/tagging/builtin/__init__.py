"""The built-in French pipeline, in NumPy alone so that tagging starts at once."""
