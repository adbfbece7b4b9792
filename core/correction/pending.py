"""Which words still await review."""

from postille.core.corpus.columns import Status
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Mask, Words


def awaiting_review(corpus: Corpus, words: Words) -> Mask:
    """The unreviewed words, but for those of excluded passages."""
    pending: Mask = words["status"] == Status.UNREVIEWED.value
    for passage in corpus.excluded:
        rows = words.between(*passage)
        pending[rows.start : rows.stop] = False
    return pending
