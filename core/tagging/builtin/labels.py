"""What the network predicts for a token: one tag, or two for a contraction."""

LABELS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON"),
    *("PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X", "ADP+DET", "ADP+PRON"),
)
LABEL_CODES = {label: code for code, label in enumerate(LABELS)}
SIMPLE_LABELS = 17
"""The labels below this code are the universal tags."""
