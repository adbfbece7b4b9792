"""Words in their context, for the lists of errors and of disagreements."""

import re
from collections.abc import Sequence

import numpy as np

from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices, Words
from postille.core.evaluation.agreement import MISSING, Agreement
from postille.core.evaluation.alignment import cut_as, in_contraction
from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.confusion import NOT_ALIGNED, NOT_ALIGNED_CODE, title_of
from postille.core.i18n import UNDEFINED, _
from postille.core.reports.model import Cell, Listing, Style, Value

_CONTEXT = 44
_SPACES = re.compile(r"[^\S\u00a0\u202f]+")


def error_listing(comparison: Comparison, title: str, words: Indices) -> Listing:
    headers, columns = _in_context(comparison.corpus, comparison.reference.words, words)
    word = len(columns) - 2
    shown = {NOT_ALIGNED: title_of(NOT_ALIGNED)}
    headers += [_("Reference"), _("Prediction")]
    for codes in (comparison.expected, comparison.predicted):
        columns.append([shown.get(label, label) for label in comparison.labels(codes[words])])

    partners, system = comparison.system_words(words), comparison.system.words
    if comparison.rules.column == "tag" and system["probabilities"][:, 0].any():
        sure = np.where(partners >= 0, system["probabilities"][partners, 0], 0).astype(float).round(3)
        headers.append(_("Confidence"))
        columns.append([Value(value, Style.DECIMAL) if value else "" for value in sure.tolist()])
    miscut = comparison.predicted[words] == NOT_ALIGNED_CODE
    if miscut.any():
        headers.append(_("Cut as"))
        pieces = iter(cut_as(comparison.reference.words, system, words[miscut]))
        columns.append([" | ".join(next(pieces)) if cut else "" for cut in miscut.tolist()])
    return Listing(title, headers, list(zip(*columns, strict=True)), word=word)


def contrast_listing(title: str, comparisons: Sequence[Comparison]) -> Listing:
    """The words that some of these systems get right and others wrong."""
    first, wrong = comparisons[0], np.array([comparison.wrong for comparison in comparisons])
    words = np.flatnonzero(wrong.any(axis=0) & ~wrong.all(axis=0))
    headers, columns = _in_context(first.corpus, first.reference.words, words)
    word = len(columns) - 2
    headers += [_("Reference"), *(comparison.system.info.name for comparison in comparisons)]
    columns.append(list(first.labels(first.expected[words])))
    columns += [list(comparison.outcomes(words)[0]) for comparison in comparisons]
    return Listing(title, headers, list(zip(*columns, strict=True)), word=word)


def disagreement_listing(agreement: Agreement) -> Listing:
    words = agreement.disputed()
    headers, columns = _in_context(agreement.corpus, agreement.annotators[0].words, words)
    word = len(columns) - 2
    for layer, codes in zip(agreement.annotators, agreement.people[:, words].tolist(), strict=True):
        headers.append(layer.info.name)
        columns.append([UNDEFINED if code == MISSING else agreement.labels[code] for code in codes])
    return Listing(_("Disagreements"), headers, list(zip(*columns, strict=True)), word=word)


def _in_context(corpus: Corpus, table: Words, words: Indices) -> tuple[list[str], list[list[Cell]]]:
    content, starts, ends = corpus.content, table["start"][words].tolist(), table["end"][words].tolist()
    owners = corpus.text_starts[1:].searchsorted(table["start"][words], "right")
    texts = [corpus.texts[owner] for owner in owners.tolist()]
    firsts = table.sentence_starts()
    earlier = table["start"][firsts].searchsorted(corpus.text_starts)
    sentences = firsts.searchsorted(words, side="right") - earlier[owners]

    lefts: list[Cell] = []
    rights: list[Cell] = []
    for text, start, end in zip(texts, starts, ends, strict=True):
        left = _SPACES.sub(" ", content[max(start - _CONTEXT, text.start) : start])
        right = _SPACES.sub(" ", content[end : min(end + _CONTEXT, text.end)])
        lefts.append((left.split(" ", 1)[-1] if start - _CONTEXT > text.start else left).strip())
        rights.append((right.rsplit(" ", 1)[0] if end + _CONTEXT < text.end else right).strip())
    forms: list[Cell] = list(table.strings("form", words))
    for rank in np.flatnonzero(in_contraction(table, words)).tolist():
        forms[rank] = f"{content[starts[rank] : ends[rank]]} [{forms[rank]}]"

    headers = [_("Sentence"), _("Left context"), _("Word"), _("Right context")]
    columns: list[list[Cell]] = [sentences.tolist(), lefts, forms, rights]
    if len(corpus.texts) > 1:
        return [_("Text"), *headers], [[text.name for text in texts], *columns]
    return headers, columns
