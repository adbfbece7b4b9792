"""BLEU and chrF, with each translation beside its references."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt

from postille.core.course.translation.bleu import ScoredTranslation, score_files
from postille.core.course.translation.matches import match_tokens
from postille.core.course.translation.report import bleu_report, score_table
from postille.core.course.translation.segments import Normalisation
from postille.core.i18n import _, number
from postille.core.reports.model import Report
from postille.gui.course.frame import TABLE_FORMATS, Frame
from postille.gui.course.inputs import FileField
from postille.gui.course.score_list import ScoreList
from postille.gui.course.shaded import Row, Shaded, ShadedTable
from postille.gui.widgets import choosers
from postille.gui.widgets.forms import choice_box, tick_box
from postille.gui.widgets.labels import Label, LiveLabel
from postille.gui.widgets.layouts import column, panel, row

if TYPE_CHECKING:
    from postille.gui.window import Window

_LONGEST = 10_000  # characters; a whole document on one line is scored whole, but not drawn whole


class BleuWindow(Frame):
    report_formats = TABLE_FORMATS

    def __init__(self, main: "Window") -> None:
        super().__init__(main, _("BLEU and chrF"))
        self.scored: list[ScoredTranslation] = []
        hint = _("one file or several, one segment a line")
        self.references = FileField(_("References"), hint, choosers.choose_files)
        self.systems = FileField(_("Systems"), hint, choosers.choose_files)
        self.lowercase, self.typography = tick_box(_("Ignore case")), tick_box(_("Unify the typography"))
        self.typography.setToolTip(
            _("make curly apostrophes and quotation marks straight, and compose accents")
        )
        self.ranking, self.signatures = ScoreList(_("Systems")), Label(muted=True, wrap=True)
        self.ranking.horizontalHeader().setMinimumSectionSize(12 * self.fontMetrics().averageCharWidth())
        self.signatures.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        orders = {
            "worst": _("Worst segments first"),
            "best": _("Best segments first"),
            "": _("In the order of the file"),
        }
        self.order = choice_box(_("Order"), orders, "worst")
        self.order.setMinimumContentsLength(24)
        self.segments = ShadedTable(
            _("Segments"), _("Each translated segment will show here, beside its references."), warm=False
        )
        legend = _("The deeper the shade, the longer the matching n-gram. Underlined tokens match nothing.")
        self.tools = panel(row((LiveLabel(legend, muted=True), 1), self.order))
        self.fill(
            column(
                row((self.references, 1), (self.systems, 1), spacing=18),
                row((self.headline, 1), self.lowercase, self.typography),
                self.ranking,
                self.signatures,
                self.tools,
                (self.segments, 1),
            )
        )
        for signal in (
            self.references.changed,
            self.systems.changed,
            self.lowercase.toggled,
            self.typography.toggled,
        ):
            signal.connect(self._score)
        self.ranking.picked.connect(self._show_system)
        self.order.currentIndexChanged.connect(self._show_system)
        self._score()
        self.references.setFocus()

    @property
    def normalisation(self) -> Normalisation:
        return Normalisation(self.lowercase.isChecked(), self.typography.isChecked())

    def sources(self) -> list[Path]:
        return self.references.paths + self.systems.paths

    def reporter(self) -> Callable[[], Report]:
        return partial(
            bleu_report, self.scored, self.references.paths, self.systems.paths, self.normalisation
        )

    def _score(self) -> None:
        self._show([])
        if not self.references.paths:
            self.headline.setText(_("Choose the reference translation."))
        elif not self.systems.paths:
            self.headline.setText(_("Choose a system's translation."))
        else:
            self.headline.setText(_("No score yet"))
            work = partial(score_files, self.references.paths, self.systems.paths, self.normalisation)
            self.compute(_("Scoring…"), work, self._show, self.sources())

    def _show(self, scored: list[ScoredTranslation]) -> None:
        self.scored = scored
        self.export_button.setEnabled(bool(scored))
        for part in (self.ranking, self.signatures, self.tools):
            part.setVisible(bool(scored))
        with QSignalBlocker(self.ranking):
            self.ranking.show_table(score_table(scored))
        signatures = f"BLEU  {scored[0].signature}\nchrF  {scored[0].chrf_signature}" if scored else ""
        self.signatures.setText(signatures)
        self._show_system()

    def _show_system(self) -> None:
        self.notices.dismiss("notes")
        if not self.scored:
            self.segments.clear()
            return
        system, normalisation = self.scored[self.ranking.chosen], self.normalisation
        self.headline.setText(f"BLEU {number(system.bleu.score, 4)}    chrF {number(system.chrf, 4)}")
        if system.notes:
            self.notices.post("notes", " ".join(system.notes))
        order = self.order.currentData()
        lines = (
            system.worst_first[:: -1 if order == "best" else 1] if order else range(len(system.segment_bleu))
        )

        def cells(rank: int) -> Row:
            line = int(lines[rank])
            given, expected = system.segments.line(line), [each.line(line) for each in system.references]
            sides = [(given, expected), *((reference, [given]) for reference in expected)]
            figures = (
                number(line + 1),
                number(system.segment_bleu[line], 1),
                number(system.segment_chrf[line], 1),
            )
            return [*figures, *(_shaded(segment, others, normalisation) for segment, others in sides)]

        headers = [
            _("Line"),
            "BLEU",
            "chrF",
            system.name,
            *(reference.name for reference in system.references),
        ]
        self.segments.show_rows(headers, 3, len(lines), cells)


def _shaded(segment: str, others: list[str], normalisation: Normalisation) -> list[Shaded]:
    matched, unmatched = _("In a matching {n}-gram"), _("No match")
    return [
        Shaded(
            each.token,
            each.length / 4,
            not each.length,
            matched.format(n=each.length) if each.length else unmatched,
        )
        for each in match_tokens(segment[:_LONGEST], [other[:_LONGEST] for other in others], normalisation)
    ]
