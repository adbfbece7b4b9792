"""A classifier's matrix, threshold and items."""
