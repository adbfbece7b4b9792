"""The headline, then the matrix and the other tabs. A choice in any of them sets the selection."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from postille.core.corpus.words import Indices
from postille.core.evaluation.confusion import Confusion
from postille.core.evaluation.metrics import Scores
from postille.core.i18n import _
from postille.gui.scores.choice import Choice
from postille.gui.scores.explainer import Explainer
from postille.gui.scores.headline import Headline
from postille.gui.scores.matrix_tab import MatrixTab
from postille.gui.scores.per_class import PerClassView
from postille.gui.scores.wording import is_scattered
from postille.gui.selection import Selection
from postille.gui.widgets.labels import Label
from postille.gui.widgets.layouts import column
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.window import Window


class ScorePanel(QWidget):
    def __init__(self, window: "Window", workspace: Workspace) -> None:
        super().__init__()
        self._window, self._workspace = window, workspace
        self.headline = Headline(window, workspace)
        self.matrix = MatrixTab()
        self.per_tag = PerClassView()
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName(_("Scores"))
        self.tabs.addTab(self.matrix, _("Matrix"))
        self.tabs.addTab(self.per_tag, _("Per tag"))
        self.explainer = Explainer()
        bias = _("These figures are of the reviewed words alone. They do not stand for the whole text.")
        self.bias = Label(bias, muted=True, wrap=True)
        self.bias.setMargin(6)
        self.more_tabs: dict[str, QWidget] = {}
        self.setLayout(column(self.headline, (self.tabs, 1), self.bias, self.explainer, spacing=0))
        self.setFocusProxy(self.tabs)
        for view in (self.matrix.view, self.per_tag):
            view.chosen.connect(self.choose)
            view.done.connect(window.focus_words)
        self.headline.chosen.connect(self.choose)
        for source in (self.headline, self.per_tag):
            source.explained.connect(self.explainer.explain)
        # A formula holds the counts of the moment when it was asked for.
        for moved_on in (self.tabs.currentChanged, workspace.scores_changed):
            moved_on.connect(self.explainer.hide)
        self.tabs.currentChanged.connect(self._refresh)
        workspace.scores_changed.connect(self._refresh)
        workspace.selection_changed.connect(self._follow_selection)
        workspace.layers_changed.connect(self._advise)
        self._advise()
        self._refresh()

    @property
    def current_tab(self) -> str:
        return next((name for name, tab in self.more_tabs.items() if tab is self.tabs.currentWidget()), "")

    def add_tab(self, name: str, tab: QWidget, title: str) -> None:
        self.more_tabs[name] = tab
        self.tabs.addTab(tab, title)

    def offer_tab(self, name: str, useful: bool) -> None:
        self.tabs.setTabVisible(self.tabs.indexOf(self.more_tabs[name]), useful or name == self.current_tab)

    def show_tab(self, name: str) -> None:
        self.offer_tab(name, True)
        self.tabs.setCurrentWidget(self.more_tabs[name])

    def choose(self, choice: Choice) -> None:
        workspace = self._workspace

        def rule(among: Indices | None) -> Indices:
            comparison = workspace.comparison
            if comparison is None:
                return np.zeros(0, np.int64)
            holds = partial(choice.holds, comparison.confusion)
            if among is None:
                return comparison.words_where(holds)
            return among[
                holds(comparison.expected[among], comparison.predicted[among]) & comparison.is_scored(among)
            ]

        workspace.select(
            Selection(choice.title, rule(None), rule=rule, origin=choice) if choice else Selection()
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._window.focus_words()
        else:
            super().keyPressEvent(event)

    def _advise(self) -> None:
        self.matrix.view.hint = (
            _("The matrix fills as you review. A click on a cell then shows what it counts.")
            if self._workspace.system
            else _("The matrix compares two layers, which you choose in the toolbar.")
        )
        self.matrix.view.viewport().update()

    def _refresh(self) -> None:
        comparison = self._workspace.comparison
        confusion = comparison.confusion if comparison else Confusion()
        shows_ratios = self.tabs.currentWidget() is self.per_tag or self.current_tab == "charts"
        self.bias.setVisible(is_scattered(comparison) and shows_ratios)
        if self.tabs.currentWidget() is self.matrix:
            self.matrix.view.show_confusion(confusion)
            self.matrix.all_errors.setEnabled(bool(confusion.total))
        if self.tabs.currentWidget() is self.per_tag:
            averages = bool(comparison and comparison.coverage.representative)
            self.per_tag.scores.show(
                confusion, comparison.scores if comparison else Scores(confusion), averages=averages
            )

    def _follow_selection(self) -> None:
        origin = self._workspace.selection.origin
        choice = origin if isinstance(origin, Choice) else Choice()
        if choice != self.matrix.view.choice:
            self.matrix.view.show_choice(choice)
        if not choice:
            self.per_tag.clearSelection()
