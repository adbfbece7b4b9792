"""Opening an evaluation's window. Its libraries load in a thread, so the main window never waits."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from postille.core.i18n import _
from postille.gui.widgets import choosers

if TYPE_CHECKING:
    from postille.gui.window import Window


def opener(module: str, kind: str) -> Callable[["Window"], None]:
    return lambda window: _with_module(window, module, lambda loaded: getattr(loaded, kind)(window).present())


def choose_items(window: "Window") -> None:
    filters = f"{_('Tables of items')} (*.csv *.tsv *.txt *.xlsx *.ods *.postille);;{_('All files')} (*)"
    if path := choosers.choose_file(window, _("Open a table of items"), filters):
        open_items(window, path)


def open_items(window: "Window", path: Path) -> None:
    """A classifier's table, or the project that was made of one."""
    _with_module(window, "classifier.opening", lambda loaded: loaded.ItemsOpener(window, path).open())


def _with_module(window: "Window", name: str, use: Callable[[ModuleType], object]) -> None:
    window.jobs.start(_("Opening…"), lambda _progress: import_module(f"postille.gui.course.{name}"), use)
