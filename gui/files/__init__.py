"""Opening awkward files, exporting, and changing the texts of a project."""
