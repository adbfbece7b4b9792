"""Adding the files of other taggers, of students or of annotators, as layers over the open text."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from postille.core.corpus.layer import Document, Layer
from postille.core.errors import InputError
from postille.core.evaluation.anchoring import differences_of
from postille.core.evaluation.gathering import layers_from
from postille.core.formats.options import AUTOMATIC
from postille.core.formats.reading import notes_on
from postille.core.i18n import _, ngettext, number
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
    if not paths:
        return
    workspace, corpus = window.workspace, window.workspace.project.corpus

    def add(layers: list[Layer]) -> None:
        assert window.page
        if workspace.project.corpus.content != corpus.content:
            raise InputError(_("The text changed in the meantime. Try again."))
        label = ngettext("Add {count} layer", "Add {count} layers", len(layers)).format(
            count=number(len(layers))
        )
        added = workspace.project.add_layers(label, layers)
        workspace.compare(workspace.layer, workspace.system or added[0])
        window.say(label)
        window.page.scores.show_tab("agreement" if as_people else "ranking")
        differing = [layer.info.name for layer in layers if differences_of(layer)[0]]
        skipped = _(
            "Some passages differ from the text, and are skipped, in: {names}. The Details tab lists them."
        )
        notes = notes_on(Document(corpus, layers)) + [skipped.format(names=", ".join(differing))] * bool(
            differing
        )
        if notes:
            window.notices.post("layers", " ".join(notes))

    work = partial(layers_from, paths, corpus, AUTOMATIC, as_people=as_people)
    window.jobs.start(_("Reading the files…"), work, add, isolated=True)
