"""The model manager, and learning from corrections."""
