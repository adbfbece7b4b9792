"""The recipe of the built-in pipeline. The only part of Postille that needs torch."""
