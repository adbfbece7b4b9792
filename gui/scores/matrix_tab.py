"""The matrix with its controls."""

from PySide6.QtWidgets import QComboBox, QWidget

from postille.core.i18n import _
from postille.gui.scores.choice import Choice
from postille.gui.scores.matrix_model import Display
from postille.gui.scores.matrix_view import MatrixView
from postille.gui.widgets.buttons import button
from postille.gui.widgets.labels import LiveLabel
from postille.gui.widgets.layouts import column, row


class MatrixTab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.view = MatrixView()
        self.display = QComboBox()
        self.display.setAccessibleName(_("What the cells show"))
        self.display.addItems([_(display.value) for display in Display])
        self.display.currentIndexChanged.connect(
            lambda rank: self.view.matrix.set_display(list(Display)[rank])
        )
        self.all_errors = button(_("All errors"), self.choose_errors)
        legend = LiveLabel(_("reference ↓   prediction →"), muted=True)
        self.setLayout(
            column(row((legend, 1), self.all_errors, self.display, margin=4), self.view, spacing=0)
        )
        self.setFocusProxy(self.view)

    def choose_errors(self) -> None:
        self.view.show_choice(Choice(errors=True))
        self.view.chosen.emit(self.view.choice)
        self.view.done.emit()
