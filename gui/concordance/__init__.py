"""The selected words, listed in context."""
