"""The scores of the current comparison."""
