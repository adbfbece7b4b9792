"""Opening files: whatever their format, they become one document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from postille.core.corpus.layer import Document, Kind, Layer, as_reference
from postille.core.corpus.text import Corpus
from postille.core.errors import InputError
from postille.core.formats.decoding import explaining, normalised
from postille.core.formats.detection import detect
from postille.core.formats.empty_cells import reading_of, stated_reading
from postille.core.formats.joining import joined
from postille.core.formats.layers import Review, stray_tags
from postille.core.formats.limits import MAX_FILES, check_characters
from postille.core.formats.options import AUTOMATIC, Empty, ReadOptions
from postille.core.formats.registry import FORMATS, load
from postille.core.formats.source import Source
from postille.core.i18n import _, number
from postille.core.progress import Progress, no_progress, stage
from postille.core.tagsets.catalogue import tagset_named

_LISTED_TAGS = 8
# What systems and office programs leave in a folder.
_LITTER = re.compile(r"[.~].*|.*~|__MACOSX|Thumbs\.db|desktop\.ini", re.IGNORECASE)


def read_document(
    paths: Sequence[Path], options: ReadOptions = AUTOMATIC, progress: Progress = no_progress
) -> Document:
    """Files and folders as the texts of one document.

    A text has no layer. A tagged file has a prediction, unless it says what a person has reviewed.
    """
    return joined(read_each([file for path in paths for file in files_in(path)], options, progress))


def read_each(files: Sequence[Path], options: ReadOptions, progress: Progress) -> list[Document]:
    documents, characters = [], 0
    for rank, file in enumerate(files):
        source = Source(file, options, stage(progress, rank, len(files)))
        source.progress(0)
        try:
            documents.append(load(FORMATS[options.format or detect(source)].reader)(source))
        except MemoryError:
            raise source.error(
                _("There is not enough memory for this file. Split it into smaller files.")
            ) from None
        for layer in documents[-1].layers:
            _note_stray_tags(layer, file)
        characters += len(documents[-1].corpus.content)
        check_characters(file, characters)
    return documents


def _note_stray_tags(layer: Layer, file: Path) -> None:
    if strays := stray_tags(layer):
        message = _("{file} has tags outside the tagset “{tagset}”, kept as they are: {tags}.")
        listed = ", ".join(tag[:40] for tag in strays[:_LISTED_TAGS]) + "…" * (len(strays) > _LISTED_TAGS)
        note = message.format(file=file.name, tagset=tagset_named(layer.info.tagset).title, tags=listed)
        notes = dict.fromkeys([*layer.info.details.get("notes", ()), note])
        layer.info = replace(layer.info, details=layer.info.details | {"notes": list(notes)})


def read_reference(
    path: Path, options: ReadOptions = AUTOMATIC, progress: Progress = no_progress
) -> Document:
    """A file as the truth to score against: a document with that one layer."""
    document = read_document([path], options, progress)
    return Document(document.corpus, [reviewed_layer(document, path)])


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
        message = _("There is no layer “{name}”. Choose among: {names}.")
        raise InputError.at(path, message.format(name=error.args[0], names=", ".join(layers))) from None


def document_from_text(name: str, text: str) -> Document:
    """A pasted text."""
    check_characters(name, len(text))
    if not text.strip():
        raise InputError(_("There is no text to open. Copy some text first."))
    return Document(Corpus.of([(name, normalised(text.replace("\0", "")))]))


def main_layer(document: Document, path: Path) -> Layer:
    """The layer that stands for a file: a person's, or else the first prediction."""
    if not document.layers:
        raise InputError.at(path, _("This file holds text but no tags. Tag it first."))
    people = [layer for layer in document.layers if layer.info.kind is Kind.ANNOTATION]
    return max(people, key=_precedence, default=document.layers[0])


def _precedence(layer: Layer) -> tuple[bool, bool, int]:
    """The work that the window was left on, then an adjudication, then the layer reviewed most."""
    reviewed, details = int((layer.words["status"] != 0).sum()), layer.info.details
    return bool(reviewed and details.get("edited")), "adjudicates" in details, reviewed


def prediction_behind(document: Document, layer: Layer) -> Layer | None:
    """The prediction that a person's layer corrects."""
    return next((other for other in document.layers if other.info.name == layer.info.saw), None)


def is_unreviewed(layer: Layer) -> bool:
    """Whether the tags are known to be a tagger's own, as opposed to bearing no mark."""
    if layer.info.kind is Kind.ANNOTATION:
        return not layer.words["status"].any()
    return layer.info.details.get("review") == Review.NONE or bool(layer.info.pipeline)


def notes_on(document: Document) -> list[str]:
    """What the readers decided and the user should be told, worded for the command line."""
    notes = [note for layer in document.layers for note in layer.info.details.get("notes", ())]
    for layer in document.layers:
        if reading := reading_of(layer):
            other = Empty.UNCHECKED if reading is Empty.RIGHT else Empty.RIGHT
            notes.append(
                stated_reading(layer) + " " + _("Otherwise, add {option}.").format(option=f"--empty {other}")
            )
    return list(dict.fromkeys(notes))


def files_in(path: Path) -> list[Path]:
    """The file itself, or the files under a folder in natural order: 2 comes before 10."""
    with explaining(path):
        if not path.is_dir():
            return [path]
        files = list(islice(_walk(path), MAX_FILES + 1))
    if not files:
        raise InputError.at(path, _("This folder holds no files."))
    if len(files) > MAX_FILES:
        message = _("This folder is past the limit of {limit} files. Choose a smaller one.")
        raise InputError.at(path, message.format(limit=number(MAX_FILES)))
    return sorted(files, key=lambda file: re.sub(r"[0-9]+", lambda n: n[0].zfill(20), str(file).casefold()))


def distinct_names(files: Sequence[Path]) -> list[str]:
    """The stems, with the folder or the extension when two would be the same."""
    for naming in (
        [file.stem for file in files],
        [file.name for file in files],
        [f"{file.parent.name}/{file.stem}" for file in files],
    ):
        if len(set(naming)) == len(files):
            return naming
    return [f"{file.stem} ({rank})" for rank, file in enumerate(files, 1)]


def _walk(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if _LITTER.fullmatch(path.name):
            continue
        if not path.is_dir():
            yield path
        elif not path.is_symlink():
            yield from _walk(path)
