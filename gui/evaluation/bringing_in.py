"""Adding the files of other taggers, of students or of annotators, as layers over the open text."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from postille.core.corpus.layer import Layer
from postille.core.i18n import _
from postille.gui.files.adding import read_layers
from postille.gui.widgets import choosers

if TYPE_CHECKING:
    from postille.gui.window import Window


def add_systems(window: "Window") -> None:
    bring_in(window, choosers.choose_files(window, _("Add files to rank")), as_people=False)


def add_folder(window: "Window") -> None:
    folder = choosers.choose_folder(window, _("Add a folder of students' files"))
    bring_in(window, [folder] if folder else [], as_people=False)


def add_annotators(window: "Window") -> None:
    bring_in(window, choosers.choose_files(window, _("Bring in annotators' files")), as_people=True)


def bring_in(window: "Window", paths: Sequence[Path], *, as_people: bool) -> None:
    def show(added: list[Layer]) -> None:
        assert window.page
        workspace = window.workspace
        workspace.compare(workspace.layer, workspace.system or added[0])
        window.page.scores.show_tab("agreement" if as_people else "ranking")

    if paths:
        read_layers(window, paths, as_people, then=show)
