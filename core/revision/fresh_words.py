"""The words that each layer gets for text that it has never seen."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from postille.core.corpus.layer import Kind, Layer, words_to_review
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.errors import InputError
from postille.core.progress import Progress
from postille.core.revision.exclusion import Span
from postille.core.tagging.catalogue import BUILTIN
from postille.core.tagging.run import tag_corpus

# From a corpus and the name of a pipeline to its words.
Tagger = Callable[[Corpus, str], Words]
_SEGMENTATION = ("start", "end", "part", "opens", "form", "token")


def running_pipelines(progress: Progress) -> Tagger:
    return lambda corpus, pipeline: tag_corpus(corpus, pipeline, progress=progress).words


class FreshWords:
    """A tagger's layer is tagged by that tagger, and the layers that correct it start from those tags.

    Any other layer gets words without tags: the text is never credited with tags that nobody gave.
    """

    def __init__(self, content: str, spans: Sequence[Span], layers: Sequence[Layer], tagger: Tagger) -> None:
        self._passages = Corpus.of(("", content[start:end]) for start, end in spans)
        self._starts = self._passages.text_starts
        self._shifts = np.array([start for start, _end in spans]) - self._starts
        self._pipelines = {layer.info.name: layer.info.pipeline for layer in layers}
        self._tagger = tagger
        self._tagged: dict[str, Words] = {}

    def pipeline_of(self, layer: Layer) -> str:
        return layer.info.pipeline or self._pipelines.get(layer.info.saw, "")

    def for_layer(self, layer: Layer) -> Words:
        words = None
        if pipeline := self.pipeline_of(layer):
            # The project may come from a machine that has other pipelines.
            with suppress(InputError):
                words = self._by(pipeline)
        if words is None:
            words = self._by(BUILTIN).copy(_SEGMENTATION)
        return words_to_review(words) if layer.info.kind is Kind.ANNOTATION else words

    def _by(self, pipeline: str) -> Words:
        if not self._passages.content.strip():
            return Words()
        if pipeline not in self._tagged:
            words = self._tagger(self._passages, pipeline)
            shift = self._shifts[self._starts.searchsorted(words["start"], side="right") - 1]
            self._tagged[pipeline] = words.with_columns(
                Words.of(start=words["start"] + shift, end=words["end"] + shift)
            )
        return self._tagged[pipeline]
