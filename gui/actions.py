"""Actions as records. Menus, shortcuts and the shortcut sheet are all made from them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum
from importlib import import_module
from typing import TYPE_CHECKING

from postille.core.i18n import N_

if TYPE_CHECKING:
    from postille.gui.window import Window


class Menu(Enum):
    FILE = N_("&File")
    EDIT = N_("&Edit")
    REVIEW = N_("&Review")
    LAYERS = N_("&Layers")
    TAGGER = N_("&Tagger")
    EVALUATE = N_("E&valuate")
    COURSE = N_("&Other evaluations")
    VIEW = N_("&Display")
    HELP = N_("&Help")


class Needs(IntEnum):
    """When an action is enabled. Each level includes those before it."""

    NOTHING = 0
    PROJECT = 1
    WORDS = 2
    COMPARISON = 3


@dataclass(frozen=True)
class Action:
    id: str
    title: str  # marked with N_
    run: Callable[["Window"], object]
    menu: Menu | None = None  # None: keys only
    group: int = 50  # a menu shows its groups in order, with a line between them
    keys: tuple[str, ...] = ()  # as QKeySequence reads them; the user may rebind them
    needs: Needs = Needs.WORDS
    on_words: bool = False  # its keys work only while a view of the words has the focus
    checked: Callable[["Window"], bool] | None = None
    submenu: str = ""  # marked with N_
    exports: bool = False  # also listed under the toolbar's Export button


def later(function: str, **arguments: object) -> Callable[["Window"], object]:
    """A function of `postille.gui`, imported only when it is run, so that the window starts sooner."""
    module, name = function.rsplit(".", 1)
    return lambda window: getattr(import_module(f"postille.gui.{module}"), name)(window, **arguments)
