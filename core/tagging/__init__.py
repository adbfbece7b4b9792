"""Running spaCy pipelines over a corpus."""
