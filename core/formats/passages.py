"""A layer as writers take it: blocks of whole sentences, with the gaps between their tokens."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.columns import Status
from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices, Mask, Words
from postille.core.formats.source import Export
from postille.core.formats.spacing import PARAGRAPH
from postille.core.tagsets.catalogue import tagset_named
from postille.core.tagsets.mapping import likeliest_upos

Strings = NDArray[Any]  # of Python strings, which NumPy gathers and adds without a Python loop
_WORDS_PER_BLOCK = 1 << 14


class Spelling:
    """Each word's string of a column as a format writes it, computed once for each distinct string."""

    def __init__(self, words: Words, spell: Callable[[str], str]) -> None:
        self._words, self._spell = words, spell
        self._spelled: dict[str, Strings] = {}

    def __call__(self, column: str, rows: slice | Indices) -> Strings:
        if column not in self._spelled:
            strings = self._words.vocabulary(column).strings[:]
            self._spelled[column] = np.array(list(map(self._spell, strings)), object)
        return np.take(self._spelled[column], self._words[column][rows])


@dataclass
class Passage:
    """Some whole sentences. Its arrays have a value for each word, and indices count from its start."""

    export: Export
    rows: slice
    first_sentence: int  # the number of its first sentence, from 1

    def __len__(self) -> int:
        return int(self.rows.stop - self.rows.start)

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self.export.layer.words[column][self.rows]

    @cached_property
    def firsts(self) -> Indices:
        """The first word of each sentence."""
        return self.export.layer.words.take(self.rows, ["opens"]).sentence_starts()

    @cached_property
    def lasts(self) -> Indices:
        return np.append(self.firsts[1:] - 1, len(self) - 1)

    @cached_property
    def sentences(self) -> Indices:
        """The rank of each word's sentence in the passage."""
        return np.repeat(np.arange(len(self.firsts)), self.lasts - self.firsts + 1)

    @cached_property
    def numbers(self) -> Indices:
        """The rank of each word in its sentence, from 1."""
        return np.arange(1, len(self) + 1) - self.firsts[self.sentences]

    @cached_property
    def heads(self) -> Indices:
        """The first word of each token."""
        return np.flatnonzero(self["part"] == 0)

    @cached_property
    def sizes(self) -> Indices:
        """The number of words in each token."""
        return np.diff(self.heads, append=len(self))

    @cached_property
    def gaps(self) -> Words:
        """A column `gap`: on each token's first word, the white space that follows the token."""
        words, content = self.export.layer.words, self.export.corpus.content
        starts = words["start"][self.rows.start + self.heads[1:]].tolist()
        following = words["start"][self.rows.stop : self.rows.stop + 1].tolist()
        spans = zip(self["end"][self.heads].tolist(), starts + following, strict=False)
        found = [content[start:end] for start, end in spans] + [" "] * (not following)
        # Anything but white space is a passage that was left out.
        kept = {gap: PARAGRAPH if gap.strip() else gap for gap in set(found)}
        codes, vocabulary = np.zeros(len(self), np.int32), Vocabulary()
        codes[self.heads] = vocabulary.encode(list(map(kept.__getitem__, found)))
        return Words(len(self), {"gap": codes}, {"gap": vocabulary})

    @cached_property
    def texts(self) -> Indices:
        """The rank in the corpus of each sentence's text."""
        return self._texts_at(self["start"][self.firsts])

    @cached_property
    def opens_text(self) -> Mask:
        """For each sentence, whether it is the first of its text."""
        earlier = self.export.layer.words["start"][max(self.rows.start - 1, 0) : self.rows.start]
        return np.diff(self.texts, prepend=self._texts_at(earlier) if len(earlier) else -1).astype(bool)

    @cached_property
    def opens_paragraph(self) -> Mask:
        words, content = self.export.layer.words, self.export.corpus.content
        firsts = self.rows.start + self.firsts
        spans = zip(words["end"][firsts - 1].tolist(), words["start"][firsts].tolist(), strict=True)
        return np.where(self.opens_text, True, [content.count("\n", *span) > 1 for span in spans])

    def sentence_texts(self, spelling: Spelling, spell_gap: Callable[[str], str]) -> list[str]:
        tokens = np.where(self["token"] != 0, spelling("token", self.rows), spelling("form", self.rows))
        tokens[self["part"] != 0] = ""
        gaps = Spelling(self.gaps, spell_gap)("gap", slice(None))
        gaps[self.lasts - self["part"][self.lasts]] = ""
        return self.by_sentence(tokens + gaps)

    def by_sentence(self, strings: Strings) -> list[str]:
        pieces = strings.tolist()
        return ["".join(pieces[a:b]) for a, b in pairwise([*self.firsts.tolist(), len(self)])]

    def word_gaps(self, spell_gap: Callable[[str], str]) -> Strings:
        """The gap after each word, once contractions are written out as their words."""
        gaps = np.full(len(self), spell_gap(" "), object)
        gaps[self.heads + self.sizes - 1] = Spelling(self.gaps, spell_gap)("gap", self.heads)
        return gaps

    def _texts_at(self, offsets: Indices) -> Indices:
        return np.maximum(self.export.corpus.text_starts.searchsorted(offsets, side="right") - 1, 0)


def passages(export: Export) -> Iterator[Passage]:
    words = export.layer.words
    first, sentence = 0, 1
    while first < len(words):
        export.progress(first / len(words))
        stop = words.sentence_of(min(first + _WORDS_PER_BLOCK, len(words) - 1)).stop
        passage = Passage(export, slice(first, stop), sentence)
        yield passage
        first, sentence = stop, sentence + len(passage.firsts)


def per_combination(function: Callable[..., str], *columns: Indices) -> Strings:
    """A function of several columns of small numbers, computed once for each distinct row."""
    key = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        if column.any():
            key = np.unique(key * (int(column.max()) + 1) + column, return_inverse=True)[1]
    examples = np.zeros(key.max() + 1, int)
    examples[key] = np.arange(len(key))
    return np.array(list(map(function, *(column[examples].tolist() for column in columns))), object)[key]


def upos_of(passage: Passage, unmapped: str) -> Strings:
    """For a layer in another tagset: the file's own UPOS while it still holds, or else the mapping's."""
    words, tagset = passage.export.layer.words, tagset_named(passage.export.layer.info.tagset)
    tags, forms, given = map(words.vocabulary, ("tag", "form", "upos"))
    return per_combination(
        lambda tag, form, upos: (
            one_line(given[upos]) or likeliest_upos(tagset, tags[tag], forms[form]) or unmapped
        ),
        passage["tag"],
        passage["form"],
        passage["upos"] * (passage["status"] != Status.CORRECTED),
    )


def one_line(value: str) -> str:
    """A value that cannot break the line or the field that it is written in."""
    return value if value.isprintable() else value.translate(_BREAKS)


_BREAKS = dict.fromkeys(map(ord, "\t\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"), " ")
