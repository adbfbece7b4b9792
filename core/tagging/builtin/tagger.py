"""From a passage to tagged words, with their lemmas, features and probabilities."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from postille.core.corpus.contractions import CONTRACTIONS
from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices, Words
from postille.core.tagging.builtin.labels import LABEL_CODES, LABELS, SIMPLE_LABELS
from postille.core.tagging.builtin.lexicon import Lexicon, may_contract, plain
from postille.core.tagging.builtin.network import Network
from postille.core.tagging.builtin.sentences import LINE, LONGEST, sentence_starts
from postille.core.tagging.builtin.tokenizer import Tokens, tokenize, tokens_at
from postille.core.tagging.catalogue import COMPONENT
from postille.core.tagging.passages import Passage
from postille.core.tagging.probabilities import Floats, best_choices, softmax
from postille.core.tagging.seen import TrainingRecord

TAGS = LABELS[:SIMPLE_LABELS]
_ADP = LABEL_CODES["ADP"]
_LAST_TAGS = np.array([LABEL_CODES[label.rpartition("+")[2]] for label in LABELS])
_IMPOSSIBLE = -1e4
_FORMS_KEPT = 100_000


@dataclass
class Reading:
    """What the network made of some tokens."""

    forms: Indices  # rows of the tagger's table of forms, valid until its next reading
    states: Floats
    logits: Floats
    feature_logits: Floats


@dataclass
class Analysis:
    labels: Indices
    probabilities: Floats  # one column a label
    lemmas: list[str]  # distinct, like `features`: the codes say which is a token's
    lemma_codes: Indices
    features: list[str]
    feature_codes: Indices


class Tagger:
    def __init__(self, pipeline: Path) -> None:
        self.folder = pipeline / COMPONENT
        self.lexicon = Lexicon.load(self.folder)
        self.network = Network(self.folder)
        self.record = TrainingRecord.load(self.folder)
        self.forget_forms()

    def forget_forms(self, room: int = _FORMS_KEPT) -> None:
        """Empty the table of forms, which spares describing a form twice."""
        self.forms = Vocabulary()
        self.keys = [""]
        self._paradigms = [0]
        self._lemmas: dict[int, str] = {}
        self._embeddings = np.zeros((room + 1, len(self.network.weights["line"])), np.float32)
        self._biases = np.zeros((room + 1, len(LABELS)), np.float32)

    def read(self, tokens: Tokens, openers: Indices) -> Reading:
        rows = self._rows(tokens.forms)
        # A given sentence may be of any length; the network reads it in parts.
        lengths = np.diff(openers, append=len(rows))
        openers = np.flatnonzero((np.arange(len(rows)) - np.repeat(openers, lengths)) % LONGEST == 0)
        heads_line = np.array(tokens.gaps) >= LINE
        heads_line[openers] = False
        states = self.network.encode(self._embeddings[rows], heads_line, openers)
        scores = self.network.scores(states)
        return Reading(rows, states, scores[:, : len(LABELS)] + self._biases[rows], scores[:, len(LABELS) :])

    def analyse(self, tokens: Tokens, openers: Indices) -> Analysis:
        reading = self.read(tokens, openers)
        labels = reading.logits.argmax(1)
        pairs, lemma_codes = np.unique(reading.forms * len(LABELS) + labels, return_inverse=True)
        lemmas = [self._lemmas.get(pair) or self._lemma(pair) for pair in pairs.tolist()]
        fitting = self.network.weights["feature_mask"][labels]
        fitting += reading.feature_logits
        return Analysis(
            labels, softmax(reading.logits), lemmas, lemma_codes, self.network.features, fitting.argmax(1)
        )

    def tag(self, passage: Passage) -> Words:
        tokens, openers = tokens_of(passage)
        if not tokens.forms:
            return Words()
        words = _split_contractions(tokens, openers, self.analyse(tokens, openers))
        seen = self.record.recognise(passage.text, words["start"], words.sentence_starts())
        offsets = {column: words[column] + passage.offset for column in ("start", "end")}
        return words.with_columns(Words.of(seen=seen, **offsets))

    def _lemma(self, pair: int) -> str:
        row, label = divmod(pair, len(LABELS))
        lemma = self.lexicon.lemma(self.forms[row], self.keys[row], self._paradigms[row], LABELS[label])
        self._lemmas[pair] = lemma
        return lemma

    def _rows(self, forms: list[str]) -> Indices:
        if len(self.forms) + len(forms) > len(self._embeddings):
            self.forget_forms(max(_FORMS_KEPT, len(forms)))
        first = len(self.forms)
        rows = self.forms.encode(forms)
        if new := self.forms.strings[first:]:
            described = self.lexicon.describe(new)
            added = slice(first, len(self.forms))
            self.keys += described.keys
            self._paradigms += described.paradigms
            self._embeddings[added] = self.network.embed(
                described.clues, self.lexicon.vectors_at(described.vectors)
            )
            self._biases[added, SIMPLE_LABELS:] = _IMPOSSIBLE
            for row, key in enumerate(described.keys, first):
                if label := may_contract(key):
                    self._biases[row, LABEL_CODES[label]] = 0
                if key in self.network.learned:
                    self._biases[row] += self.network.learned[key]
        self._biases[0, SIMPLE_LABELS:] = _IMPOSSIBLE
        return rows


def tokens_of(passage: Passage) -> tuple[Tokens, Indices]:
    """A passage's tokens, and the first of each sentence."""
    if passage.tokens is None:
        tokens = tokenize(passage.text)
        return tokens, np.array(sentence_starts(tokens.forms, tokens.gaps), np.int64)
    given = passage.tokens
    return tokens_at(passage.text, given["start"], given["end"]), given.sentence_starts()


