"""A correction that may be worth repeating elsewhere: a new tag, or a new cut of tokens or sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from postille.core.corpus.columns import Status
from postille.core.corpus.layer import Layer
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices, Words
from postille.core.correction.everywhere import by_likeness, lookalikes, retag_unreviewed
from postille.core.correction.recut import Recut
from postille.core.correction.sentences import boundaries_like, join_sentences, split_sentences
from postille.core.correction.tokens import places_like, recut_tokens
from postille.core.i18n import _, ngettext, number
from postille.core.progress import Progress
from postille.core.project.edits import Edit


@dataclass(frozen=True)
class Retagging:
    word: int
    form: str
    former: str
    tag: str

    @classmethod
    def of(cls, words: Words, word: int) -> "Retagging":
        return cls(word, *(words.string(column, word) for column in ("form", "suggested", "tag")))

    @property
    def title(self) -> str:
        return _("“{word}”: {former} → {tag}").format(word=self.form, former=self.former or "·", tag=self.tag)

    def places(self, corpus: Corpus, words: Words) -> Indices:
        if words.string("tag", self.word) != self.tag or self.tag == self.former:
            return np.zeros(0, np.intp)
        return lookalikes(words, self.word, self.former)

    def ranked(self, corpus: Corpus, words: Words) -> Indices:
        return by_likeness(words, self.word, self.places(corpus, words))

    def offer(self, count: int) -> str:
        wording = ngettext("{count} other “{word}” is {tag}", "{count} other “{word}” are {tag}", count)
        if not self.former:
            wording = ngettext(
                "{count} other “{word}” has no tag", "{count} other “{word}” have no tag", count
            )
        return wording.format(count=number(count), word=self.form, tag=self.former)

    def edits(self, corpus: Corpus, layer: Layer, chosen: Indices, progress: Progress) -> Sequence[Edit]:
        return retag_unreviewed(layer, chosen, self.tag)


@dataclass(frozen=True)
class Recutting:
    example: Words  # as the words were before the cut
    recut: Recut
    title: str

    def places(self, corpus: Corpus, words: Words) -> Indices:
        return places_like(words, self.example, self.recut)

    def ranked(self, corpus: Corpus, words: Words) -> Indices:
        return self.places(corpus, words)

    def offer(self, count: int) -> str:
        return _cut_alike(count)

    def edits(self, corpus: Corpus, layer: Layer, chosen: Indices, progress: Progress) -> Sequence[Edit]:
        return recut_tokens(corpus, layer, chosen, self.recut, progress)


@dataclass(frozen=True)
class Rebounding:
    place: int  # the word after the sentence boundary that was added or removed
    opens: bool
    title: str

    def places(self, corpus: Corpus, words: Words) -> Indices:
        undone = words["opens"][self.place] != self.opens
        return np.zeros(0, np.intp) if undone else boundaries_like(corpus, words, self.place)

    def ranked(self, corpus: Corpus, words: Words) -> Indices:
        return by_likeness(words, self.place, self.places(corpus, words))

    def offer(self, count: int) -> str:
        return _cut_alike(count)

    def edits(self, corpus: Corpus, layer: Layer, chosen: Indices, progress: Progress) -> Sequence[Edit]:
        return (split_sentences if self.opens else join_sentences)(layer, chosen, progress)


Repeat = Retagging | Recutting | Rebounding


def correction_at(words: Words, word: int) -> Retagging | None:
    return Retagging.of(words, word) if words["status"][word] == Status.CORRECTED else None


def _cut_alike(count: int) -> str:
    wording = ngettext("{count} other place is cut alike", "{count} other places are cut alike", count)
    return wording.format(count=number(count))
