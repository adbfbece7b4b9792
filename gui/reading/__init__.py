"""The text, with a tag under each word."""
