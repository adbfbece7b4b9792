"""Reading CoNLL-U, CoNLL-U Plus and CoNLL-X."""

import re
from dataclasses import replace
from operator import methodcaller
from typing import Any

import numpy as np

from postille.core.corpus.columns import Status
from postille.core.corpus.layer import Document, Kind
from postille.core.corpus.text import Corpus
from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Words
from postille.core.formats.collecting import (
    emptied,
    per_string,
    respelled,
    with_codes,
    without,
    without_blanks,
)
from postille.core.formats.conllu import fields
from postille.core.formats.conllu.parsing import Parser
from postille.core.formats.layers import Review, layers_of
from postille.core.formats.source import Source
from postille.core.formats.spacing import PARAGRAPH, running_text, tokens_before, with_french_gaps, with_gap
from postille.core.i18n import _

_COLUMNS_COMMENT = re.compile(r"\s*(# *global\.columns *= *(.*)\n)")
_TEXT_COMMENT = re.compile(r"^# text = (.+)$", re.MULTILINE)
_FIRST_ROW = re.compile(r"^[0-9].*", re.MULTILINE)
_LINE_BREAK = re.compile(r"\s*\n\s*")
_REVIEWED = re.compile(r"(^|\|)Review=(Confirmed|Corrected)")
_SPACE = re.compile(r"\s*")
_CONLL_X = (*fields.STANDARD[:8], "PHEAD", "PDEPREL")


def read(source: Source) -> Document:
    declared = _COLUMNS_COMMENT.match(source.head)
    names = declared[2].split() if declared else list(fields.STANDARD)
    if "ID" not in names or "FORM" not in names or len(set(names)) < len(names):
        raise source.error(_("The columns must include ID and FORM, and none may come twice."), 1)
    words = _parsed(source, names)
    if declared:
        words.assign(slice(1), Words.of(comments=[words.string("comments", 0).replace(declared[1], "", 1)]))
    first_comments = words.string("comments", 0)
    tagset = fields.TAGSET_COMMENT.search(first_comments)
    in_xpos = words["xpos"].any() and (tagset or not words["upos"].any())
    layout: dict[str, Any] = {
        "fields": names,
        "header": declared[1] if declared else "",
        "tag_field": "XPOS" if in_xpos else "UPOS",
        "commented": bool(words["comments"].any()),
    }
    corpus, words, layout["spaced"] = _with_text(source, _with_tag(words, "xpos" if in_xpos else "upos"))
    words, review = _with_review(words)
    saw = fields.SAW_COMMENT.search(first_comments)
    details: dict[str, Any] = {"conllu": layout} | ({"review": review.value} if review else {})
    if not source.options.annotations:
        words = without(words, "comments")
    layers = layers_of(
        source, words, saw=saw[1] if saw else "", tagset=tagset[1] if tagset else "", **details
    )
    if (
        review
        and layers[0].info.kind is Kind.PREDICTION
        and (tagger := fields.TAGGER_COMMENT.search(first_comments))
    ):
        layers[0].info = replace(layers[0].info, pipeline=tagger[1], version=tagger[2] or "")
    return Document(corpus, layers)


def read_conll_x(source: Source) -> Document:
    """Column 4 is the tag. Column 5, which is not always finer, and the second tree are kept aside."""
    row = _FIRST_ROW.search(source.head)
    width = max(row[0].count("\t") + 1, 4) if row else len(_CONLL_X)
    extra = [str(rank + 1) for rank in range(len(_CONLL_X), width)]
    words = _with_tag(_parsed(source, [*_CONLL_X[:width], *extra]), "upos")
    corpus, words = running_text(source.path, with_french_gaps(without(words, "comments")))
    return Document(corpus, layers_of(source, words))


def _parsed(source: Source, names: list[str]) -> Words:
    words = Parser(source, names).words()
    if not len(words):
        raise source.error(_("This file holds no words."))
    for column in set(words.columns) - {"part", "opens", "comments"}:
        if column in ("form", "token"):
            words = respelled(words, column, lambda form: form.strip(" ") or form)
        else:
            words = emptied(respelled(words, column, methodcaller("strip", " ")), column, ("_",))
    return without_blanks(words)


def _with_tag(words: Words, column: str) -> Words:
    return with_codes(without(words, column), "tag", words[column], words.vocabulary(column))


