"""Small documents whose tagger has doubts."""

from postille.core.corpus.layer import layer_to_review
from postille.core.corpus.words import Words
from tests.builders import tagged


def doubting(listing, doubts):
    """A prediction and a person's layer. `doubts` gives some words a probability and a second choice."""
    document = tagged(listing)
    prediction = document.layers[0]
    tags = prediction.words.strings("tag")
    rows = [doubts.get(word, (1.0, "")) for word in range(len(tags))]
    guesses = Words.of(
        choices=[(tag, second, "") for tag, (_sure, second) in zip(tags, rows, strict=True)],
        probabilities=[(sure, 1 - sure, 0) for sure, _second in rows],
    )
    prediction.words = prediction.words.with_columns(guesses)
    document.layers.append(layer_to_review(prediction, "mine"))
    return document
