"""The same smoothing with `nltk.lm`, for tests and for the benchmark."""

from nltk.lm import Vocabulary
from nltk.lm.models import InterpolatedLanguageModel
from nltk.lm.smoothing import KneserNey


class _EndingOnUniform(KneserNey):
    """NLTK stops at unigrams, which gives an unknown word probability 0; the textbook goes one step on."""

    def unigram_score(self, word):
        unigrams = self.counts.unigrams
        count, total = self._continuation_counts(word) if self._order > 1 else (unigrams[word], unigrams.N())
        seen = len(self.vocab) - 2  # neither the start mark nor the unknown word is ever seen
        return (max(count - self.discount, 0) + self.discount * seen / (seen + 1)) / total


def ngrams(sentence, order):
    padded = ["<s>"] * (order - 1) + [*sentence, "</s>"]
    return [tuple(padded[first : first + order]) for first in range(len(sentence) + 1)]


def nltk_model(sentences, order, discount):
    vocabulary = Vocabulary(["<s>", "</s>", *(word for sentence in sentences for word in sentence)])
    model = InterpolatedLanguageModel(
        _EndingOnUniform, order, params={"order": order, "discount": discount}, vocabulary=vocabulary
    )
    model.fit([gram[cut:] for gram in ngrams(each, order) for cut in range(order)] for each in sentences)
    return model


def nltk_perplexity(model, sentences):
    return model.perplexity([gram for sentence in sentences for gram in ngrams(sentence, model.order)])
