"""Exporting a layer, in the format that the file's name asks for."""

from pathlib import Path

from postille.core.atomic import replacing
from postille.core.corpus.layer import Layer
from postille.core.corpus.text import Corpus
from postille.core.errors import InputError
from postille.core.formats.registry import FORMATS, WRITABLE, Format, load
from postille.core.formats.source import Export
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress


def write_document(
    path: Path,
    corpus: Corpus,
    layer: Layer,
    *,
    prediction: Layer | None = None,
    format: str | None = None,
    progress: Progress = no_progress,
) -> None:
    """Write a layer whole or not at all. A project also takes the prediction that it corrects."""
    chosen = output_format(path, format)
    write = load(chosen.writer)
    if chosen.name == "postille":
        write(Export(corpus, layer, prediction, progress), path)
        return
    export = Export(corpus, _without_excluded(corpus, layer), prediction, progress)
    if not len(export.layer.words):
        raise InputError.at(path, _("There are no words to write. Tag the text first."))
    with replacing(path) as draft:
        if chosen.takes_path:
            write(export, draft)
        else:
            with draft.open("w", encoding="utf-8", newline="") as file:
                file.writelines(write(export))


def output_format(path: Path, name: str | None = None) -> Format:
    """Call it before long work, so that a mistyped name fails at once."""
    if name:
        return FORMATS[name]
    suffixes = {suffix: entry for entry in WRITABLE for suffix in entry.suffixes}
    fitting = [suffix for suffix in suffixes if path.name.lower().endswith(suffix)]
    if not fitting:
        message = _("This name does not say which format to write. End it with one of: {suffixes}.")
        raise InputError.at(path, message.format(suffixes=" ".join(entry.suffixes[0] for entry in WRITABLE)))
    return suffixes[max(fitting, key=len)]


def _without_excluded(corpus: Corpus, layer: Layer) -> Layer:
    if not corpus.excluded:
        return layer
    kept = ~corpus.excludes(layer.words["start"])
    return layer if kept.all() else Layer(layer.info, layer.words.take(kept), layer.id)
