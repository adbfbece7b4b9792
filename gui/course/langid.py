"""Language identification: three methods ranked on one split, and their verdicts on a typed sentence."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLineEdit, QTabWidget

from postille.core.course.classifier.outcome import Outcome, ranked
from postille.core.course.classifier.report import ranking_table
from postille.core.course.langid.experiment import Experiment, run_experiment
from postille.core.course.langid.report import (
    langid_report,
    length_table,
    outcomes_of,
    split_sentence,
    verdict_table,
)
from postille.core.errors import InputError
from postille.core.formats.reading import files_in
from postille.core.i18n import _, percent
from postille.core.reports.model import Paragraph, Report
from postille.gui.course.classifier.results import Results
from postille.gui.course.frame import Frame
from postille.gui.course.inputs import FileField
from postille.gui.course.langid_parts import LengthChart, SettingsForm
from postille.gui.course.panes import ACROSS, DOWN, Panes
from postille.gui.course.score_list import ScoreList
from postille.gui.scores.choice import Choice
from postille.gui.scores.sheet import Sheet
from postille.gui.widgets import choosers
from postille.gui.widgets.layouts import column, panel, row

if TYPE_CHECKING:
    from postille.gui.window import Window


class LangidWindow(Frame):
    def __init__(self, main: "Window") -> None:
        super().__init__(main, _("Language identification"))
        self.experiment: Experiment | None = None
        self._outcomes: list[Outcome] = []
        hint = _("one file or subfolder a language, one passage a line")
        self.folder = FileField(_("Folder"), hint, choosers.choose_folder, most=1)
        self.settings = SettingsForm()
        self.ranking, self.results = ScoreList(_("Ranking"), wide=1), Results(self, DOWN)
        self.results.matrix.view.hint = _(
            "Three methods will learn from most passages, and be tested on the others."
        )
        self.chart, self.lengths = LengthChart(), Sheet(_("Accuracy against length"))
        self.typed = QLineEdit(
            placeholderText=_("Type a sentence to see each method's verdict"), clearButtonEnabled=True
        )
        self.typed.setAccessibleName(self.typed.placeholderText())
        self.verdicts = Sheet(_("Verdicts"))
        self.verdicts.setFixedHeight(8 * self.fontMetrics().height())
        self._lay_out()
        self.folder.changed.connect(self._run)
        self.settings.changed.connect(self._run)
        self.ranking.picked.connect(self._show_method)
        self.typed.textChanged.connect(self._identify)
        self.results.choose(Choice(errors=True))
        self._run()
        self.folder.setFocus()

    def sources(self) -> list[Path]:
        return [file for folder in self.folder.paths for file in files_in(folder)]

    def reporter(self) -> Callable[[], Report]:
        assert self.experiment
        typed = self.typed.text().strip()
        return partial(langid_report, self.experiment, self.folder.paths[0], [typed] * bool(typed))

    def _lay_out(self) -> None:
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName(_("Scores"))
        self.tabs.addTab(self.results.matrix, _("Matrix"))
        self.tabs.addTab(self.results.per_class, _("Per language"))
        self.tabs.addTab(
            panel(column((self.chart, 1), (self.lengths, 1), spacing=0)), _("Accuracy against length")
        )
        right = panel(column(self.ranking, (self.results.listing, 1), self.typed, self.verdicts))
        body = Panes("languages", ACROSS, (self.tabs, 1), (right, 1))
        self.fill(column(row((self.headline, 1), (self.folder, 1)), self.settings, (body, 1)))

    def _run(self) -> None:
        self.abandon()
        self._show(None)
        try:
            settings = self.settings.read()
        except InputError as error:
            self.notices.post("compute", str(error), error=True)
            return
        if folders := self.folder.paths:
            self.compute(_("Training…"), partial(run_experiment, folders[0], settings), self._show, folders)

    def _show(self, experiment: Experiment | None) -> None:
        self.experiment = experiment
        self._outcomes = [outcome for _rank, outcome in ranked(outcomes_of(experiment))] if experiment else []
        self.export_button.setEnabled(bool(experiment))
        with QSignalBlocker(self.ranking):
            self.ranking.show_table(ranking_table(self._outcomes))
        self.ranking.setVisible(bool(experiment))
        self.typed.setEnabled(bool(experiment))
        self.status.setText(split_sentence(experiment) if experiment else "")
        self.lengths.show_blocks([length_table(experiment)] if experiment else [])
        self.chart.show_experiment(experiment)
        self._show_method()
        self._identify()

    def _show_method(self) -> None:
        outcome = self._outcomes[self.ranking.chosen] if self._outcomes else None
        self.results.show(outcome)
        if outcome:
            self.headline.setText(f"{outcome.system.name} {percent(outcome.scores.accuracy)}")
        else:
            self.headline.setText(
                _("No score yet") if self.folder.paths else _("Choose a folder of languages.")
            )

    def _identify(self) -> None:
        typed = self.typed.text().strip()
        if self.experiment and typed:
            self.verdicts.show_blocks([verdict_table(_("Verdicts"), self.experiment.identify(typed))])
        else:
            self.verdicts.show_blocks([Paragraph(_("The verdicts of the three methods will show here."))])
