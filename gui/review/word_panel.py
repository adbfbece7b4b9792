"""The word under the cursor: the tagger's alternatives, and what its tag means."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from postille.core.corpus.columns import CHOICES
from postille.core.i18n import _, percent
from postille.gui.review.gestures import alternatives, set_tag
from postille.gui.theme import interface_font
from postille.gui.widgets.labels import Label, LiveLabel, caption, tooltip
from postille.gui.widgets.layouts import column, row
from postille.gui.workspace import Workspace

_SMALLEST_PROBABILITY_SHOWN = 0.005


class WordPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._alternatives: list[tuple[str, float]] = []
        self.form = LiveLabel()
        self.form.setFont(interface_font(1.15, bold=True))
        self.choices = [self._choice_button(rank) for rank in range(CHOICES)]
        self.definition = Label(muted=True, wrap=True)
        self.definition.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.definition.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.examples = LiveLabel(muted=True)
        italic = interface_font()
        italic.setItalic(True)
        self.examples.setFont(italic)
        heading = row((self.form, 1), *self.choices, spacing=2)
        self.setLayout(column(heading, self.definition, self.examples, margin=6, spacing=0))
        workspace.cursor_moved.connect(self._refresh)
        workspace.changed.connect(self._refresh)
        self._refresh()

    def _choice_button(self, rank: int) -> QToolButton:
        widget = QToolButton()
        widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        widget.setToolTip(_("The tagger’s probability for this tag. Click to choose it."))
        widget.setFixedWidth(self.fontMetrics().horizontalAdvance("PROPN 100 %") + 16)
        policy = widget.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        widget.setSizePolicy(policy)
        widget.clicked.connect(lambda: set_tag(self._workspace, self._alternatives[rank][0]))
        return widget

    def _refresh(self) -> None:
        workspace, words = self._workspace, self._workspace.words
        self._alternatives = [
            pair for pair in alternatives(workspace) if pair[1] >= _SMALLEST_PROBABILITY_SHOWN
        ]
        titles = [f"{tag} {percent(probability, 0)}" for tag, probability in self._alternatives]
        for rank, widget in enumerate(self.choices):
            widget.setText(caption(titles[rank]) if rank < len(titles) else "")
            widget.setVisible(rank < len(titles))
        if not len(words):
            return
        self.form.setText(words.string("form", workspace.cursor))
        tag = workspace.tagset.find(words.string("tag", workspace.cursor))
        self.definition.setText(f"{tag.name} · {tag.definition}" if tag and tag.definition else "")
        self.examples.setText("  ·  ".join(tag.examples) if tag else "")
        self.setToolTip(tooltip("\n".join([tag.definition, *tag.examples])) if tag and tag.definition else "")
