"""Tagsets as data, and how their tags correspond."""
