"""Files made from one text, by taggers, students or annotators, brought together as layers over it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from postille.core.corpus.layer import Document, Layer, as_reference
from postille.core.corpus.text import Corpus
from postille.core.errors import InputError
from postille.core.evaluation.anchoring import anchor
from postille.core.formats.options import AUTOMATIC, ReadOptions
from postille.core.formats.reading import files_in, is_unreviewed, main_layer, read_document
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress


def layers_from(
    paths: Sequence[Path],
    corpus: Corpus,
    options: ReadOptions = AUTOMATIC,
    progress: Progress = no_progress,
    *,
    as_people: bool = False,
) -> list[Layer]:
    """One layer over `corpus` for each file, named after it. With `as_people`, each must be reviewed."""
    files = [file for path in paths for file in files_in(path)]
    layers = []
    for rank, (file, name) in enumerate(zip(files, _names(files), strict=True)):

        def advance(share: float, rank: int = rank) -> None:
            progress((rank + share) / len(files))

        document = read_document([file], options, advance)
        layer = reviewed_layer(document, file) if as_people else main_layer(document, file)
        layer = Layer(replace(layer.info, name=name, source=str(file), locked=False), layer.words)
        layers.append(anchor(layer, document.corpus, corpus, lambda _share: advance(1)))
    return layers


def reviewed_layer(document: Document, path: Path) -> Layer:
    layer = main_layer(document, path)
    if is_unreviewed(layer):
        message = _("Nobody has reviewed these tags, so they cannot be a reference. Correct them first.")
        raise InputError.at(path, message)
    return as_reference(layer)


def named_layers(document: Document, names: Iterable[str], path: Path) -> list[Layer]:
    layers = {layer.info.name: layer for layer in document.layers}
    try:
        return [layers[name] for name in names]
    except KeyError as error:
        message = _("There is no layer “{name}” here. Choose among: {names}.")
        raise InputError.at(path, message.format(name=error.args[0], names=", ".join(layers))) from None


def _names(files: Sequence[Path]) -> list[str]:
    """The stems, with the folder or the extension when two would be the same."""
    for naming in (
        [file.stem for file in files],
        [file.name for file in files],
        [f"{file.parent.name}/{file.stem}" for file in files],
    ):
        if len(set(naming)) == len(files):
            return naming
    return [f"{file.stem} ({rank})" for rank, file in enumerate(files, 1)]
