"""Ways to find and fix a tagger's errors with little effort."""