def tag_probabilities(probabilities: Floats) -> Floats:
    """One column a tag. A contraction counts for its first word, the preposition."""
    folded = probabilities[:, :SIMPLE_LABELS].copy()
    folded[:, _ADP] += probabilities[:, SIMPLE_LABELS:].sum(1)
    return folded


def contraction_words(form: str) -> tuple[str, str]:
    """`Au` is `À` and `le`; `AU` is `À` and `LE`."""
    first, second = CONTRACTIONS[plain(form).lower()]
    if form.isupper():
        return first.upper(), second.upper()
    return first.capitalize() if form[0].isupper() else first, second


def _split_contractions(tokens: Tokens, openers: Indices, analysis: Analysis) -> Words:
    labels = analysis.labels
    (split,) = np.nonzero(labels >= SIMPLE_LABELS)
    token_of_word = np.repeat(np.arange(len(labels)), 1 + (labels >= SIMPLE_LABELS))
    firsts = split + np.arange(len(split))
    opens = np.zeros(len(labels), bool)
    opens[openers] = True
    vocabularies = {
        "tag": Vocabulary(["", *TAGS]),
        **{column: Vocabulary() for column in ("form", "lemma", "feats", "token")},
    }
    features = [features.strip("_") for features in analysis.features]
    by_token = {
        "start": tokens.starts,
        "end": tokens.ends,
        "opens": opens,
        "form": vocabularies["form"].encode(tokens.forms),
        "tag": _LAST_TAGS[labels] + 1,
        "lemma": vocabularies["lemma"].encode(analysis.lemmas)[analysis.lemma_codes],
        "feats": vocabularies["feats"].encode(features)[analysis.feature_codes],
    }
    arrays = {column: values[token_of_word] for column, values in by_token.items()}
    arrays |= {column: np.zeros(len(token_of_word), np.int32) for column in ("part", "token")}

    written = [tokens.forms[token] for token in split.tolist()]
    restored = {form: contraction_words(form) for form in set(written)}
    prepositions, articles = ([restored[form][part] for form in written] for part in (0, 1))
    arrays["token"][firsts] = vocabularies["token"].encode(written)
    arrays["form"][firsts] = vocabularies["form"].encode(prepositions)
    arrays["lemma"][firsts] = vocabularies["lemma"].encode([form.lower() for form in prepositions])
    arrays["tag"][firsts], arrays["feats"][firsts] = _ADP + 1, 0
    arrays["form"][firsts + 1] = vocabularies["form"].encode(articles)
    arrays["part"][firsts + 1], arrays["opens"][firsts + 1] = 1, False

    probabilities = tag_probabilities(analysis.probabilities)[token_of_word]
    # Once the token is split, its second word can be nothing else.
    probabilities[firsts + 1] = np.eye(SIMPLE_LABELS)[_LAST_TAGS[labels[split]]]
    words = Words(len(token_of_word), arrays, vocabularies)
    return words.with_columns(best_choices(probabilities, TAGS))
