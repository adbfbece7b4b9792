"""Splitting and joining the sentences of one layer. No word moves, so these edits only assign."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from postille.core.corpus.layer import Layer
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices, Words
from postille.core.correction.everywhere import spelt_like
from postille.core.correction.tree import Tree, has_tree
from postille.core.errors import InputError
from postille.core.formats.conllu.fields import STANDARD, TEXT_COMMENT
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress
from postille.core.project.edits import Assign
from postille.core.project.review import check_editable
from postille.core.search.sorting import words_around

_STATED_TEXT = re.compile(r"^# text = .*", re.MULTILINE)
_ONE_A_SENTENCE = re.compile(r"# *(sent_id *=|text *=|newpar|newdoc)")


def place_to_split(words: Words, word: int) -> int:
    """A place is the word just after a sentence boundary, be it one to add or to remove."""
    place = words.token_of(word).start
    if place == words.sentence_of(word).start:
        raise InputError(_("A sentence already begins at this word."))
    return place


def place_to_join(corpus: Corpus, words: Words, word: int) -> int:
    place = words.sentence_of(word).stop
    if place >= words.between(0, corpus.text_at(int(words["start"][word])).end).stop:
        raise InputError(_("This is the last sentence of its text."))
    return place


def boundaries_like(corpus: Corpus, words: Words, example: int) -> Indices:
    """The places after the same word that go on in the same case, and are not yet cut as this one is."""
    opens, last = words["opens"][example], words.string("form", example - 1)
    places = spelt_like(words, last) + 1
    places = places[places < len(words)]
    places = places[(words["opens"][places] != opens) & (words["part"][places] == 0)]
    if last == "." and not opens:
        # Most full stops do end a sentence: only the same abbreviation does not.
        before = words_around(words, "form", np.array([example]), -2)
        places = places[words_around(words, "form", places, -2) == before]
    lower = np.array([form[:1].islower() for form in words.strings("form", np.append(example, places))])
    text_starts = words["start"].searchsorted(corpus.text_starts)
    return np.setdiff1d(places[lower[1:] == lower[0]], text_starts)


def split_sentences(layer: Layer, places: Indices, progress: Progress = no_progress) -> list[Assign]:
    """Begin a sentence at each of these sorted places."""
    remade = _Remade(layer, places, opens=True)
    for sentence, inside in groupby(remade.followed(progress), key=layer.words.sentence_of):
        remade.comments[sentence.start] = layer.words.string("comments", sentence.start)
        if has_tree(layer.words, sentence):
            tree, later = read_tree(layer, sentence), list[Tree]()
            enhanced = tree.enhanced
            for place in reversed(list(inside)):
                tree, rest = tree.split(place - sentence.start)
                later.insert(0, rest)
            remade.add_trees(sentence, [tree, *later], enhanced=enhanced)
    return remade.edits()


def join_sentences(layer: Layer, places: Indices, progress: Progress = no_progress) -> list[Assign]:
    """Join the sentence that begins at each of these sorted places to the one before it."""
    remade, words = _Remade(layer, places, opens=False), layer.words
    for sentences in _chains(words, remade.followed(progress)):
        lines: list[str] = []
        for sentence in sentences:
            theirs = words.string("comments", sentence.start).splitlines(keepends=True)
            lines += [
                line for line in theirs if line not in lines and not (lines and _ONE_A_SENTENCE.match(line))
            ]
            remade.comments[sentence.start] = ""
        whole = range(sentences[0].start, sentences[-1].stop)
        remade.comments[whole.start] = "".join(lines)
        if has_tree(words, whole):
            tree, *later = (read_tree(layer, sentence) for sentence in sentences)
            for following in later:
                tree.join(following)
            remade.add_trees(whole, [tree], enhanced=tree.enhanced)
    return remade.edits()


def read_tree(layer: Layer, sentence: range) -> Tree:
    return Tree.read(layer.words, sentence, layer.info.details.get("conllu", {}).get("fields", STANDARD))


def tree_columns(words: Words, columns: dict[str, list[str]]) -> Words:
    """Written trees, less the columns that these words do without."""
    return Words.of(**{name: values for name, values in columns.items() if name in words or any(values)})


def _chains(words: Words, places: Iterable[int]) -> list[list[range]]:
    """The sentences that each make one."""
    chains: list[list[range]] = []
    for place in places:
        if not chains or chains[-1][-1].stop != place:
            chains.append([words.sentence_of(place - 1)])
        chains[-1].append(words.sentence_of(place))
    return chains


class _Remade:
    """Gathers the boundaries, comments and trees that change."""

    def __init__(self, layer: Layer, places: Indices, *, opens: bool) -> None:
        check_editable(layer)
        self._layer, self._places, self._opens = layer, places, opens
        self.comments: dict[int, str] = {}
        self._rows: list[int] = []
        self._trees: dict[str, list[str]] = defaultdict(list)

    def followed(self, progress: Progress) -> Iterator[int]:
        for rank, place in enumerate(self._places.tolist()):
            progress(rank / len(self._places))
            yield place

    def add_trees(self, rows: range, trees: list[Tree], *, enhanced: bool) -> None:
        self._rows += rows
        for tree in trees:
            tree.write(self._trees, enhanced=enhanced)

    def edits(self) -> list[Assign]:
        layer = self._layer
        edits = [Assign(layer.id, self._places, Words.of(opens=[self._opens]))]
        if "comments" in layer.words:
            # The writer fills in each sentence's text, which is no longer the one that the file gave.
            comments = [_STATED_TEXT.sub(TEXT_COMMENT, lines) for lines in self.comments.values()]
            edits.append(Assign(layer.id, np.array(list(self.comments)), Words.of(comments=comments)))
        edits.append(Assign(layer.id, np.array(self._rows), tree_columns(layer.words, self._trees)))
        return [edit for edit in edits if len(edit.words)]
