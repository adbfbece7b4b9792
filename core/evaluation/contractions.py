"""Contractions in a copy of a text. Some formats cannot hold `du`, and print `de le` in its place."""

import unicodedata

import numpy as np

from postille.core.corpus.contractions import CONTRACTIONS
from postille.core.corpus.layer import Layer
from postille.core.corpus.words import Indices, Words
from postille.core.evaluation.alignment import in_contraction
from postille.core.tagsets.catalogue import tagset_named
from postille.core.tagsets.mapping import likeliest_upos
from postille.core.tagsets.tagset import Tagset

SYNTAX = ("head", "deprel", "deps")
# Accents are decomposed, as in a Spelling, so that `à` is as long as `de`.
_SPELT_OUT = {whole: unicodedata.normalize("NFD", "".join(words)) for whole, words in CONTRACTIONS.items()}
PREPOSITION_LETTERS = 2


def spells_out(whole: str, letters: str) -> bool:
    return _SPELT_OUT.get(whole) == letters


def with_contractions_split(layer: Layer, offsets: Indices) -> Words:
    """The layer's words, with two for each whole contraction that starts at one of these offsets."""
    words = layer.words
    rows = np.flatnonzero(np.isin(words["start"], offsets))
    rows = rows[~in_contraction(words, rows)]
    rows = rows[np.array([form.lower() in CONTRACTIONS for form in words.strings("form", rows)], bool)]
    if not len(rows):
        return words
    tagset, forms = tagset_named(layer.info.tagset), words.strings("form", rows)
    wholes = list(zip(forms, words.strings("tag", rows), strict=True))
    implied = {whole: _implied_tags(tagset, *whole) for whole in set(wholes)}
    doubled = np.sort(np.append(np.arange(len(words)), rows))
    split = words.take(doubled, [column for column in words.columns if column not in SYNTAX])
    heads = rows + np.arange(len(rows))
    for rank in (0, 1):
        parts = [CONTRACTIONS[form.lower()][rank] for form in forms]
        split.assign(heads + rank, Words.of(form=parts, tag=[implied[whole][rank] for whole in wholes]))
    split.assign(heads + 1, Words.of(part=[1], opens=[False]))
    return split


def _implied_tags(tagset: Tagset, form: str, tag: str) -> tuple[str, str]:
    """du/ADP is de/ADP and le/DET, and auquel/PRON is à/ADP and lequel/PRON. Another tag goes to both."""

    def meaning(upos: str) -> str:
        return next((other.name for other in tagset.tags if other.upos[:1] == (upos,)), tag)

    second, whole = "PRON" if "quel" in form.lower() else "DET", likeliest_upos(tagset, tag, form)
    return (meaning("ADP"), meaning(second)) if whole == "ADP" or whole == second == "PRON" else (tag, tag)
