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
_SHORTEST_WORD_ROOM = 12  # letters


def likely_tags(workspace: Workspace) -> dict[str, float]:
    """The tagger's alternatives for the cursor's word, but for those that would read 0%."""
    return {tag: share for tag, share in alternatives(workspace) if share >= _SMALLEST_PROBABILITY_SHOWN}


class WordPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._offered: dict[int, str] = {}  # the tag of each button that shows
        self.form = LiveLabel()
        self.form.setFont(interface_font(1.15, bold=True))
        self.form.setMinimumWidth(_SHORTEST_WORD_ROOM * self.fontMetrics().averageCharWidth())
        self.choices = [self._choice_button(rank) for rank in range(CHOICES)]
        self.definition = Label(muted=True, wrap=True)
        self.definition.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.definition.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 2)
        heading = row((self.form, 1), *self.choices, spacing=2)
        self.setLayout(column(heading, self.definition, margin=6, spacing=1))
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
        widget.clicked.connect(lambda: set_tag(self._workspace, self._offered[rank]))
        return widget

    def _refresh(self) -> None:
        workspace, words = self._workspace, self._workspace.words
        likely = likely_tags(workspace)
        # The last buttons are used, so that they stand against the edge however few they are.
        self._offered = dict(enumerate(likely, CHOICES - len(likely)))
        for rank, name in self._offered.items():
            self.choices[rank].setText(caption(f"{name} {percent(likely[name], 0)}"))
        for rank, widget in enumerate(self.choices):
            widget.setVisible(rank in self._offered)
        if not len(words):
            return
        self.form.setText(words.string("form", workspace.cursor))
        tag = workspace.tagset.find(words.string("tag", workspace.cursor))
        lines = [f"{tag.name} · {tag.definition}"] if tag and tag.definition else []
        if tag and tag.examples:
            lines.append(_("Examples: {examples}").format(examples="  ·  ".join(tag.examples)))
        self.definition.setText("\n".join(lines))
        self.setToolTip(tooltip(self.definition.text()) if lines else "")
