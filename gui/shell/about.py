"""The version, the licence, and the credits that the built-in tagger's sources ask for."""

from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QMessageBox, QTextBrowser

from postille.core.i18n import _
from postille.core.tagging.catalogue import BUILTIN_FOLDER
from postille.gui.shell.welcome import application_icon
from postille.gui.widgets.buttons import button
from postille.gui.widgets.layouts import column, row

if TYPE_CHECKING:
    from postille.gui.window import Window


def show(window: "Window") -> None:
    text = _(
        "Postille {version}\n\nTag a French text, correct the tags, and see where the tagger fails.\n"
        "Free software under the MIT licence. The built-in tagger’s model card credits its sources."
    )
    box = QMessageBox(window)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle(_("About Postille"))
    box.setIconPixmap(application_icon().pixmap(64))
    box.setText(text.format(version=version("postille")))
    box.setStandardButtons(QMessageBox.StandardButton.Close)
    card = box.addButton(_("Read the model card"), QMessageBox.ButtonRole.ActionRole)
    card.clicked.connect(lambda: _show_model_card(window))
    box.open()


def _show_model_card(window: "Window") -> None:
    dialog, card = QDialog(window), QTextBrowser(openLinks=False)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(_("Model card of the built-in tagger"))
    card.setAccessibleName(dialog.windowTitle())
    card.setMarkdown((BUILTIN_FOLDER / "MODEL_CARD.md").read_text(encoding="utf-8"))
    dialog.setLayout(column(card, row(None, button(_("Close"), dialog.close)), margin=12, spacing=8))
    dialog.resize(860, 620)
    dialog.show()
