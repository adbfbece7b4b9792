"""Small documents for tests."""

from postille.core.corpus.layer import Document, Layer, LayerInfo, layer_to_review
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words


def tagged(listing, name="tagger"):
    """A document with one prediction, from lines such as "Il/PRON parle/VERB du=de/ADP+le/DET ciel/NOUN"."""
    content, rows = "", []
    for line in listing.strip().splitlines():
        for rank, item in enumerate(line.split()):
            token, contracted, parts = item.partition("=") if "+" in item[1:] else ("", "", item)
            pairs = [part.rsplit("/", 1) for part in (parts.split("+") if contracted else [parts])]
            start = len(content)
            content += (token or pairs[0][0]) + " "
            for part, (form, tag) in enumerate(pairs):
                rows.append(
                    (start, len(content) - 1, part, rank + part == 0, form, "" if part else token, tag)
                )
        content = content[:-1] + "\n"
    columns = ("start", "end", "part", "opens", "form", "token", "tag")
    words = Words.of(**dict(zip(columns, zip(*rows, strict=True), strict=True)))
    return Document(Corpus.of([("text", content.rstrip())]), [Layer(LayerInfo(name), words)])


def to_correct(listing):
    """The same, with a person's unreviewed layer after the prediction."""
    document = tagged(listing)
    document.layers.append(layer_to_review(document.layers[0], "mine"))
    return document


def contents(words):
    """Every value of a table, for comparing two of them. Blank columns are left out."""
    return {
        column: words.strings(column) if len(words.vocabulary(column)) > 1 else words[column].tolist()
        for column in words.columns
        if words[column].any()
    }
