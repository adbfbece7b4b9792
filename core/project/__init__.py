"""A project: its file, its edits and their history."""
