"""A text's perplexity under an n-gram model, with each word shaded by its surprise."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QListWidget, QTabWidget

from postille.core.corpus.words import Indices, Words
from postille.core.course.language_model.kneser_ney import DEFAULT_DISCOUNT, DEFAULT_ORDER, MAX_ORDER
from postille.core.course.language_model.perplexity import (
    LanguageModel,
    ScoredText,
    Surprise,
    read_words,
    train_on,
)
from postille.core.course.language_model.report import perplexity_report, surprise_table, training_sentence
from postille.core.course.language_model.segmenting import segment
from postille.core.i18n import _, number, percent
from postille.core.reports.model import Paragraph, Report
from postille.gui.course.frame import TABLE_FORMATS, Frame
from postille.gui.course.inputs import FileField, decimal_box, whole_box
from postille.gui.course.panes import ACROSS, Panes
from postille.gui.course.shaded import Row, Shaded, ShadedTable
from postille.gui.scores.sheet import Sheet
from postille.gui.widgets import choosers
from postille.gui.widgets.buttons import button
from postille.gui.widgets.forms import choice_box, tick_box
from postille.gui.widgets.labels import Label, LiveLabel
from postille.gui.widgets.layouts import column, panel, row

if TYPE_CHECKING:
    from postille.gui.window import Window

_SAMPLES = 8
_WORDS_DELAY_MS = 50
_DEEPEST_BITS = 20  # one chance in a million


class PerplexityWindow(Frame):
    report_formats = TABLE_FORMATS

    def __init__(self, main: "Window") -> None:
        super().__init__(main, _("Perplexity"))
        self.model: LanguageModel | None = None
        self.scored: ScoredText | None = None
        self._text_words: Words | None = None
        self._listed: Indices = np.zeros(0, np.int64)
        self._seeds = count()
        self.corpus = FileField(_("Training corpus"), _("one file or several"), choosers.choose_files)
        self.text = FileField(
            _("Text to score"), _("a file, or type a sentence below"), choosers.choose_file, most=1
        )
        self.order = whole_box(_("N-gram order"), 1, MAX_ORDER, DEFAULT_ORDER)
        self.discount = decimal_box(_("Discount"), 0.01, 1, DEFAULT_DISCOUNT, 0.05)
        self.lowercase = tick_box(_("Ignore case"))
        self.typed = QLineEdit(
            placeholderText=_("Type a sentence to score it in place of the file"), clearButtonEnabled=True
        )
        self.typed.setAccessibleName(self.typed.placeholderText())
        self.sorting = choice_box(
            _("Order"), {"": _("In the order of the file"), "worst": _("Most surprising first")}
        )
        self.sorting.setMinimumContentsLength(24)
        hint = _("Each sentence will show here, with its words shaded by how much they surprise the model.")
        self.sentences, self.words = ShadedTable(_("Sentences"), hint, warm=True), Sheet(_("Word by word"))
        self.samples = QListWidget()
        self.samples.setWordWrap(True)
        self.samples.setSpacing(4)
        self.samples.setAccessibleName(_("Generated sentences"))
        self.generate_button = button(_("Generate sentences"), self._generate)
        self._lay_out()
        for signal in (
            self.corpus.changed,
            self.order.valueChanged,
            self.discount.valueChanged,
            self.lowercase.toggled,
        ):
            signal.connect(self._train)
        self.text.changed.connect(self._read_text)
        self.typed.textChanged.connect(self._score)
        self.sorting.currentIndexChanged.connect(self._list_sentences)
        # Laying the table out takes too long for a key that is held down.
        later = QTimer(self, singleShot=True, interval=_WORDS_DELAY_MS)
        later.timeout.connect(self._show_words)
        self.sentences.selectionModel().currentRowChanged.connect(lambda: later.start())
        self._train()
        self.corpus.setFocus()

    def sources(self) -> list[Path]:
        return self.corpus.paths + self.text.paths

    def reporter(self) -> Callable[[], Report]:
        assert self.scored
        samples = [self.samples.item(rank).text() for rank in range(self.samples.count())]
        return partial(perplexity_report, self.scored, self.text.paths[0], self.corpus.paths, samples)

    def _lay_out(self) -> None:
        self.side = QTabWidget(documentMode=True)
        self.side.setAccessibleName(_("Word by word"))
        self.side.addTab(self.words, _("Word by word"))
        self.side.addTab(
            panel(column(self.generate_button, self.samples, spacing=2)), _("Generated sentences")
        )
        settings = Label(_("N-gram order")), self.order, Label(_("Discount")), self.discount, self.lowercase
        legend = LiveLabel(
            _("The deeper its shade, the more a word surprises. Unknown words are underlined."), muted=True
        )
        listing = panel(column(row((legend, 1), self.sorting), (self.sentences, 1), spacing=4))
        self.fill(
            column(
                row((self.corpus, 1), (self.text, 1), spacing=18),
                row(*settings, (self.typed, 1)),
                self.headline,
                self.detail,
                (Panes("perplexity", ACROSS, (listing, 5), (self.side, 2)), 1),
            )
        )

    def _train(self) -> None:
        self._take_model(None)
        if self.corpus.paths:
            settings = self.order.value(), self.discount.value(), self.lowercase.isChecked()
            work = partial(train_on, self.corpus.paths, *settings)
            self.compute(_("Training…"), work, self._take_model, self.corpus.paths)

    def _take_model(self, model: LanguageModel | None) -> None:
        self.model = model
        self.samples.clear()
        self.jobs.cancel_key("generate")
        self.generate_button.setEnabled(model is not None)
        self.status.setText(training_sentence(model) if model else "")
        self._score()

    def _read_text(self) -> None:
        """Once for all the models that will score it."""

        def take(words: Words) -> None:
            self._text_words = words
            self._score()

        self._text_words, paths = None, self.text.paths
        self.typed.clear()
        self._score()
        title = _("Reading “{name}”…").format(name=paths[0].stem)
        self.compute(title, partial(read_words, paths), take, paths, key="text")

    def _score(self) -> None:
        self.abandon("score")
        model, typed = self.model, segment(self.typed.text())
        self._show(model.score(typed) if model and len(typed) else None)
        if model and self._text_words and not len(typed):
            self.compute(_("Scoring…"), partial(model.score, self._text_words), self._show, key="score")

    def _show(self, scored: ScoredText | None) -> None:
        self.scored = scored
        self.export_button.setEnabled(bool(scored and self.text.paths and not self.typed.text().strip()))
        if scored is None:
            self.headline.setText(self._next_step())
            self.detail.setText("")
        else:
            self.headline.setText(f"{_('Perplexity')} {number(scored.perplexity, 2)}")
            detail = _(
                "Unknown words: {rate} ({unknown} of {words}) · without them: {known} · {bits} bits a word"
            )
            counts = {"unknown": number(scored.unknown_count), "words": number(len(scored.words))}
            figures = {"known": number(scored.perplexity_of_known, 2), "bits": number(scored.entropy, 2)}
            self.detail.setText(detail.format(rate=percent(scored.unknown_rate), **counts, **figures))
        self._list_sentences()

    def _next_step(self) -> str:
        if not self.corpus.paths:
            return _("Choose a corpus to learn from.")
        if not (self.text.paths or self.typed.text().strip()):
            return _("Choose a text to score, or type a sentence.")
        return _("No score yet")

    def _list_sentences(self) -> None:
        scored = self.scored
        self.sorting.setEnabled(scored is not None)
        if scored is None:
            self.words.show_blocks(
                [Paragraph(_("The probability of each word of the chosen sentence will show here."))]
            )
            self.sentences.clear()
            return
        self._listed = listed = (
            scored.worst_first if self.sorting.currentData() else np.arange(len(scored.ends))
        )

        def cells(rank: int) -> Row:
            sentence = int(listed[rank])
            shaded = list(map(_shaded, scored.surprises(sentence)))
            return [number(sentence + 1), number(scored.sentence_perplexities[sentence], 1), shaded]

        self.sentences.show_rows([_("No."), _("Perplexity"), _("Sentence")], 2, len(listed), cells)
        self.sentences.selectRow(0)

    def _show_words(self) -> None:
        if self.scored and (rank := self.sentences.currentIndex().row()) >= 0:
            self.words.show_blocks([surprise_table(self.scored, int(self._listed[rank]))])

    def _generate(self) -> None:
        def show(samples: list[str]) -> None:
            self.samples.clear()
            self.samples.addItems(samples)

        if model := self.model:
            seed = next(self._seeds)
            self.jobs.start(
                _("Generating…"), lambda _progress: model.generate(_SAMPLES, seed), show, key="generate"
            )


def _shaded(surprise: Surprise) -> Shaded:
    tip = _("Surprise: {bits} bits, or 1 chance in {odds}")
    tip = tip.format(bits=number(surprise.bits, 1), odds=number(1 / surprise.probability))
    return Shaded(surprise.form or "¶", min(surprise.bits / _DEEPEST_BITS, 1) ** 2, not surprise.ngram, tip)
