"""Building a reference by deciding, one after another, the words on which some layers differ."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPushButton, QSizePolicy, QWidget

from postille.core.corpus.layer import Kind, Layer
from postille.core.errors import InputError
from postille.core.evaluation import adjudication
from postille.core.evaluation.representative import DISPUTED
from postille.core.i18n import _, number
from postille.core.project.edits import Change
from postille.gui.evaluation import line_up
from postille.gui.review.gestures import set_tag
from postille.gui.selection import Selection
from postille.gui.widgets.buttons import button
from postille.gui.widgets.forms import FormDialog, tick_box
from postille.gui.widgets.labels import Label, LiveLabel, caption
from postille.gui.widgets.layouts import row
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.window import Window

_MOST_PROPOSALS = 5


def adjudicate(window: "Window") -> None:
    if len(line_up.agreeing(window.workspace).candidates) < 2:
        raise InputError(
            _("Adjudication needs two layers. Bring in an annotator's file, or run another tagger.")
        )
    AdjudicationDialog(window).open()


def resume(window: "Window") -> None:
    if adjudication.is_unfinished(window.workspace.layer):
        walk_disagreements(window.workspace)
        window.focus_words()
    else:
        window.say(_("This layer has no disagreement left to decide."))


class AdjudicationDialog(FormDialog):
    def __init__(self, window: "Window") -> None:
        super().__init__(window, _("Adjudicate"), _("Start"), self._start)
        self._window, workspace = window, window.workspace
        self._candidates, people = line_up.agreeing(workspace).candidates, line_up.annotators(workspace)
        likely = people if len(people) > 1 else line_up.ranked(workspace).chosen
        self.layers = QListWidget()
        self.layers.setAccessibleName(_("Layers"))
        self.layers.setFixedHeight(8 * self.fontMetrics().height())
        for layer in self._candidates:
            item = QListWidgetItem(layer.info.name, self.layers)
            item.setCheckState(Qt.CheckState.Checked if layer in likely else Qt.CheckState.Unchecked)
        self.anonymous = tick_box(_("Do not say who chose what"), True)
        advice = _(
            "This adds a reference layer, in which you decide the words on which these layers differ. The "
            "other words keep their common tag; if only taggers gave it, they stay unreviewed."
        )
        self.form.addRow(Label(advice, wrap=True))
        self.form.addRow(self.layers)
        self.form.addRow(self.anonymous)
        self.layers.itemChanged.connect(self._check)
        self._check()

    def _chosen(self) -> list[Layer]:
        states = (self.layers.item(rank).checkState() for rank in range(self.layers.count()))
        return [
            layer
            for layer, state in zip(self._candidates, states, strict=True)
            if state == Qt.CheckState.Checked
        ]

    def _check(self) -> None:
        self.proceed.setEnabled(len(self._chosen()) > 1)

    def _start(self) -> None:
        window, workspace = self._window, self._window.workspace
        corpus, sources = workspace.project.corpus, [layer.copy() for layer in self._chosen()]
        anonymous = self.anonymous.isChecked()

        def add(reference: Layer) -> None:
            workspace.check_text_is(corpus)
            workspace.add_layers(_("Adjudicate"), [reference], begin)

        def begin(added: list[Layer]) -> None:
            workspace.compare(added[0], None if anonymous else workspace.project.layer(sources[0].id))
            walk_disagreements(workspace)
            window.focus_words()

        build = partial(
            adjudication.adjudication_layer, corpus, sources, _("adjudicated"), anonymous=anonymous
        )
        window.jobs.start(_("Finding the disagreements…"), lambda progress: build(progress=progress), add)


def walk_disagreements(workspace: Workspace) -> None:
    def rule(among: np.ndarray | None) -> np.ndarray:
        if DISPUTED not in workspace.words:
            return np.zeros(0, np.int64)
        return adjudication.undecided_words(workspace.layer, among)

    workspace.select(
        Selection(
            _("Disagreements to decide"),
            rule(None),
            queue=True,
            rule=rule,
            origin=walk_disagreements,
            unreviewed_only=True,
        )
    )


class AdjudicationBar(QWidget):
    """Under the text of an adjudicated layer: the tags proposed for the word, and what is left."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._tags: list[str] = []
        self._undecided: adjudication.UndecidedCount | None = None
        self.left = LiveLabel()
        self.left.setMinimumWidth(130)
        self.walk = button(_("Go to them"), partial(walk_disagreements, workspace))
        self.proposals = [button("", partial(self._take, rank)) for rank in range(_MOST_PROPOSALS)]
        self.setLayout(
            row(Label(_("Proposed tags")), *self.proposals, None, (self.left, 1), self.walk, margin=6)
        )
        self.left.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for control in self.findChildren(QPushButton):
            control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        workspace.cursor_moved.connect(self._show_proposals)
        workspace.changed.connect(self._follow)
        workspace.layers_changed.connect(self._follow_layers)
        self._follow_layers()

    @property
    def _left(self) -> int:
        return self._undecided.count if self._undecided else 0

    def _follow(self, change: Change) -> None:
        if self._undecided:
            self._undecided.follow(change)
            self._show_count()

    def _follow_layers(self) -> None:
        layer = self._workspace.layer
        self._undecided = adjudication.UndecidedCount(layer) if "adjudicates" in layer.info.details else None
        self._show_count()
        # Not from within the signal, which the change of system would emit again.
        QTimer.singleShot(0, self, self._keep_secret)

    def _keep_secret(self) -> None:
        """Scoring one of the sources would show its tags in the text."""
        workspace = self._workspace
        hidden = workspace.layer.info.details.get("anonymous") and workspace.system in self._sources()
        if hidden and adjudication.is_unfinished(workspace.layer):
            workspace.compare(workspace.layer, None)
            workspace.said.emit(_("Who chose what stays hidden until every disagreement is decided"))

    def _sources(self) -> list[Layer]:
        return adjudication.sources_of(self._workspace.layer, self._workspace.project.layers)

    def _show_count(self) -> None:
        self.left.setText(_("Left to decide: {count}").format(count=number(self._left)))
        self.setVisible(bool(self._left))
        self._show_proposals()
        if not self._left:
            QTimer.singleShot(0, self, self._finish)

    def _finish(self) -> None:
        """Put the queue away, and score a tagger against the new reference."""
        workspace = self._workspace
        if workspace.selection.origin is not walk_disagreements or self._left:
            return
        workspace.select(Selection())
        if DISPUTED in workspace.words:
            taggers = (layer for layer in workspace.project.layers if layer.info.kind is Kind.PREDICTION)
            workspace.compare(workspace.layer, workspace.system or next(taggers, None))
            workspace.said.emit(_("Every disagreement is decided"))

    def _show_proposals(self) -> None:
        workspace = self._workspace
        if not self._left:
            return
        found = adjudication.proposals(workspace.layer, self._sources(), workspace.cursor)[:_MOST_PROPOSALS]
        self._tags = [proposal.tag for proposal in found]
        for control, proposal in zip(self.proposals, found, strict=False):
            known = workspace.tagset.find(proposal.tag)
            key = f" ({known.key})" if known and known.key else ""
            authors = (
                "" if workspace.layer.info.details.get("anonymous") else " · " + ", ".join(proposal.authors)
            )
            control.setText(caption(proposal.tag + key + authors))
        for rank, control in enumerate(self.proposals):
            control.setVisible(rank < len(found))

    def _take(self, rank: int) -> None:
        set_tag(self._workspace, self._tags[rank])
