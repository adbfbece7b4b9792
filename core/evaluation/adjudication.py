"""Copies for annotators, and the reference that is built from their disagreements."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from postille.core.corpus.columns import Status
from postille.core.corpus.layer import Document, Kind, Layer, LayerInfo, layer_to_review
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices, Mask, Rows, Words
from postille.core.errors import InputError
from postille.core.evaluation.agreement import MISSING, Agreement
from postille.core.evaluation.alignment import align_words
from postille.core.evaluation.common_tagset import CommonTagset
from postille.core.evaluation.representative import DISPUTED
from postille.core.formats.empty_cells import EMPTY_CELL
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress
from postille.core.project.edits import Assigned, Change
from postille.core.tagsets.tagset import UPOS

SEGMENTATION = ("start", "end", "part", "opens", "form", "token")
_OF_ONE_SOURCE = {"choices", "probabilities", "seen", "route", "note", "upos", EMPTY_CELL}
_WITH_THE_TAG = {"lemma", "feats", "xpos"}

_WORDS_A_BLOCK = 100_000


@dataclass(frozen=True)
class Proposal:
    tag: str
    authors: tuple[str, ...]


def annotator_copy(corpus: Corpus, source: Layer, name: str, *, blind: bool) -> Document:
    """A project for one annotator: the same words, with a tagger's tags to correct or with none."""
    if blind:
        words = source.words.copy(SEGMENTATION).compacted()
        return Document(corpus, [Layer(LayerInfo(name, Kind.ANNOTATION, source.info.tagset), words)])
    if source.info.kind is not Kind.PREDICTION:
        raise InputError(_("An annotator must not see another person's tags. Start from a tagger's layer."))
    return Document(corpus, [source, layer_to_review(source, name)])


def adjudication_layer(
    corpus: Corpus, layers: Sequence[Layer], name: str, *, anonymous: bool, progress: Progress = no_progress
) -> Layer:
    """A reference in the making: the words on which the layers differ are left blank, to be decided.

    Where they agree the tag is filled in, and counts as reviewed only if a person stands behind it.
    """
    agreement = Agreement(corpus, layers, progress=progress)
    frame, ratings = layers[0].words, agreement.ratings
    tagset = _tagset_for(agreement.common)
    tags, marks = Words(len(frame)), Words(len(frame))
    every = np.arange(len(frame))
    # Layers already in the reference's tagset come last, so that their tags win over translated ones.
    for rank in sorted(range(len(layers)), key=lambda rank: (layers[rank].info.tagset == tagset, -rank)):
        layer, rated = layers[rank], every[ratings[rank] != MISSING]
        alignment = align_words(frame, layer.words, rated, bridge=False)
        rated, partners = rated[alignment.partner >= 0], alignment.partner[alignment.partner >= 0]
        table = [_in_tagset(agreement.common, layer, tag) for tag in layer.words.vocabulary("tag").strings]
        tags.assign(rated, Words.of(tag=table).take(layer.words["tag"][partners]))
    disputed = agreement.not_aligned.copy()
    disputed[agreement.disputed()] = True
    tags.assign(disputed, Words.of(tag=[""]))
    marks.assign(disputed, Words.of(**{DISPUTED: ["yes"]}))

    people = [layer.info.kind is Kind.ANNOTATION for layer in layers]
    vouched = (ratings[people] != MISSING).any(axis=0) & (tags["tag"] != 0)
    review = {"suggested": tags["tag"], "status": np.where(vouched, Status.CONFIRMED, Status.UNREVIEWED)}
    words = frame.copy(column for column in frame.columns if column not in _OF_ONE_SOURCE)
    # What went with the first source's tag would give it away, and may not fit the tag that is chosen.
    for column in _WITH_THE_TAG.intersection(words.columns):
        words.assign(disputed, Words.of(**{column: [""]}))
    words = words.with_columns(tags).with_columns(marks)
    words = words.with_columns(Words(len(words), review, {"suggested": tags.vocabulary("tag")}))
    seen = [
        layer.info.saw if person else layer.info.name for layer, person in zip(layers, people, strict=True)
    ]
    details = {"adjudicates": [layer.id for layer in layers], "anonymous": anonymous}
    saw = ", ".join(dict.fromkeys(filter(None, seen)))
    return Layer(LayerInfo(name, Kind.ANNOTATION, tagset, saw=saw, details=details), words)


def sources_of(reference: Layer, layers: Sequence[Layer]) -> list[Layer]:
    """Among a project's layers, those that this one adjudicates."""
    ids = reference.info.details.get("adjudicates", ())
    return [layer for layer in layers if layer.id in ids and layer.id != reference.id]


def undecided_words(reference: Layer, among: Indices | None = None) -> Indices:
    open_question = _undecided(reference.words, slice(None) if among is None else among)
    return np.flatnonzero(open_question) if among is None else among[open_question]


class UndecidedCount:
    """How many words are left to decide, kept up to date without reading the whole layer at each key."""

    def __init__(self, reference: Layer) -> None:
        self._reference = reference
        self._recount()

    def follow(self, change: Change) -> None:
        layer = self._reference
        effects = change.as_seen_by(layer.id).effects
        assigned = [effect.words for effect in effects if isinstance(effect, Assigned)]
        if len(assigned) < len(effects) or sum(map(len, assigned)) > _WORDS_A_BLOCK:
            self._recount()
            return
        for words in assigned:
            now = _undecided(layer.words, words)
            self.count += int(now.sum()) - int(self._open[words].sum())
            self._open[words] = now

    def _recount(self) -> None:
        self._open = _undecided(self._reference.words, slice(None))
        self.count = int(np.count_nonzero(self._open))


def is_unfinished(reference: Layer) -> bool:
    """Whether a word is left to decide. It stops at the first, since every key asks."""
    words = reference.words
    blocks = (slice(first, first + _WORDS_A_BLOCK) for first in range(0, len(words), _WORDS_A_BLOCK))
    return DISPUTED in words and any(_undecided(words, rows).any() for rows in blocks)


def _undecided(words: Words, rows: Rows) -> Mask:
    return np.logical_and(words[DISPUTED][rows] != 0, words["tag"][rows] == 0)  # type: ignore[no-any-return]


def proposals(reference: Layer, sources: Sequence[Layer], word: int) -> list[Proposal]:
    """The tags that the sources give to a word, in alphabetical order, which gives nobody away."""
    common, authors = CommonTagset(sources), defaultdict(list)
    for source in sources:
        alignment = align_words(reference.words, source.words, np.array([word]), bridge=False)
        if (partner := int(alignment.partner[0])) < 0:
            continue
        decided = source.words["status"][partner] in (Status.CONFIRMED, Status.CORRECTED)
        if (decided or source.info.kind is Kind.PREDICTION) and (tag := source.words.string("tag", partner)):
            authors[_in_tagset(common, source, tag)].append(source.info.name)
    return [Proposal(tag, tuple(authors[tag])) for tag in sorted(authors)]


def _tagset_for(common: CommonTagset) -> str:
    return UPOS if common.through_upos else common.tagsets[0]


def _in_tagset(common: CommonTagset, layer: Layer, tag: str) -> str:
    return (*common.upos(layer.info.tagset, tag), tag)[0] if common.through_upos else tag
