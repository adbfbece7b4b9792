"""Named layers of tags over a corpus."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

import numpy as np

from postille.core.corpus.columns import Status
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words

_TAGGER_COLUMNS = ("choices", "probabilities", "seen")


class Kind(StrEnum):
    PREDICTION = "prediction"  # frozen: a tagger's run, or a file taken as one
    ANNOTATION = "annotation"  # a person's work or a reference; its words have a review status


@dataclass(frozen=True)
class LayerInfo:
    name: str
    kind: Kind = Kind.PREDICTION
    tagset: str = "upos"
    source: str = ""  # the file it was read from
    pipeline: str = ""  # the name or folder of the pipeline that made it
    version: str = ""
    announced_accuracy: float | None = None
    saw: str = ""  # the name of the prediction that its author saw, if any
    locked: bool = False
    removed: bool = False  # kept out of sight, so that undo can bring it back
    details: dict[str, Any] = field(default_factory=dict)  # JSON that a format or a feature keeps


@dataclass(eq=False)
class Layer:
    info: LayerInfo
    words: Words
    id: int = 0  # given by the project

    @property
    def editable(self) -> bool:
        return self.info.kind is Kind.ANNOTATION and not self.info.locked

    def copy(self) -> "Layer":
        return Layer(self.info, self.words.copy(), self.id)


@dataclass
class Document:
    """A corpus with its layers: what a reader returns and a writer takes."""

    corpus: Corpus
    layers: list[Layer] = field(default_factory=list)


def words_to_review(predicted: Words, status: Status = Status.UNREVIEWED) -> Words:
    """A person's starting point: the prediction's words and tags, without the tagger's doubts."""
    kept = predicted.copy(column for column in predicted.columns if column not in _TAGGER_COLUMNS)
    review = {"suggested": kept["tag"], "status": np.full(len(kept), status)}
    return kept.with_columns(Words(len(kept), review, {"suggested": kept.vocabulary("tag")}))


def layer_to_review(prediction: Layer, name: str) -> Layer:
    """A person's layer, unreviewed, that starts as a copy of a prediction."""
    info = prediction.info
    ours = LayerInfo(name, Kind.ANNOTATION, info.tagset, saw=info.name, details=info.details)
    return Layer(ours, words_to_review(prediction.words))


def as_reference(layer: Layer) -> Layer:
    """Take every tag of a prediction as right. A person's layer keeps its own review status."""
    if layer.info.kind is Kind.ANNOTATION:
        return layer
    words = words_to_review(layer.words, Status.CONFIRMED)
    words.assign(words["tag"] == 0, Words.of(status=[Status.UNREVIEWED]))
    return Layer(replace(layer.info, kind=Kind.ANNOTATION), words)
