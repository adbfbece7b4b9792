"""The same word, between the same neighbours, that a person tagged in different ways."""

import numpy as np

from postille.core.corpus.words import Indices, Words
from postille.core.correction.doubt import has_final_tag
from postille.core.search.folding import alphabetical_ranks
from postille.core.search.sorting import context_keys


def inconsistencies(words: Words) -> Indices:
    """Reviewed words in conflict, context after context; in each, the rarest tag comes first."""
    rows = np.flatnonzero(has_final_tag(words))
    keys = context_keys(words, rows, alphabetical_ranks(words.vocabulary("form")), (0, -1, 1))
    order = keys.argsort()
    rows, keys = rows[order], keys[order]
    tags = words["tag"][rows]
    same_context = keys[1:] == keys[:-1]
    contexts = np.append(0, (~same_context).cumsum())[: len(rows)]
    in_conflict = np.zeros(len(rows), bool)
    in_conflict[contexts[1:][same_context & (tags[1:] != tags[:-1])]] = True
    kept = in_conflict[contexts]
    rows, contexts, tags = rows[kept], contexts[kept], tags[kept]
    pairs = contexts * len(words.vocabulary("tag")) + tags
    _distinct, pair_of, counts = np.unique(pairs, return_inverse=True, return_counts=True)
    return rows[np.lexsort((rows, tags, counts[pair_of], contexts))]  # type: ignore[no-any-return]
