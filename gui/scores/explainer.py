"""A strip that says what the clicked number means, and how it comes from the counts."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from postille.core.evaluation.explanations import Explanation
from postille.core.i18n import _
from postille.gui.theme import colours, interface_font
from postille.gui.widgets.buttons import close_button
from postille.gui.widgets.labels import Label, LiveLabel
from postille.gui.widgets.layouts import column, row


class Explainer(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.meaning, self.formula = LiveLabel(), Label(wrap=True), Label(wrap=True)
        self.title.setFont(interface_font(0.92, bold=True))
        for label in (self.meaning, self.formula):
            label.setFont(interface_font(0.92))
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        heading = row((self.title, 1), close_button(_("Hide the explanation"), self.hide))
        self.setLayout(column(heading, self.meaning, self.formula, spacing=1))
        self.setContentsMargins(10, 2, 4, 6)
        self.hide()

    def explain(self, explanation: Explanation | None) -> None:
        if explanation:
            self.title.setText(explanation.title)
            self.meaning.setText(explanation.meaning)
            self.formula.setText(explanation.formula)
        self.setVisible(explanation is not None)

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(self.rect(), colours().accent_wash)
