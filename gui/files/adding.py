"""Adding files to the open project, as layers over its text or as more texts."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from postille.core.corpus.layer import Document, Kind, Layer
from postille.core.errors import InputError
from postille.core.evaluation.anchoring import differences_of
from postille.core.evaluation.gathering import layers_from
from postille.core.formats.options import AUTOMATIC, ReadOptions
from postille.core.formats.reading import read_document
from postille.core.i18n import _, ngettext, number
from postille.core.project.edits import Edit
from postille.core.revision import adding
from postille.gui.files import readings
from postille.gui.files.preview import ask_or_report
from postille.gui.files.revising import prepare
from postille.gui.jobs import are_large
from postille.gui.widgets.choosers import choose_files

if TYPE_CHECKING:
    from postille.gui.window import Window

_CHARACTERS_JOINED_IN_A_THREAD = 8_000_000


def add_layers(window: "Window", *, as_reference: bool = False) -> None:
    title = _("Add a file as a reference") if as_reference else _("Add a file as a prediction")
    if paths := choose_files(window, title):
        read_layers(window, paths, as_reference)


def add_texts(window: "Window") -> None:
    if paths := choose_files(window, _("Add texts to the project")):
        _read_texts(window, paths)


def read_layers(
    window: "Window",
    paths: Sequence[Path],
    as_reference: bool,
    options: ReadOptions = AUTOMATIC,
    then: Callable[[list[Layer]], object] | None = None,
) -> None:
    """`then` chooses what to compare once the layers are there."""
    workspace, corpus = window.workspace, window.workspace.project.corpus

    if workspace.project.path in (path.resolve() for path in paths):
        raise InputError.at(workspace.project.path, _("This is the open project. Choose another file."))

    def add(layers: list[Layer]) -> None:
        workspace.check_text_is(corpus)
        label = _("“{name}” added").format(name=", ".join(layer.info.name for layer in layers))
        workspace.add_layers(label, layers, show)

    def show(added: list[Layer]) -> None:
        if then:
            then(added)
        elif as_reference:
            scored = [layer for layer in (workspace.system, workspace.layer) if layer]
            workspace.compare(added[0], min(scored, key=lambda layer: layer.info.kind is not Kind.PREDICTION))
        else:
            workspace.compare(workspace.layer, added[0])
        window.notices.dismiss("prediction")
        readings.state(window)
        if count := sum(differences_of(layer)[0] for layer in added):
            message = ngettext(
                "{count} passage of the file differs from the text and was left out.",
                "{count} passages of the file differ from the text and were left out.",
                count,
            )
            window.notices.post("differences", message.format(count=number(count)))

    window.jobs.start(
        _("Reading “{name}”…").format(name=paths[0].name),
        partial(layers_from, paths, corpus, options, as_people=as_reference),
        add,
        failed=partial(ask_or_report, window, partial(read_layers, window, paths, as_reference, then=then)),
        isolated=are_large(paths),
    )


def _read_texts(window: "Window", paths: Sequence[Path], options: ReadOptions = AUTOMATIC) -> None:
    workspace = window.workspace

    def apply(end: int, outcome: tuple[list[Edit], list[Layer]]) -> None:
        label = _("“{name}” added").format(name=paths[0].stem + "…" * (len(paths) > 1))
        edits, layers = outcome
        workspace.add_layers(
            label, layers, lambda _added: workspace.move_to(workspace.words.word_at(end)), edits
        )

    def add(added: Document) -> None:
        length = len(workspace.project.corpus.content)
        prepare(
            window,
            _("Updating the text…"),
            partial(adding.append_texts, workspace.layer.id, added),
            partial(apply, length),
            isolated=length + len(added.corpus.content) > _CHARACTERS_JOINED_IN_A_THREAD,
        )

    window.jobs.start(
        _("Reading “{name}”…").format(name=paths[0].name),
        partial(read_document, paths, options),
        add,
        failed=partial(ask_or_report, window, partial(_read_texts, window, paths)),
        isolated=are_large(paths),
    )
