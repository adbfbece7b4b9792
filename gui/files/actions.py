"""The actions on files and texts."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from postille.core.i18n import N_
from postille.gui.actions import Action, Menu, Needs
from postille.gui.files import excluding, readings

if TYPE_CHECKING:
    from postille.gui.window import Window


def attach(window: "Window") -> None:
    readings.state(window)
    excluding.offer_boilerplate(window)


def _later(function: str, window: "Window", **arguments: object) -> None:
    """Dialogs are imported when asked for, so that the window starts sooner."""
    module, name = function.split(".")
    getattr(import_module(f"postille.gui.files.{module}"), name)(window, **arguments)


_exclusion = partial(Action, menu=Menu.EDIT, group=70, submenu=N_("Exclude a passage"))

ACTIONS = [
    Action("open_as", N_("Open with a preview…"), partial(_later, "preview.open_with_preview"), Menu.FILE, 10,
           needs=Needs.NOTHING),
    Action("add_texts", N_("Add texts to the project…"), partial(_later, "adding.add_texts"), Menu.FILE, 30),
    Action("add_prediction", N_("Add a file as a prediction…"), partial(_later, "adding.add_layers"),
           Menu.FILE, 30),
    Action("add_reference", N_("Add a file as a reference…"),
           partial(_later, "adding.add_layers", as_reference=True), Menu.FILE, 30),
    Action("export", N_("Export the tagged text…"), partial(_later, "export.ask"), Menu.FILE, 40, ("Ctrl+E",),
           exports=True),
    Action("fix_text", N_("Fix the text of this sentence…"), partial(_later, "revising.fix_sentence"),
           Menu.EDIT, 70, ("F2",)),
    Action("new_version", N_("Load a new version of this text…"), partial(_later, "revising.load_version"),
           Menu.EDIT, 70),
    _exclusion("exclude_sentence", N_("This sentence"), excluding.sentence),
    _exclusion("exclude_before", N_("From the start of the text to this sentence"), excluding.up_to_here),
    _exclusion("exclude_after", N_("From this sentence to the end of the text"), excluding.from_here),
    _exclusion("exclude_passage", N_("From this word to another…"), excluding.begin_passage),
    _exclusion("include_passage", N_("Include the nearest excluded passage again"),
               partial(_later, "revising.include_nearest")),
    Action("empty_cells", N_("How empty cells are read…"), readings.state_on_request, Menu.LAYERS, 30),
]  # fmt: skip
