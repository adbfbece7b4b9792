"""Above the scores: a few lines that follow each key, and the interval that comes once the keys stop."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from postille.core.correction.sampling import Estimate
from postille.core.evaluation.explanations import Explanation
from postille.core.evaluation.intervals import Interval, accuracy_interval, per_sentence
from postille.core.i18n import _
from postille.gui.scores.choice import Choice
from postille.gui.scores.link_line import LinkLine
from postille.gui.scores.wording import Wording
from postille.gui.theme import interface_font
from postille.gui.widgets.buttons import button
from postille.gui.widgets.layouts import column, row
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.window import Window


class Headline(QWidget):
    chosen = Signal(Choice)
    explained = Signal(object)

    def __init__(self, window: "Window", workspace: Workspace) -> None:
        super().__init__()
        self._workspace, commands = workspace, window.commands
        self._wording = Wording(workspace, commands, self._explain)
        self.score, self.detail = LinkLine(), LinkLine()
        self.caveat, self.apart = LinkLine(muted=True), LinkLine(muted=True)
        self.score.setFont(interface_font(1.7, bold=True))
        self.confirm = button(_("Confirm everything up to here"), commands["confirm_up_to_here"].trigger)
        self.rules = button(_("Rules…"), commands["rules"].trigger)
        for control in (self.confirm, self.rules):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        top = row((self.score, 1), self.confirm, self.rules)
        self.setLayout(column(top, self.detail, self.caveat, self.apart, margin=8, spacing=1))
        workspace.scores_changed.connect(self._outdate)
        workspace.idle.connect(self._estimate_interval)
        workspace.selection_changed.connect(self._follow_selection)
        self._refresh()

    def show_estimate(self, estimate: Estimate | None) -> None:
        """What a random sample says. It stands in for the accuracy when other words were picked too."""
        self._wording.sampled = estimate
        self._refresh()

    def _follow_selection(self) -> None:
        selection = self._workspace.selection
        if (skipping := selection.route if selection.unreviewed_only else None) is not self._wording.skipping:
            self._wording.skipping = skipping
            self._refresh()

    def _outdate(self) -> None:
        self._workspace.jobs.cancel_key("interval")
        self._wording.interval = None
        self._refresh()

    def _estimate_interval(self) -> None:
        """Once the keys have stopped, and in a thread: it reads every sentence."""
        live = self._workspace.comparison
        if live and live.coverage.representative and self._wording.interval is None:
            words, scored, wrong = live.reference.words.take(slice(None), ["opens"]), live.scored, live.wrong

            def estimate(_progress: object) -> tuple[Interval, int] | None:
                sizes = per_sentence(words, scored)
                found = accuracy_interval(sizes, per_sentence(words, wrong))
                return (found, int(np.count_nonzero(sizes))) if found else None

            self._workspace.jobs.start("", estimate, self._show_interval, key="interval")

    def _show_interval(self, interval: tuple[Interval, int] | None) -> None:
        self._wording.interval = interval
        self._refresh()

    def _refresh(self) -> None:
        (score, detail, caveat), apart = self._wording.lines(), self._wording.apart()
        self.score.show_links([score])
        self.detail.show_links(detail)
        self.caveat.show_links(caveat)
        self.apart.show_links(apart)
        self.apart.setVisible(bool(apart))
        self.confirm.setVisible(self._wording.invites_confirming())
        self.rules.setVisible(self.confirm.isHidden())

    def _explain(self, choice: Choice, explanation: Explanation) -> None:
        self.chosen.emit(choice)
        self.explained.emit(explanation)
