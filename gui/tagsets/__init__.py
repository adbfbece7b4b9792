"""The editor of tagsets and of their mappings."""
