"""Training a language model on words, scoring a text with it, and sampling sentences from it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices, Words
from postille.core.course.language_model.kneser_ney import (
    DEFAULT_DISCOUNT,
    DEFAULT_ORDER,
    END,
    KneserNey,
    check_settings,
)
from postille.core.course.language_model.segmenting import segment
from postille.core.errors import InputError
from postille.core.formats.reading import read_document
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress, portion, stage

_LONGEST_SAMPLE = 60
_MOST_SURPRISES = 1000
_READING_SHARE, _DECODING_SHARE = 0.8, 0.2
_SENTENCES_PER_STEP = 10_000
_NEEDLESS_SPACE = re.compile(r" (?=[.,)…-])|(?<=[’(-]) ")


def read_words(paths: Sequence[Path], progress: Progress = no_progress) -> Words:
    """A tagged file keeps its own words and sentences; plain text is segmented."""
    tables = []
    for rank, path in enumerate(paths):
        step = stage(progress, rank, len(paths))
        document = read_document([path], progress=portion(step, 0, _DECODING_SHARE))
        if document.layers:
            words = document.layers[-1].words
        else:
            words = segment(document.corpus.content, portion(step, _DECODING_SHARE, 1))
        if not len(words):
            raise InputError.at(path, _("This file holds no word. Choose a text."))
        tables.append(words.take(words["form"] != 0, ("form", "opens")))
    return tables[0] if len(tables) == 1 else Words.join(tables)


class LanguageModel:
    def __init__(
        self,
        corpus: Words,
        order: int = DEFAULT_ORDER,
        discount: float = DEFAULT_DISCOUNT,
        *,
        lowercase: bool = False,
        progress: Progress = no_progress,
    ) -> None:
        self.lowercase = lowercase
        self.word_count = len(corpus)
        # The vocabulary's empty string, code 0, stands for END.
        self.vocabulary = Vocabulary()
        used = corpus.copy(["form"]).compacted()
        codes = self.vocabulary.encode(self._spellings(used))[used["form"]]
        self.ngrams = KneserNey(
            _with_ends(codes, corpus), len(self.vocabulary) + 1, order, discount, progress
        )

    def score(self, text: Words, progress: Progress = no_progress) -> "ScoredText":
        known = np.array([self.vocabulary.find(form) for form in self._spellings(text)])
        codes = _with_ends(np.where(known > END, known, self.ngrams.unknown)[text["form"]], text)
        ends = np.flatnonzero(codes == END)
        steps = np.split(codes, ends[:-1][_SENTENCES_PER_STEP::_SENTENCES_PER_STEP] + 1)
        scored = []
        for rank, step in enumerate(steps):
            progress(rank / len(steps))
            scored.append(self.ngrams.score(step))
        probabilities, longest = map(np.concatenate, zip(*scored, strict=True))
        return ScoredText(self, text, ends, -np.log2(probabilities), longest)

    def generate(self, count: int, seed: int = 0) -> list[str]:
        """Sentences drawn word by word. The unknown word is never drawn."""
        random = np.random.default_rng(seed)
        return [self._draw_sentence(random) for _rank in range(count)]

    def _draw_sentence(self, random: np.random.Generator) -> str:
        history: list[int] = []
        while len(history) < _LONGEST_SAMPLE:
            weights = self.ngrams.distribution(history)[: self.ngrams.unknown]
            if not history:
                weights[END] = 0
            code = int(random.choice(len(weights), p=weights / weights.sum()))
            if code == END:
                break
            history.append(code)
        forms = [self.vocabulary[code] for code in history] + ["[…]"] * (len(history) == _LONGEST_SAMPLE)
        return _NEEDLESS_SPACE.sub("", " ".join(forms))

    def _spellings(self, words: Words) -> list[str]:
        """The forms of a vocabulary, with one kind of apostrophe."""
        forms = words.vocabulary("form").strings
        return [(form.lower() if self.lowercase else form).replace("'", "’") for form in forms]


def train_on(
    paths: Sequence[Path], order: int, discount: float, lowercase: bool, progress: Progress = no_progress
) -> LanguageModel:
    check_settings(order, discount)
    corpus = read_words(paths, portion(progress, 0, _READING_SHARE))
    return LanguageModel(
        corpus, order, discount, lowercase=lowercase, progress=portion(progress, _READING_SHARE, 1)
    )


@dataclass(frozen=True)
class Surprise:
    form: str  # empty for the end of the sentence
    bits: float
    ngram: int  # the longest n-gram ending here that training saw; 0 for an unknown word

    @property
    def probability(self) -> float:
        return float(2**-self.bits)


class ScoredText:
    """`bits` and `longest` have an entry a word, and one for each sentence's end, which is predicted too."""

    def __init__(
        self,
        model: LanguageModel,
        words: Words,
        ends: Indices,
        bits: NDArray[np.float64],
        longest: NDArray[np.uint8],
    ) -> None:
        self.model, self.words, self.ends, self.bits, self.longest = model, words, ends, bits, longest
        unknown, self._starts = longest == 0, np.append(0, ends[:-1] + 1)
        self.entropy = float(bits.mean())  # the mean surprise
        self.perplexity = float(2**self.entropy)
        self.perplexity_of_known = float(2 ** bits[~unknown].mean())
        self.unknown_count = int(np.count_nonzero(unknown))
        self.unknown_rate = self.unknown_count / len(words)
        self.sentence_perplexities = 2 ** (np.add.reduceat(bits, self._starts) / (ends + 1 - self._starts))
        self.sentence_unknowns = np.add.reduceat(unknown, self._starts, dtype=np.int64)
        self.worst_first: Indices = np.argsort(-self.sentence_perplexities, kind="stable")

    def forms(self, sentence: int) -> list[str]:
        return self.words.strings(
            "form", slice(self._starts[sentence] - sentence, self.ends[sentence] - sentence)
        )

    def surprises(self, sentence: int) -> list[Surprise]:
        """Of a file that marks no sentences, only the beginning."""
        first = self._starts[sentence]
        span = slice(first, min(self.ends[sentence] + 1, first + _MOST_SURPRISES))
        return list(
            map(Surprise, [*self.forms(sentence), ""], self.bits[span].tolist(), self.longest[span].tolist())
        )

    def sentences(self) -> Iterator[dict[str, Any]]:
        figures = zip(self.sentence_perplexities.tolist(), self.sentence_unknowns.tolist(), strict=True)
        for rank, (perplexity, unknown) in enumerate(figures):
            forms = self.forms(rank)
            yield {"text": " ".join(forms), "words": len(forms), "unknown": unknown, "perplexity": perplexity}

    def summary(self) -> dict[str, Any]:
        return {
            "perplexity": self.perplexity,
            "perplexity_of_known_words": self.perplexity_of_known,
            "entropy": self.entropy,
            "words": len(self.words),
            "unknown": self.unknown_count,
            "unknown_rate": self.unknown_rate,
            "order": self.model.ngrams.order,
            "discount": self.model.ngrams.discount,
            "lowercase": self.model.lowercase,
            "training_words": self.model.word_count,
            "vocabulary": len(self.model.vocabulary) - 1,
        }


def _with_ends(codes: Indices, words: Words) -> Indices:
    return np.insert(codes, np.flatnonzero(np.append(words["opens"][1:], True)) + 1, END)
