"""The pipelines, as a menu whose entries tag at once."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from postille.core.errors import PostilleError
from postille.core.i18n import _
from postille.gui.shell.pipeline_box import ask_for_pipeline, pipeline_names
from postille.gui.widgets.labels import caption

if TYPE_CHECKING:
    from postille.gui.window import Window


class TaggerMenu(QMenu):
    def __init__(self, window: "Window", parent: QWidget) -> None:
        super().__init__(parent)
        self._window = window
        self._on_tokens = QMenu(_("Keeping this layer’s tokens"), self)
        # Listing the installed packages is slow, so it waits until someone looks.
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        names = pipeline_names()
        for menu in (self, self._on_tokens):
            menu.clear()
            for key, name in names.items():
                menu.addAction(caption(name), partial(self._tag, key, menu is self._on_tokens))
            menu.addAction(_("A pipeline folder…"), partial(self._tag, "", menu is self._on_tokens))
        self.addSeparator()
        self.addMenu(self._on_tokens).setEnabled(bool(len(self._window.workspace.words)))
        self.addAction(self._window.commands["models"])

    def _tag(self, key: str, on_tokens: bool) -> None:
        try:
            if key := key or ask_for_pipeline(self._window, self._window.report):
                self._window.tagging.start(key, on_tokens=on_tokens)
        except PostilleError as error:
            self._window.report(error)
        self._window.focus_words()
