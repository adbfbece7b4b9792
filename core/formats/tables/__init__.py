"""Tables: their cells, what their columns hold, and words in rows."""
