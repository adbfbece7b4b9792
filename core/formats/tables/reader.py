"""Reading tables of words: spreadsheets made by hand, Pyrrha, TreeTagger, `word TAG` lines and our own."""

import re
from dataclasses import replace
from functools import partial

import numpy as np

from postille.core.corpus.columns import Status
from postille.core.corpus.layer import Document, Kind, Layer, LayerInfo
from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices, Mask, Words
from postille.core.formats.collecting import (
    counts_of,
    emptied,
    per_string,
    respelled,
    with_codes,
    without,
    without_blanks,
)
from postille.core.formats.empty_cells import EMPTY_CELL
from postille.core.formats.layers import Review, with_tagset
from postille.core.formats.options import Ambiguous, Empty, Role
from postille.core.formats.source import Source
from postille.core.formats.spacing import running_text
from postille.core.formats.tables.headers import (
    Vague,
    asks_if_checked,
    asks_if_right,
    is_ours,
    meaning_of,
    names_corrections,
)
from postille.core.formats.tables.layout import Layout, layout_of
from postille.core.formats.tables.rows import WordRows, word_rows
from postille.core.formats.tables.table import tables_in
from postille.core.formats.tables.verdicts import (
    BLANKS,
    NO_VERDICT,
    is_mark,
    likely_reading,
    status_in,
    statuses,
    verdict_on_error,
    verdict_on_review,
    verdict_on_right,
)
from postille.core.i18n import _
from postille.core.tagsets.catalogue import tagset_of
from postille.core.tagsets.tagset import OTHER, Tagset

_TREETAGGER = (Role.WORD, Role.PREDICTION, Role.LEMMA)
_STATUSES_OF_AN_EXPORT = {"unreviewed", "confirmed", "corrected"}
_NO_COLUMN = "none"  # read as blank throughout
_ARROW = re.compile(r"^(->|=>|→)\s*(?=\w)")
_MOST_MARKS = 3


def read(source: Source) -> Document:
    layouts = layouts_in(source)
    fitting = [layout for layout in layouts if layout.convincing and not layout.doubt]
    if len(fitting) > 1:
        names = ", ".join(layout.body.sheet for layout in fitting)
        cause = _("Several sheets hold tagged words: {names}.").format(names=names)
        raise Ambiguous.about(source.path, cause, f'--sheet "{fitting[0].body.sheet}"')
    layout = likeliest(layouts)
    if layout.doubt or Role.WORD not in layout.roles:
        option = "--columns " + ",".join(
            layout.roles if Role.WORD in layout.roles else (Role.WORD, Role.PREDICTION)
        )
        raise Ambiguous.about(source.path, layout.doubt or _("No column holds the words."), option)
    return _document(source, layout)


def read_treetagger(source: Source) -> Document:
    table = tables_in(source, "\t")[0]
    return _document(source, Layout([], table, _TREETAGGER))


def layouts_in(source: Source) -> list[Layout]:
    separator = "\t" if source.options.format == "tsv" else ""
    return [layout_of(table, source.options.columns) for table in tables_in(source, separator)]


def likeliest(layouts: list[Layout]) -> Layout:
    return max(layouts, key=lambda layout: (layout.convincing, not layout.doubt, len(layout.body)))


def _document(source: Source, layout: Layout) -> Document:
    rows = word_rows(source, layout)
    corpus, rows.words = running_text(source.path, rows.words, rows.text_names)
    return Document(corpus, _Columns(source, layout, rows).layers())


