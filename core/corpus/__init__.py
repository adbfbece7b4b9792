"""Texts, and the layers of tags over them."""
