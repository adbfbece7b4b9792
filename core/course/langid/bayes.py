"""Telling the language of a passage by naive Bayes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from postille.core.course.langid.methods import (
    Bayes,
    Evidence,
    Settings,
    Training,
    Unit,
    character_ngrams,
    words_of,
)
from postille.core.errors import InputError
from postille.core.i18n import _
from postille.core.progress import Progress

_CELLS_PER_BATCH = 10_000_000


class NaiveBayes:
    """scikit-learn counts and trains. The score is the probability of the language.

    Only its weights are kept, so that a window can use them without loading a library large enough to
    make it pause. A language's log-likelihood is `base + counts · linear + counts² · quadratic`.
    """

    name = "naive-bayes"

    def __init__(self, training: Training, settings: Settings, progress: Progress) -> None:
        from sklearn.feature_extraction.text import CountVectorizer

        self._settings = settings
        vectorizer = CountVectorizer(analyzer=self._ngrams, max_features=settings.features)
        try:
            counts = vectorizer.fit_transform(_reporting(list(chain(*training)), progress))
        except ValueError as error:
            raise InputError(_("The passages are too short for this n-gram range. Lower it.")) from error
        self._columns = {ngram: int(column) for ngram, column in vectorizer.vocabulary_.items()}
        languages = np.repeat(np.arange(len(training)), list(map(len, training)))
        train = _gaussian if settings.bayes is Bayes.GAUSSIAN else _multinomial
        self._base, self._linear, self._quadratic = train(counts, languages)

    @property
    def title(self) -> str:
        return _("Naive Bayes")

    def evidence(self, passages: Sequence[str]) -> Evidence:
        return np.array(list(map(self._probabilities, passages)))

    def _probabilities(self, passage: str) -> Evidence:
        known = Counter(filter(self._columns.__contains__, self._ngrams(passage)))
        if known.keys() <= {" "}:
            return np.zeros(len(self._base))
        columns, counts = [self._columns[ngram] for ngram in known], np.fromiter(known.values(), float)
        likelihoods = self._base + counts @ self._linear[columns] + counts**2 @ self._quadratic[columns]
        odds = np.exp(likelihoods - likelihoods.max())
        return np.asarray(np.nan_to_num(odds / odds.sum()))

    def _ngrams(self, passage: str) -> list[str]:
        words, (shortest, longest) = words_of(passage), self._settings.ngram_range
        if self._settings.unit is Unit.CHARACTERS:
            return list(chain.from_iterable(character_ngrams(word, shortest, longest) for word in words))
        lengths = range(shortest, longest + 1)
        return [" ".join(words[first : first + n]) for n in lengths for first in range(len(words) - n + 1)]


def _multinomial(counts: Any, languages: Any) -> tuple[Evidence, Evidence, Evidence]:
    from sklearn.naive_bayes import MultinomialNB

    model = MultinomialNB().fit(counts, languages)
    linear = model.feature_log_prob_.T.copy()
    return model.class_log_prior_, linear, np.zeros((len(linear), 1))


def _gaussian(counts: Any, languages: Any) -> tuple[Evidence, Evidence, Evidence]:
    from sklearn.naive_bayes import GaussianNB

    # It wants dense rows, too many for memory. They are dealt out, so that each batch has every language.
    model, batches = GaussianNB(), 1 + int(counts.shape[0] * counts.shape[1]) // _CELLS_PER_BATCH
    for first in range(batches):
        model.partial_fit(counts[first::batches].toarray(), languages[first::batches], np.unique(languages))
    means, variances = model.theta_.T.copy(), model.var_.T.copy()
    base = np.log(model.class_prior_) - (np.log(2 * np.pi * variances) + means**2 / variances).sum(axis=0) / 2
    return base, means / variances, -1 / (2 * variances)


def _reporting(passages: Sequence[str], progress: Progress) -> Iterator[str]:
    for rank, passage in enumerate(passages):
        if rank % 256 == 0:
            progress(rank / len(passages))
        yield passage
