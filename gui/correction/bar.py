"""Under the text: the ways to find errors, the rest of the cursor's word, and the offer to fix everywhere."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from postille.core.i18n import _
from postille.gui.review.key_bar import key_name
from postille.gui.shell.commands import Commands
from postille.gui.theme import interface_font
from postille.gui.widgets.labels import LiveLabel, caption, tooltip
from postille.gui.widgets.layouts import row
from postille.gui.workspace import Workspace

_LONGEST_OFFER = 60


class CorrectionBar(QWidget):
    def __init__(self, workspace: Workspace, commands: Commands) -> None:
        super().__init__()
        self._workspace, self._everywhere = workspace, commands["everywhere"]
        self.doubtful = _button(_("Doubtful words"), commands["doubtful"])
        self.sample = _button(_("Random sample"), commands["random_sample"])
        checks = _button(_("Checks"))
        menu = QMenu(checks)
        menu.addActions([commands[name] for name in ("disagreements", "inconsistencies", "disputed")])
        checks.setMenu(menu)
        self.details = LiveLabel(muted=True)
        self.details.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.offer = _button("", self._everywhere)
        self.offer.setFont(interface_font(bold=True))
        self.offer.hide()
        self.setLayout(row(self.doubtful, self.sample, checks, (self.details, 1), self.offer, spacing=4))
        self.setContentsMargins(4, 1, 8, 1)
        self.setFixedHeight(checks.sizeHint().height() + 4)
        workspace.cursor_moved.connect(self._refresh)
        workspace.changed.connect(self._refresh)
        self._refresh()

    def show_offer(self, offer: str) -> None:
        wording = _("{offer}: fix them ({key})").format(
            offer=offer[:_LONGEST_OFFER], key=key_name(self._everywhere)
        )
        self.offer.setText(caption(wording) if offer else "")
        self.offer.setVisible(bool(offer))

    def _refresh(self) -> None:
        words, word = self._workspace.words, self._workspace.cursor
        if len(words):
            note, lemma, *grammar = (words.string(name, word) for name in ("note", "lemma", "xpos", "feats"))
            parts = [
                note and _("Note: {note}").format(note=note),
                lemma and _("Lemma: {lemma}").format(lemma=lemma),
                *grammar,
            ]
            self.details.setText("  ·  ".join(filter(None, parts)))
            self.details.setToolTip(tooltip("\n".join(filter(None, parts))) if any(parts) else "")


def _button(title: str, action: QAction | None = None) -> QPushButton:
    widget = QPushButton(title)
    widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if action:
        widget.setToolTip(f"{action.text()} ({key_name(action)})")
        widget.setAccessibleName(action.text())
        widget.clicked.connect(action.trigger)
    return widget