class _Columns:
    """Each column of tags as a layer. References correct the first prediction."""

    def __init__(self, source: Source, layout: Layout, rows: WordRows) -> None:
        self.source, self.layout, self.rows = source, layout, rows
        self.predictions, self.references = layout.columns(Role.PREDICTION), layout.columns(Role.REFERENCE)
        self.shared = without_blanks(
            without(rows.words, "verdict", "error", *self.predictions, *self.references)
        )
        self.verdicts = self._verdicts()

    def layers(self) -> list[Layer]:
        references = self.references
        if len(self.predictions) == 1 and not references and (self.verdicts > Status.UNREVIEWED).any():
            written = self.rows.words.vocabulary("verdict").strings
            if is_ours(self.layout.header) or _STATUSES_OF_AN_EXPORT.intersection(written):
                # Our own table of one layer: its tags are the person's.
                return [self._reference(self.predictions[0], None)]
            references = [_NO_COLUMN]
        predictions = [self._prediction(column) for column in self.predictions]
        corrected = next(iter(predictions), None)
        return predictions + [self._reference(column, corrected) for column in references]

    def _verdicts(self) -> Indices:
        words, columns = self.rows.words, self.layout.columns(Role.VERDICT)
        heading = self._header(columns[0]) if columns else ""
        # Beside a reference for every word, a remark that is not a plain verdict tells nothing more.
        answered = bool(self.references) and bool(words[self.references[0]].all())
        if self.references and asks_if_checked(heading) and words["verdict"].any():
            words = respelled(words, "verdict", verdict_on_review)
        elif columns:
            # Crosses tick the right tags only if nothing else does, under a heading that asks for them.
            alone = {cell.casefold() for cell in counts_of(words, "verdict")} == {"x"}
            words = respelled(
                words, "verdict", partial(verdict_on_right, ticks=alone and asks_if_right(heading))
            )
        else:
            boolean = "vrai" in map(str.casefold, counts_of(words, "error"))
            words = respelled(words, "error", lambda cell: cell if is_mark(cell) or not answered else "")
            words = respelled(words, "error", partial(verdict_on_error, boolean=boolean), into="verdict")
        verdicts = per_string(words, "verdict", status_in, int)
        unknown = (verdicts == NO_VERDICT) & (words["verdict"] != 0)
        if unknown.any() and (not answered or is_ours(self.layout.header)):
            word = int(unknown.argmax())
            cause = _("“{cell}” is neither ok nor nok.").format(cell=words.string("verdict", word)[:40])
            raise Ambiguous.about(self.source.path, cause, "--columns", int(self.rows.numbers[word]))
        return verdicts

    def _header(self, column: str) -> str:
        return self.layout.header[int(column)] if self.layout.header and column != _NO_COLUMN else ""

    def _info(self, column: str, tagset: Tagset, unnamed: str) -> LayerInfo:
        header, name = self._header(column), self.source.name
        if len(self.predictions) + len(self.references) > 1 or column == _NO_COLUMN:
            alike = self.predictions if column in self.predictions else self.references
            numbered = f"{unnamed} {alike.index(column) + 1}" if len(alike) > 1 else unnamed
            ours = is_ours(self.layout.header) and meaning_of(header) is Vague.TAG
            name = name if ours else header or numbered
        details = {"notes": list(self.rows.notes)} if self.rows.notes else {}
        return LayerInfo(name, tagset=tagset.name, source=str(self.source.path), details=details)

    def _prediction(self, column: str) -> Layer:
        words, tagset = with_tagset(self.source, self.rows.words, column)
        info = self._info(column, tagset, _("prediction"))
        if (self.verdicts == Status.UNREVIEWED).all():
            info.details["review"] = Review.NONE.value
        shared = without(self.shared, "note", "route") if self.references else self.shared
        return Layer(info, with_codes(shared, "tag", words[column], words.vocabulary(column)))

    def _reference(self, column: str, prediction: Layer | None) -> Layer:
        words, verdicts = self.rows.words, self.verdicts
        spelled, tagset = with_tagset(self.source, words, column)
        if prediction and _in_another_tagset(spelled, column, tagset, prediction):
            prediction = None
        tags = prediction.words.vocabulary("tag") if prediction else Vocabulary()
        if prediction:
            known = _spellings(prediction)
            words = emptied(words, column, tuple(blank for blank in BLANKS if tags.find(blank) < 0))
            words = respelled(words, column, partial(_ARROW.sub, ""))
            written = per_string(
                words, column, lambda cell: NO_VERDICT if tags.find(cell) > 0 else status_in(cell), int
            )
            verdicts = np.where(written == NO_VERDICT, verdicts, written)
            words = with_codes(
                words, column, words[column] * (written == NO_VERDICT), words.vocabulary(column)
            )
            words = respelled(words, column, lambda tag: known.get(tag) or known.get(tag.casefold(), tag))
            spelled, tagset = with_tagset(self.source, words, column, named=prediction.info.tagset)
            if self._holds_other_tags(spelled, column, prediction):
                return self._reference(column, None)

        given = tags.adopt(spelled[column], spelled.vocabulary(column))
        predicted = prediction.words["tag"] if prediction else given
        empty = (given == 0) & (verdicts == NO_VERDICT) & (predicted != 0)
        corrections = names_corrections(self._header(column))
        reading = self.source.options.empty or likely_reading(
            predicted, given, verdicts, of_corrections=corrections
        )
        status = statuses(predicted, given, verdicts, empty & (reading is Empty.RIGHT))
        words = with_codes(self.shared, "tag", np.where(given == 0, predicted, given), tags)
        words = with_codes(words, "suggested", predicted, tags).with_columns(Words.of(status=status))
        info = self._info(column, tagset, _("reference"))
        if empty.any():
            words = with_codes(words, EMPTY_CELL, empty.astype(int), Vocabulary(["", "yes"]))
            info.details["empty"] = reading.value
        return Layer(
            replace(info, kind=Kind.ANNOTATION, saw=prediction.info.name if prediction else ""), words
        )

    def _holds_other_tags(self, words: Words, column: str, prediction: Layer) -> bool:
        """Scored as corrections, cells that are mostly not the tagger's tags would make it always wrong."""
        crossed = words.where(column, "X") & ~prediction.words.where("tag", "X")
        foreign = _foreign(words, column, prediction) | crossed
        if prediction.info.tagset == OTHER or foreign.mean() <= 0.5 or foreign.sum() <= _MOST_MARKS:
            return False
        if len(np.unique(words[column][foreign])) > _MOST_MARKS:
            return True
        word = int(foreign.argmax())
        cause = _("“{cell}” is neither a tag, nor ok or nok.").format(cell=words.string(column, word)[:40])
        raise Ambiguous.about(self.source.path, cause, "--columns", int(self.rows.numbers[word]))


def _spellings(prediction: Layer) -> dict[str, str]:
    """A correction may be typed in any letter case, or spelt out: `verb`, `verbe`."""
    tags = tagset_of(prediction).tags
    titles = {title.casefold(): tag.name for tag in tags for title in tag.titles.values()}
    return titles | {tag.name.casefold(): tag.name for tag in tags} | {tag.name: tag.name for tag in tags}


def _in_another_tagset(words: Words, column: str, tagset: Tagset, prediction: Layer) -> bool:
    """A full reference in a tagset of its own stands alone: it corrects nothing."""
    if tagset.name in (prediction.info.tagset, OTHER):
        return False
    return bool(_foreign(words, column, prediction).mean() > 0.5)


def _foreign(words: Words, column: str, prediction: Layer) -> Mask:
    tagset = tagset_of(prediction)
    return per_string(words, column, lambda tag: tag and not tagset.find(tag), bool)
