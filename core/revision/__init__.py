"""Changing the texts of a project: excluding a passage, fixing words, adding a text."""
