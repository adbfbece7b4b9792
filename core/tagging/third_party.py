"""Any spaCy pipeline, evaluated as it is: its own tokenizer, and no repairs."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import spacy
from numpy.typing import NDArray
from spacy.pipeline import Morphologizer
from spacy.tokens import Doc

from postille.core.corpus.words import Words
from postille.core.errors import InputError
from postille.core.i18n import _
from postille.core.tagging.builtin.sentences import SPACE, sentence_starts
from postille.core.tagging.catalogue import Origin, PipelineInfo
from postille.core.tagging.official import has_transformer_support, transformer_needs
from postille.core.tagging.passages import Passage
from postille.core.tagging.probabilities import best_choices, softmax

_CHUNK = re.compile(r"[^\s\ufeff\u200b]+")
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n|\u2029")
_LONGEST_DOC = 5_000


class SpacyTagger:
    def __init__(self, pipeline: PipelineInfo) -> None:
        if pipeline.is_transformer and not has_transformer_support():
            raise InputError(transformer_needs(pipeline.name))
        self._name = pipeline.name
        source = pipeline.name if pipeline.origin is Origin.INSTALLED else pipeline.location
        self._nlp = spacy.load(source, exclude=["ner"])

    def tag(self, passage: Passage) -> Words:
        if passage.tokens is None:
            prepared = [(self._nlp.make_doc(text), places) for text, places in _single_spaced(passage.text)]
            docs = list(self._nlp.pipe(doc for doc, _places in prepared))
            spans = [
                (places[token.idx], places[token.idx + len(token) - 1] + 1)
                for doc, (_doc, places) in zip(docs, prepared, strict=True)
                for token in doc
            ]
            starts, ends = np.array(spans, np.int32).reshape(-1, 2).T
            opens = np.array([flag for doc in docs for flag in _sentence_flags(doc)], bool)
        else:
            starts, ends, opens = (passage.tokens[column] for column in ("start", "end", "opens"))
            docs = list(self._nlp.pipe(self._given_sentences(passage.text, passage.tokens)))
        tokens = [token for doc in docs for token in doc]
        if not tokens:
            return Words()
        if not any(token.pos or token.tag for token in tokens):
            message = _("The pipeline “{name}” gives no parts of speech. Choose another one.")
            raise InputError(message.format(name=self._name))
        words = Words.of(
            start=starts + passage.offset,
            end=ends + passage.offset,
            opens=opens,
            form=[passage.text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)],
            tag=[token.pos_ or token.tag_ for token in tokens],
            xpos=[token.tag_ if token.pos and token.tag_ != token.pos_ else "" for token in tokens],
            lemma=[token.lemma_ for token in tokens],
            feats=[str(token.morph) for token in tokens],
        )
        return self._with_probabilities(words, docs)

    def _given_sentences(self, text: str, tokens: Words) -> Iterator[Doc]:
        starts, ends = tokens["start"].tolist(), tokens["end"].tolist()
        forms = [" ".join(text[start:end].split()) or "_" for start, end in zip(starts, ends, strict=True)]
        spaces = [end < start for end, start in zip(ends, [*starts[1:], 0], strict=True)]
        for first, stop in pairwise([*tokens.sentence_starts().tolist(), len(forms)]):
            yield Doc(self._nlp.vocab, words=forms[first:stop], spaces=spaces[first:stop])

    def _with_probabilities(self, words: Words, docs: list[Doc]) -> Words:
        pipe = next((pipe for _name, pipe in self._nlp.pipeline if isinstance(pipe, Morphologizer)), None)
        if pipe is None:
            return words
        # Each label joins a part of speech to features.
        tag_of_label = [(re.findall(r"POS=(\w+)", label) or [""])[0] for label in pipe.labels]
        tags = sorted(set(tag_of_label) - {""})
        scores = np.concatenate(pipe.model.predict(docs))
        is_normalised = scores.min() >= 0 and np.allclose(scores.sum(1), 1, atol=1e-3)
        belongs = np.equal.outer(np.array(tag_of_label), np.array(tags, str)).astype(np.float32)
        shares = scores if is_normalised else softmax(scores)
        return words.with_columns(best_choices(shares @ belongs, tags))


def _single_spaced(text: str) -> Iterator[tuple[str, NDArray[np.int32]]]:
    """Each paragraph with single spaces, and the place in `text` of each of its characters."""
    breaks = [0, *(found.end() for found in _PARAGRAPH_BREAK.finditer(text)), len(text)]
    for start, end in pairwise(breaks):
        chunks: list[str] = []
        places: list[int] = []
        for chunk in _CHUNK.finditer(text, start, end):
            chunks.append(chunk[0])
            places += range(chunk.start(), chunk.end() + 1)
            # spaCy's memory grows with a document, so a long paragraph is given in parts.
            if len(places) > _LONGEST_DOC and len(chunk[0]) > 4 and chunk[0][-1] == ".":
                yield " ".join(chunks), np.array(places, np.int32)
                chunks, places = [], []
        if chunks:
            yield " ".join(chunks), np.array(places, np.int32)


def _sentence_flags(doc: Doc) -> list[bool]:
    if doc.has_annotation("SENT_START"):
        return [bool(token.is_sent_start) or token.i == 0 for token in doc]
    starts = set(sentence_starts([token.text for token in doc], [SPACE] * len(doc)))
    return [token.i in starts for token in doc]
