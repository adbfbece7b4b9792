"""The built-in pipeline as spaCy sees it. Entry points register both parts, so `spacy.load` finds them."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Self

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc, MorphAnalysis, Token
from spacy.training.batchers import minibatch_by_words
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from postille.core.tagging.builtin.labels import LABELS
from postille.core.tagging.builtin.sentences import sentence_starts
from postille.core.tagging.builtin.tagger import Tagger
from postille.core.tagging.builtin.tokenizer import Tokens, tokenize, tokens_at
from postille.core.tagging.catalogue import COMPONENT

TOKENIZER = "postille.Tokenizer.v1"
_TOKENS_AT_ONCE = 20_000


class FrenchTokenizer(DummyTokenizer):
    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        # A Doc must hold its whole text, so spaCy keeps unusual white space as tokens of its own.
        words, spaces = spacy.util.get_words_and_spaces(tokenize(text).forms, text)
        return Doc(self.vocab, words=words, spaces=spaces)

    def to_disk(self, path: str | Path, **_options: Any) -> None:
        Path(path).write_text(f"{TOKENIZER}\n", encoding="utf-8")


class TaggerComponent:
    """Sets `pos`, `tag`, `lemma`, `morph` and the sentences. A contraction stays one token: its `pos` is
    ADP and its `tag` is ADP+DET or ADP+PRON."""

    _tagger: Tagger
    labels = LABELS

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        for batch in minibatch_by_words(docs, _TOKENS_AT_ONCE):
            words: list[Token] = []
            forms, gaps, openers = [], [], []
            for doc in batch:
                kept = [token for token in doc if not token.is_space]
                starts = np.array([token.idx for token in kept], int)
                tokens = tokens_at(doc.text, starts, starts + [len(token) for token in kept])
                given = [index for index, token in enumerate(kept) if token.is_sent_start or not index]
                is_cut = doc.has_annotation("SENT_START")
                firsts = given if is_cut else sentence_starts(tokens.forms, tokens.gaps)
                opening = {kept[index].i for index in firsts[1:]} | {0}
                for token in doc:
                    token.pos_ = token.tag_ = "SPACE"
                    if not is_cut:
                        token.is_sent_start = token.i in opening
                openers += [len(words) + index for index in firsts]
                words += kept
                forms += tokens.forms
                gaps += tokens.gaps
            if words:
                unplaced = np.zeros(len(words), int)
                analysis = self._tagger.analyse(Tokens(forms, unplaced, unplaced, gaps), np.array(openers))
                for token, label, lemma, features in zip(
                    words, analysis.labels, analysis.lemma_codes, analysis.feature_codes, strict=True
                ):
                    token.tag_ = LABELS[label]
                    token.pos_ = token.tag_.partition("+")[0]
                    token.lemma_ = analysis.lemmas[lemma]
                    token.morph = MorphAnalysis(token.vocab, analysis.features[features])
            yield from batch

    def from_disk(self, path: Path, exclude: Iterable[str] = ()) -> Self:
        self._tagger = Tagger(path.parent)
        return self

    def to_disk(self, path: Path, exclude: Iterable[str] = ()) -> None:
        if path.resolve() != self._tagger.folder.resolve():
            shutil.copytree(self._tagger.folder, path, dirs_exist_ok=True)


@spacy.util.registry.tokenizers(TOKENIZER)  # type: ignore[untyped-decorator]
def make_tokenizer() -> Callable[[Language], FrenchTokenizer]:
    return lambda nlp: FrenchTokenizer(nlp.vocab)


@Language.factory(
    COMPONENT, assigns=["token.pos", "token.tag", "token.lemma", "token.morph", "token.is_sent_start"]
)
def make_tagger(nlp: Language, name: str) -> TaggerComponent:
    return TaggerComponent()


def write_shell(folder: Path) -> None:
    """Write spaCy's own files around the weights: config.cfg, meta.json, the tokenizer and the vocabulary."""
    nlp = spacy.blank("xx", config={"nlp": {"tokenizer": {"@tokenizers": TOKENIZER}}})
    nlp.add_pipe(COMPONENT)
    nlp.to_disk(folder, exclude=[COMPONENT])
