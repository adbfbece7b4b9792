"""The actions on files and texts."""

from functools import partial
from typing import TYPE_CHECKING

from postille.core.i18n import N_
from postille.gui.actions import Action, Menu, Needs, later
from postille.gui.files import excluding, readings

if TYPE_CHECKING:
    from postille.gui.window import Window


def attach(window: "Window") -> None:
    readings.state(window)
    excluding.offer_boilerplate(window)


_exclusion = partial(Action, menu=Menu.EDIT, group=70, submenu=N_("Exclude a passage"))

ACTIONS = [
    Action(
        "open_as",
        N_("Open with a preview…"),
        later("files.preview.open_with_preview"),
        Menu.FILE,
        10,
        needs=Needs.NOTHING,
    ),
    Action("add_texts", N_("Add texts to the project…"), later("files.adding.add_texts"), Menu.FILE, 30),
    Action(
        "add_prediction", N_("Add a file as a prediction…"), later("files.adding.add_layers"), Menu.FILE, 30
    ),
    Action(
        "add_reference",
        N_("Add a file as a reference…"),
        later("files.adding.add_layers", as_reference=True),
        Menu.FILE,
        30,
    ),
    Action(
        "export",
        N_("Export the tagged text…"),
        later("files.export.ask"),
        Menu.FILE,
        40,
        ("Ctrl+E",),
        exports=True,
    ),
    Action(
        "fix_text",
        N_("Fix the text of this sentence…"),
        later("files.revising.fix_sentence"),
        Menu.EDIT,
        70,
        ("F2",),
    ),
    Action(
        "new_version",
        N_("Load a new version of this text…"),
        later("files.revising.load_version"),
        Menu.EDIT,
        70,
    ),
    _exclusion("exclude_sentence", N_("This sentence"), excluding.sentence),
    _exclusion("exclude_before", N_("From the start of the text to this sentence"), excluding.up_to_here),
    _exclusion("exclude_after", N_("From this sentence to the end of the text"), excluding.from_here),
    _exclusion("exclude_passage", N_("From this word to another…"), excluding.begin_passage),
    _exclusion(
        "include_passage",
        N_("Include the nearest excluded passage again"),
        later("files.revising.include_nearest"),
    ),
    Action("empty_cells", N_("How empty cells are read…"), readings.state_on_request, Menu.LAYERS, 30),
]
