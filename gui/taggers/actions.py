from typing import TYPE_CHECKING

from postille.gui.actions import Action

if TYPE_CHECKING:
    from postille.gui.window import Window

ACTIONS: list[Action] = []


def attach(window: "Window") -> None:
    pass