def _with_text(source: Source, words: Words) -> tuple[Corpus, Words, bool]:
    """Rebuild the running text. The flag says whether MISC accounts for its spaces."""
    opening = words.sentence_starts()
    comments = words.strings("comments", opening)
    stated = [match[1] if (match := _TEXT_COMMENT.search(lines)) else "" for lines in comments]
    names = {
        int(word): (match[1] or "").strip() or f"{source.name} {rank + 1}"
        for rank, (word, lines) in enumerate(zip(opening, comments, strict=True))
        if "newdoc" in lines and (match := fields.NEWDOC_COMMENT.search(lines))
    }
    words = _with_gaps_of_misc(words)
    spaced = any(stated) or not words.where("gap", " ").all()
    words = _with_breaks(words if spaced else with_french_gaps(words))
    corpus, placed = running_text(source.path, words, names)

    stops = np.append(opening[1:], len(words))
    bounds = zip(placed["start"][opening].tolist(), placed["end"][stops - 1].tolist(), strict=True)
    respaced: dict[int, str] = {}
    for rank, ((start, end), text) in enumerate(zip(bounds, stated, strict=True)):
        rebuilt = corpus.content[start:end]
        if text and text != rebuilt and text != _LINE_BREAK.sub(" ", rebuilt):
            gaps = _gaps_in(text, words, range(opening[rank], stops[rank]))
            if gaps is None:
                continue
            respaced |= gaps
        if text and source.options.annotations:
            comments[rank] = comments[rank].replace(f"# text = {text}\n", fields.TEXT_COMMENT + "\n", 1)
    if respaced:
        rows, glued = np.array(list(respaced)), words["gap"] == 0
        words.assign(rows, Words.of(gap=list(respaced.values())))
        spaced = np.array_equal(glued, words["gap"] == 0)
        corpus, placed = running_text(source.path, words, names)
    codes, vocabulary = np.zeros(len(words), np.int32), Vocabulary()
    codes[opening] = vocabulary.encode(comments)
    return corpus, with_codes(placed, "comments", codes, vocabulary), spaced


def _with_gaps_of_misc(words: Words) -> Words:
    words = respelled(words, "misc", fields.gap_in, into="gap")
    ranges = words["token"] != 0
    words.assign(ranges, respelled(words.take(ranges), "token_misc", fields.gap_in, "gap").copy(["gap"]))
    return words


def _with_breaks(words: Words) -> Words:
    """Paragraphs where the file marks them; otherwise a line for each sentence."""
    paragraphs = per_string(
        words, "comments", lambda c: "newpar" in c and fields.NEWPAR_COMMENT.search(c), bool
    )
    unbroken = ~per_string(words, "gap", lambda gap: "\n" in gap, bool)
    if paragraphs.any():
        return with_gap(words, tokens_before(words, paragraphs) & unbroken, PARAGRAPH)
    return with_gap(words, tokens_before(words, words["opens"]) & unbroken, "\n")


def _gaps_in(text: str, words: Words, sentence: range) -> dict[int, str] | None:
    """The gap after each token but the last, if the tokens spell this text."""
    heads = [word for word in sentence if not words["part"][word]]
    gaps, position = {}, 0
    for word in heads:
        token = words.string("token", word) or words.string("form", word)
        space = _SPACE.match(text, position + len(token))
        if not text.startswith(token, position) or space is None:
            return None
        gaps[word], position = space[0], space.end()
    return None if gaps.pop(heads[-1]) or position < len(text) else gaps


def _with_review(words: Words) -> tuple[Words, Review | None]:
    """A mark holds until the next one, so that files put end to end keep their meaning."""
    levels = list(Review)

    def level(comments: str) -> int:
        mark = fields.REVIEW_COMMENT.search(comments) if "eview" in comments else None
        return levels.index(Review(mark[1].lower())) if mark else -1

    marks = per_string(words, "comments", level, np.int8)
    marked = marks >= 0
    miscs = words.vocabulary("misc").strings
    if not marked.any() and not any(_REVIEWED.search(misc) for misc in miscs if "Review" in misc):
        return words, None
    columns = zip(*map(fields.Marks.parse, miscs), strict=True)
    found = Words.of(**dict(zip(fields.Marks._fields, columns, strict=True))).take(words["misc"])
    if marked.any() and marks.max() == levels.index(Review.NONE) and not found["note"].any():
        return words, Review.NONE
    current = marks[np.maximum.accumulate(np.where(marked, np.arange(len(words)), 0))]
    complete = current == levels.index(Review.COMPLETE)
    implied = complete & (found["status"] == Status.UNREVIEWED) & (words["tag"] != 0)
    found.assign(implied, Words.of(status=[Status.CONFIRMED]))
    reviewed = words.with_columns(found)
    if not found["status"].any():
        return reviewed, Review.NONE
    return reviewed, Review.COMPLETE if complete.all() else Review.PARTIAL
