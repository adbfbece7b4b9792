"""Finding errors, fixing them in bulk, and fixing what is not a tag."""
