"""What a format cannot hold of a layer, to be said before writing it."""

import re
from collections.abc import Callable

import numpy as np

from postille.core.corpus.layer import Kind, Layer
from postille.core.corpus.text import Corpus
from postille.core.formats.collecting import per_string
from postille.core.formats.layers import Review, review_of
from postille.core.formats.registry import Format, Holds
from postille.core.i18n import N_, _
from postille.core.tagsets.catalogue import tagset_named
from postille.core.tagsets.mapping import is_mapped
from postille.core.tagsets.tagset import UPOS

_Test = Callable[[Corpus, Layer], object]


def _filled(*columns: str) -> _Test:
    return lambda corpus, layer: any(layer.words[column].any() for column in columns)


def _has_review(corpus: Corpus, layer: Layer) -> bool:
    return layer.info.kind is Kind.ANNOTATION and review_of(layer) is not None


def _has_comments(corpus: Corpus, layer: Layer) -> bool:
    kept = ("comments", "empty_nodes", "plus:")
    return any(column.startswith(kept) and layer.words[column].any() for column in layer.words.columns)


def _has_spaces_in_words(corpus: Corpus, layer: Layer) -> np.bool_:
    return np.any(per_string(layer.words, "form", re.compile(r"\s").search, bool))


_LOSSES: dict[Holds, tuple[_Test, str]] = {
    Holds.REVIEW: (
        _has_review,
        N_("Which words were reviewed, and the tagger's tags under the corrections."),
    ),
    Holds.NOTES: (_filled("note"), N_("The notes on words.")),
    Holds.LEMMAS: (_filled("lemma"), N_("The lemmas.")),
    Holds.FEATURES: (_filled("feats"), N_("The morphological features.")),
    Holds.XPOS: (_filled("xpos", "upos"), N_("The second column of tags.")),
    Holds.SYNTAX: (_filled("head", "deprel", "deps"), N_("The syntax.")),
    Holds.COMMENTS: (_has_comments, N_("The comments, sentence ids and extra fields of the CoNLL-U file.")),
    Holds.CONTRACTIONS: (_filled("part"), N_("Contractions as written: “du” is written as “de” and “le”.")),
    Holds.SPACING: (_filled("end"), N_("The original spaces and line breaks.")),
    Holds.TEXTS: (lambda corpus, layer: len(corpus.texts) > 1, N_("Where each text begins, and its name.")),
    Holds.SPACES_IN_WORDS: (_has_spaces_in_words, N_("Spaces inside words: they become underscores.")),
}


def losses(chosen: Format, corpus: Corpus, layer: Layer) -> list[str]:
    """Each thing that this layer has and that the format would lose."""
    if chosen.name == "postille":
        return []
    lost = [
        _(message)
        for held, (has, message) in _LOSSES.items()
        if held not in chosen.holds and has(corpus, layer)
    ]
    if corpus.excluded:
        lost.append(_("The excluded passages."))
    foreign = layer.info.tagset != UPOS and "conllu" not in layer.info.details
    if foreign and chosen.name in ("conllu", "spacy"):
        if is_mapped(tagset_named(layer.info.tagset)):
            lost.append(_("An exact UPOS: your tags are kept as XPOS, and UPOS is their likeliest mapping."))
        else:
            lost.append(_("UPOS: your tags are kept as XPOS, since their tagset has no mapping."))
        if layer.words["xpos"].any():
            lost.append(_("The second column of tags."))
    return lost


def passes_for_reference(chosen: Format, layer: Layer) -> bool:
    """Whether unreviewed tags would be written with nothing to tell them from reviewed ones."""
    unfinished = layer.info.kind is Kind.ANNOTATION and review_of(layer) in (Review.NONE, Review.PARTIAL)
    return unfinished and Holds.REVIEW not in chosen.holds
