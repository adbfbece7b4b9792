"""Splitting and joining the sentences of one layer."""

import re
from collections import defaultdict

import numpy as np

from postille.core.corpus.layer import Layer
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.correction.tree import Tree, has_tree
from postille.core.errors import InputError
from postille.core.formats.conllu.fields import STANDARD, TEXT_COMMENT
from postille.core.i18n import _
from postille.core.project.edits import Edit, Splice
from postille.core.project.review import check_editable

_STATED_TEXT = re.compile(r"^# text = .*", re.MULTILINE)
_ONE_A_SENTENCE = re.compile(r"# *(sent_id *=|text *=|newpar|newdoc)")


def split_sentence(layer: Layer, word: int) -> list[Edit]:
    """Begin a sentence at this word's token."""
    check_editable(layer)
    words = layer.words
    sentence, first = words.sentence_of(word), words.token_of(word).start
    if first == sentence.start:
        raise InputError(_("A sentence already begins at this word."))
    rows, at = words.take(slice(sentence.start, sentence.stop)), first - sentence.start
    rows.assign(np.array([at]), Words.of(opens=[True]))
    _set_comments(rows, 0, rows.string("comments", 0))
    if has_tree(words, sentence):
        tree = read_tree(layer, sentence)
        enhanced = tree.enhanced
        columns: dict[str, list[str]] = defaultdict(list)
        for part in tree.split(at):
            part.write(columns, enhanced=enhanced)
        rows.assign(slice(None), tree_columns(rows, columns))
    return [Splice(layer.id, sentence.start, sentence.stop, rows)]


def join_sentences(corpus: Corpus, layer: Layer, word: int) -> list[Edit]:
    """Make one sentence of this word's and the next."""
    check_editable(layer)
    words = layer.words
    first = words.sentence_of(word)
    if first.stop >= words.between(0, corpus.text_at(int(words["start"][word])).end).stop:
        raise InputError(_("This is the last sentence of its text."))
    second = words.sentence_of(first.stop)
    rows, at = words.take(slice(first.start, second.stop)), len(first)
    rows.assign(np.array([at]), Words.of(opens=[False]))
    ours, theirs = (rows.string("comments", row).splitlines(keepends=True) for row in (0, at))
    kept = [line for line in theirs if line not in ours and not (ours and _ONE_A_SENTENCE.match(line))]
    _set_comments(rows, 0, "".join(ours + kept))
    _set_comments(rows, at, "")
    if has_tree(words, range(first.start, second.stop)):
        tree = read_tree(layer, first)
        tree.join(read_tree(layer, second))
        columns: dict[str, list[str]] = defaultdict(list)
        tree.write(columns, enhanced=tree.enhanced)
        rows.assign(slice(None), tree_columns(rows, columns))
    return [Splice(layer.id, first.start, second.stop, rows)]


def read_tree(layer: Layer, sentence: range) -> Tree:
    return Tree.read(layer.words, sentence, layer.info.details.get("conllu", {}).get("fields", STANDARD))


def tree_columns(words: Words, columns: dict[str, list[str]]) -> Words:
    """Written trees, less the columns that these words do without."""
    return Words.of(**{name: values for name, values in columns.items() if name in words or any(values)})


def _set_comments(rows: Words, row: int, comments: str) -> None:
    if "comments" in rows:
        # The writer fills in the sentence's text, which is no longer the one that the file gave.
        rows.assign(np.array([row]), Words.of(comments=[_STATED_TEXT.sub(TEXT_COMMENT, comments)]))
