"""The running program: its language, its theme, its one window, and the net under unexpected failures."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Sequence
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, Qt, QTranslator, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from postille.core.errors import PostilleError
from postille.core.folders import data_folder
from postille.core.i18n import _, set_language
from postille.gui import preferences
from postille.gui.shell.welcome import application_icon
from postille.gui.theme import apply_theme
from postille.gui.window import Window

# A busy thread hands the interpreter back this soon, or each Qt call of a repaint would wait 5 ms.
_THREAD_SWITCH_SECONDS = 0.0002
_LOG_BYTES = 1_000_000


class Application(QObject):
    def __init__(self) -> None:
        super().__init__()
        self._qt_translator = QTranslator(self)
        apply_theme()
        QApplication.styleHints().colorSchemeChanged.connect(apply_theme)
        system = QLocale.system().uiLanguages()[0]
        self._speak(os.environ.get("POSTILLE_LANGUAGE") or preferences.recall("language", system))
        self.window = self._new_window()

    def report_exception(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """Each gesture is already stored whole, so the window can go on."""
        if isinstance(error, PostilleError):
            self.window.report(error)
            return
        sys.__excepthook__(kind, error, trace)
        log = data_folder() / "postille.log"
        handler = RotatingFileHandler(log, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8", delay=True)
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        handler.handle(
            logging.makeLogRecord({"msg": "unexpected exception", "exc_info": (kind, error, trace)})
        )
        handler.close()
        message = _("Something unexpected happened ({kind}). Your work is safe. The details are in {file}.")
        offers = {_("Open the log"): lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(log))}
        self.window.notices.post("bug", message.format(kind=kind.__name__, file=log), offers, error=True)

    def _speak(self, wanted: str) -> None:
        code = "fr" if wanted.lower().startswith("fr") else "en"
        set_language(code)
        system = QLocale.system()
        QLocale.setDefault(system if system.name().startswith(code) else QLocale(code))
        QApplication.removeTranslator(self._qt_translator)
        if self._qt_translator.load(
            f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        ):
            QApplication.installTranslator(self._qt_translator)

    def _new_window(self) -> Window:
        window = Window()
        window.language_changed.connect(self._switch_language, Qt.ConnectionType.QueuedConnection)
        window.show()
        return window

    def _switch_language(self) -> None:
        """Build the window anew, so that no widget has to translate itself twice."""
        old = self.window
        project = old.workspace.project.path if old.page else None
        old.close_project()
        self._speak(preferences.recall("language", "en"))
        self.window = self._new_window()
        self.window.restoreGeometry(old.saveGeometry())
        old.close()
        old.deleteLater()
        if project:
            self.window.opener.open_project(project)


def prepare_interpreter() -> None:
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    # What is loaded by now lives for good; the collector would scan it again in the middle of a key.
    gc.freeze()


def run(files: Sequence[Path]) -> int:
    qt = QApplication(sys.argv[:1])
    qt.setApplicationName("Postille")
    qt.setDesktopFileName("postille")
    qt.setWindowIcon(application_icon())
    application = Application()
    sys.excepthook = application.report_exception
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    prepare_interpreter()
    application.window.opener.open(files)
    return qt.exec()
