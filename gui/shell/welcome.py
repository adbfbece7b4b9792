"""The empty window, which says what to do first."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QTreeWidgetItem, QWidget

from postille.core.i18n import _
from postille.gui.shell.pipeline_box import PipelineBox
from postille.gui.shell.recent import recent_projects
from postille.gui.theme import colours, interface_font, reading_font
from postille.gui.widgets.labels import Label, date_and_time, tooltip
from postille.gui.widgets.layouts import column, panel, row
from postille.gui.widgets.tables import flat_tree
from postille.resources import FOLDER

if TYPE_CHECKING:
    from postille.gui.window import Window


def application_icon() -> QIcon:
    return QIcon(str(FOLDER / "icons" / "postille.svg"))


class Card(QAbstractButton):
    def __init__(self, title: str, description: str, run: Callable[[], object]) -> None:
        super().__init__()
        self.setText(title)
        self.setAccessibleName(title)
        self.setAccessibleDescription(description)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: run())

    def sizeHint(self) -> QSize:
        return QSize(350, 4 * self.fontMetrics().height() + 26)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, painter = colours(), QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.accent if self.hasFocus() else theme.line, 1.5))
        painter.setBrush(theme.accent_wash if self.underMouse() else theme.paper)
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 8, 8)
        box = self.rect().adjusted(16, 13, -16, -8)
        painter.setFont(interface_font(1.1, bold=True))
        painter.setPen(theme.accent)
        painter.drawText(box, Qt.AlignmentFlag.AlignLeft, self.text())
        box.setTop(box.top() + painter.fontMetrics().height() + 4)
        painter.setFont(self.font())
        painter.setPen(theme.muted)
        painter.drawText(box, Qt.TextFlag.TextWordWrap, self.accessibleDescription())


class WelcomePage(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        descriptions = {
            "open": _("A text, a tagged file, a spreadsheet or a project. You can also drop files here."),
            "paste": _("The text, or the cells of a spreadsheet, that you have copied."),
            "sample": _("Baudelaire’s poem, to tag and correct."),
            "exercise": _("Find a tagger’s errors in 19 words, then reveal the key."),
        }
        self.cards: dict[str, Card] = {}
        grid = QGridLayout()
        grid.setSpacing(10)
        for rank, (name, description) in enumerate(descriptions.items()):
            action = window.commands[name]
            self.cards[name] = Card(action.text(), description, action.trigger)
            grid.addWidget(self.cards[name], *divmod(rank, 2))
        self.recent = flat_tree(_("Recent projects"), [_("Project"), _("Date")])
        self.recent.setHeaderHidden(True)
        self.recent.setMaximumHeight(170)
        for signal in (self.recent.itemClicked, self.recent.itemActivated):
            signal.connect(lambda item: window.opener.open([Path(item.data(0, Qt.ItemDataRole.UserRole))]))
        self._recent_part = panel(column(Label(_("Recent projects"), muted=True), self.recent))
        self.pipeline = PipelineBox(window.report)
        self._pipeline_row = row(Label(_("Tag new texts with"), muted=True), self.pipeline, None)
        content = column(None, self._heading(), grid, self._pipeline_row, self._recent_part, None, spacing=16)
        self.setLayout(row(None, content, None, margin=16))
        self.refresh()

    def refresh(self) -> None:
        self.recent.clear()
        for path in recent_projects():
            item = QTreeWidgetItem(self.recent, [path.stem, date_and_time(path.stat().st_mtime)])
            item.setData(0, Qt.ItemDataRole.UserRole, str(path))
            item.setToolTip(0, tooltip(str(path)))
        self._recent_part.setVisible(self.recent.topLevelItemCount() > 0)

    def _heading(self) -> QWidget:
        icon, name = Label(), Label("Postille")
        icon.setPixmap(application_icon().pixmap(64, 64))
        name.setFont(reading_font(26))
        purpose = Label(_("Tag a French text, correct the tags, and see where the tagger fails."), muted=True)
        return panel(row(icon, column(name, purpose, spacing=0), None, spacing=16))
