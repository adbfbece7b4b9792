"""Splitting and merging the tokens of one layer, at one place or throughout. The text never changes."""

import re
from collections import defaultdict
from itertools import groupby

import numpy as np

from postille.core.corpus.columns import Status
from postille.core.corpus.layer import Layer
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices, Words
from postille.core.correction.everywhere import codes_spelt_like, spelt_like
from postille.core.correction.recut import Piece, Recut, letters
from postille.core.correction.sentences import read_tree, tree_columns
from postille.core.correction.tree import has_tree
from postille.core.progress import Progress, no_progress
from postille.core.project.edits import Assign, Edit, SpliceEach
from postille.core.project.review import check_editable
from postille.core.search.sorting import words_around
from postille.core.tagsets.tagset import UPOS

_OF_THE_SENTENCE = ("opens", "comments")
_OF_ITS_LETTERS = ("lemma", "status", "route")
_RELATIONS = {"PUNCT": "punct", "DET": "det"}
_SPACING = re.compile(r"(?:^|\|)Spaces?After=[^|]*")
_WHITE_SPACE = re.compile(r"[ \t\n]+")


def places_like(words: Words, example: Words, recut: Recut) -> Indices:
    """The first word of each run that is spelt and cut as `example` was, and that nobody has reviewed."""
    places = spelt_like(words, example.string("form", 0))
    places = places[places + len(example) <= len(words)]
    places = places[words_around(words, "part", places, len(example)) == 0]
    for rank in range(len(example)):
        rows, origin = places + rank, words["start"][places]
        alike = np.isin(words["form"][rows], list(codes_spelt_like(words, example.string("form", rank))))
        alike &= (words["part"][rows] == example["part"][rank]) & ~(words["opens"][rows] & bool(rank))
        alike &= words["status"][rows] == Status.UNREVIEWED.value
        for edge in ("start", "end"):
            alike &= words[edge][rows] - origin == example[edge][rank] - example["start"][0]
        if recut.makes_contraction:
            # `des` is a contraction or a plain article, and only its tag tells which.
            alike &= words["tag"][rows] == words.vocabulary("tag").find(example.string("tag", rank))
        places = places[alike]
    return _apart(places, len(example))


def recut_tokens(
    corpus: Corpus, layer: Layer, places: Indices, recut: Recut, progress: Progress = no_progress
) -> list[Edit]:
    """Apply a recut at each of these places, which are sorted and do not overlap."""
    check_editable(layer)
    if not len(places):
        return []
    size = len(recut.pieces)
    by_piece = Words.join(_new_words(corpus, layer, places, recut, rank) for rank in range(size))
    by_place = by_piece.take(np.arange(len(by_piece)).reshape(size, -1).T.ravel())
    return [
        SpliceEach(layer.id, places, recut.count, by_place),
        *_follow_trees(layer, places, recut, progress),
    ]


def _apart(places: Indices, distance: int) -> Indices:
    """In `. . .`, two runs of two dots overlap: keep the first."""
    if (np.diff(places) >= distance).all():
        return places
    kept = [int(places[0])]
    for place in places.tolist():
        if place >= kept[-1] + distance:
            kept.append(place)
    return np.array(kept)


def _new_words(corpus: Corpus, layer: Layer, places: Indices, recut: Recut, rank: int) -> Words:
    """One piece, at every place."""
    words, piece, count = layer.words, recut.pieces[rank], len(places)
    sources = words.take(places + recut.source)
    origins = words["start"][places]
    written = [corpus.content[origin + piece.start : origin + piece.end] for origin in origins.tolist()]
    forms = [_form(piece, rank, token) for token in written]
    inherited = {"tag", "suggested"}
    if rank == recut.heir:
        inherited |= {column for column in words.columns if not column.startswith("token")}
        inherited -= set(_OF_THE_SENTENCE)
        if letters(forms[0]) != letters(sources.string("form", 0)):
            inherited -= {*_OF_ITS_LETTERS, *(("feats", "xpos", "upos") if piece.restored else ())}
    values = Words(count).copy(words.columns).with_columns(sources.copy(inherited))
    given = Words.of(
        start=origins + piece.start,
        end=origins + piece.end,
        form=forms,
        part=np.full(count, rank if piece.restored else 0),
        token=written if piece.restored and not rank else [""] * count,
    )
    if not rank:
        values = values.with_columns(words.take(places, set(_OF_THE_SENTENCE) & set(words.columns)))
    if rank == recut.heir:
        values = values.with_columns(_remarks(words, places, recut))
    if piece.tag and layer.info.tagset == UPOS and "status" not in inherited:
        values.assign(slice(None), Words.of(tag=[piece.tag], suggested=[piece.tag]))
    if piece.lemma and "lemma" in words:
        values.assign(slice(None), Words.of(lemma=[piece.lemma]))
    return values.with_columns(given)


def _form(piece: Piece, rank: int, written: str) -> str:
    if not piece.restored:
        return _WHITE_SPACE.sub(" ", written)
    if len(written) > 1 and written.isupper():
        return piece.restored.upper()
    return piece.restored.capitalize() if written[:1].isupper() and not rank else piece.restored


def _remarks(words: Words, places: Indices, recut: Recut) -> Words:
    """The heir gathers the notes of the old words, and keeps its MISC but for the spacing, now stale."""
    remarks = {}
    if "note" in words:
        notes = zip(*(words.strings("note", places + rank) for rank in range(recut.count)), strict=True)
        remarks["note"] = [" ".join(filter(None, each)) for each in notes]
    if "misc" in words or "token_misc" in words:
        pairs = zip(
            words.strings("token_misc", places), words.strings("misc", places + recut.source), strict=True
        )
        miscs = [_SPACING.sub("", "|".join(pair)).strip("|") for pair in pairs]
        remarks["misc"] = [""] * len(places)
        remarks["token_misc" if recut.makes_contraction else "misc"] = miscs
    return Words.of(**remarks)


def _follow_trees(layer: Layer, places: Indices, recut: Recut, progress: Progress) -> list[Assign]:
    """The new trees of the sentences that are touched, for the words as the recut leaves them."""
    words, growth = layer.words, len(recut.pieces) - recut.count
    if not has_tree(words, range(words.sentence_of(places[0]).start, words.sentence_of(places[-1]).stop)):
        return []
    relations = [_RELATIONS.get(piece.tag, "") for piece in recut.pieces]
    columns: dict[str, list[str]] = defaultdict(list)
    touched: list[int] = []
    done = 0
    for sentence, grouped in groupby(places.tolist(), key=words.sentence_of):
        progress(done / len(places))
        tree, inside = read_tree(layer, sentence), list(grouped)
        enhanced, first = tree.enhanced, sentence.start + done * growth
        for place in reversed(inside):
            tree.replace(place - sentence.start, recut.count, relations, recut.heir)
        tree.write(columns, enhanced=enhanced)
        touched += range(first, first + len(tree.nodes))
        done += len(inside)
    return [Assign(layer.id, np.array(touched), tree_columns(words, columns))]
