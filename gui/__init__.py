"""The window: Qt only, with no spaCy, SQL or arithmetic of metrics."""
