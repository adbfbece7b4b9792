"""The accuracy with its coverage, or the reason why there is none to give."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.intervals import Interval, accuracy_interval, per_sentence
from postille.core.i18n import _, ngettext, number, percent
from postille.gui.theme import interface_font
from postille.gui.widgets.buttons import button
from postille.gui.widgets.labels import LiveLabel
from postille.gui.widgets.layouts import column, row
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.window import Window


class Headline(QWidget):
    def __init__(self, window: "Window", workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._confirm = workspace, window.commands["confirm_up_to_here"]
        self._interval: Interval | None = None
        self.score, self.detail, self.caveat = LiveLabel(), LiveLabel(), LiveLabel(muted=True)
        self.score.setFont(interface_font(1.7, bold=True))
        self.confirm = button(_("Confirm everything up to here"), self._confirm.trigger)
        self.confirm.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(
            column(row((self.score, 1), self.confirm), self.detail, self.caveat, margin=8, spacing=1)
        )
        workspace.scores_changed.connect(self._outdate)
        workspace.idle.connect(self._estimate_interval)
        self._refresh()

    def _outdate(self) -> None:
        self._workspace.jobs.cancel_key("interval")
        self._interval = None
        self._refresh()

    def _estimate_interval(self) -> None:
        """Once the keys have stopped, and in a thread: it reads every sentence."""
        live = self._workspace.comparison
        if live and live.coverage.representative and self._interval is None:
            words, scored, wrong = live.reference.words.copy(["opens"]), live.scored, live.wrong
            self._workspace.jobs.start(
                "",
                lambda _progress: accuracy_interval(per_sentence(words, scored), per_sentence(words, wrong)),
                self._show_interval,
                key="interval",
            )

    def _show_interval(self, interval: Interval | None) -> None:
        self._interval = interval
        self._refresh()

    def _refresh(self) -> None:
        comparison = self._workspace.comparison
        lines = self._describe(comparison) if comparison else self._without_comparison()
        for label, text in zip((self.score, self.detail, self.caveat), lines, strict=True):
            label.setText(text)
        partial = comparison and comparison.coverage.scored and not comparison.coverage.representative
        self.confirm.setVisible(bool(partial) and self._workspace.layer.editable)

    def _without_comparison(self) -> tuple[str, str, str]:
        if self._workspace.system:
            return _("Comparing…"), "", ""
        return _("Nothing to score"), _("Tag the text, or choose a layer to compare with."), ""

    def _describe(self, comparison: Comparison) -> tuple[str, str, str]:
        coverage, scores = comparison.coverage, comparison.scores
        covered = _("{reviewed} of {total} words reviewed").format(
            reviewed=number(coverage.reviewed), total=number(coverage.total)
        )
        if coverage.unsure:
            covered += " · " + _("{count} unsure, left out").format(count=number(coverage.unsure))
        if not coverage.scored:
            return (
                _("No score yet"),
                _("Press Space if the tag is right, or the key of the right tag."),
                covered,
            )
        if not coverage.representative:
            count = coverage.corrections
            key = self._confirm.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            advice = _("No accuracy from scattered words. If you read the others, press {key}.").format(
                key=key
            )
            return (
                ngettext("{count} correction", "{count} corrections", count).format(count=number(count)),
                covered,
                advice,
            )
        right = _("{correct} of {scored} right").format(
            correct=number(scores.correct), scored=number(scores.scored)
        )
        interval = self._interval and _("95% interval: {low} to {high}").format(
            low=percent(self._interval.low), high=percent(self._interval.high)
        )
        return (
            _("Accuracy {value}").format(value=percent(scores.accuracy)),
            f"{right} · {covered}",
            interval or "",
        )
