"""The other evaluations of an NLP course. Each has its own window, loaded when it is asked for."""
