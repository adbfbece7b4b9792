"""Finding words, and ordering them by their context."""
