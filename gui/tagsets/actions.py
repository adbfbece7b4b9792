"""The action that opens the editor of tagsets."""

from typing import TYPE_CHECKING

from postille.core.i18n import N_
from postille.gui.actions import Action, Menu, Needs

if TYPE_CHECKING:
    from postille.gui.window import Window


def _edit(window: "Window") -> None:
    from postille.gui.tagsets.editor import TagsetEditor

    TagsetEditor(window).open()


ACTIONS = [Action("tagsets", N_("Tagsets and mappings…"), _edit, Menu.LAYERS, 30, needs=Needs.NOTHING)]
