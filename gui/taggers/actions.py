"""The actions on pipelines."""

from typing import TYPE_CHECKING

from postille.core.i18n import N_
from postille.gui.actions import Action, Menu, Needs

if TYPE_CHECKING:
    from postille.gui.window import Window


def _learn(window: "Window") -> None:
    from postille.gui.taggers.learning import learn_from_corrections

    learn_from_corrections(window)


def _manage(window: "Window") -> None:
    from postille.gui.taggers.manager import ModelManager

    manager = window.findChild(ModelManager) or ModelManager(window)
    manager.refresh()
    manager.show()
    manager.activateWindow()


ACTIONS = [
    Action("learn", N_("Learn from my corrections"), _learn, Menu.TAGGER, 20),
    Action("models", N_("Model manager…"), _manage, Menu.TAGGER, 30, needs=Needs.NOTHING),
]
