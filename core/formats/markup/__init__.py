"""XML: TEI with or without words, and the looser kinds that courses and tools make."""
