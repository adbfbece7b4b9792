"""Files made from one text, by taggers, students or annotators, brought together as layers over it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from postille.core.corpus.layer import Document, Layer
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.errors import InputError
from postille.core.evaluation.anchoring import anchor
from postille.core.formats.options import AUTOMATIC, ReadOptions
from postille.core.formats.reading import (
    distinct_names,
    files_in,
    main_layer,
    prediction_behind,
    read_document,
    reviewed_layer,
)
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress

_WORTH_A_PROCESS = 8_000_000  # bytes
_MOST_PROCESSES = 4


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
    documents = (read_document([file], options) for file in files)
    return anchored_layers(files, documents, corpus, progress, as_people=as_people)


def anchored_layers(
    files: Sequence[Path],
    documents: Iterable[Document],
    corpus: Corpus,
    progress: Progress,
    *,
    as_people: bool,
) -> list[Layer]:
    layers: list[Layer] = []
    for file, name, document in zip(files, distinct_names(files), documents, strict=True):
        layer = reviewed_layer(document, file) if as_people else main_layer(document, file)
        info = replace(layer.info, name=name, source=str(file), locked=False)
        if not as_people and prediction_behind(document, layer):
            note = _(
                "Where a file holds a tagger's tags and their corrections, the corrected tags are scored."
            )
            info = replace(info, details=info.details | {"notes": [*info.details.get("notes", ()), note]})
        layer = Layer(info, layer.words)
        layers.append(anchor(with_training_marks(layer, document.corpus), document.corpus, corpus))
        progress(len(layers) / len(files))
    return layers


@contextmanager
def reading_ahead(files: Sequence[Path], options: ReadOptions) -> Iterator[Iterator[Document]]:
    """The documents of these files, in order. Large ones are read by other processes, starting now."""
    read = partial(_read_one, options)
    if sum(file.stat().st_size for file in files if file.is_file()) < _WORTH_A_PROCESS:
        yield map(read, files)
        return
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(min(len(files), os.cpu_count() or 1, _MOST_PROCESSES))
    try:
        yield pool.map(read, files)
    finally:
        pool.shutdown(cancel_futures=True)


def _read_one(options: ReadOptions, file: Path) -> Document:
    return read_document([file], options)


def with_training_marks(layer: Layer, corpus: Corpus) -> Layer:
    """A prediction read from a file, with the sentences that its pipeline was trained on marked again."""
    if not layer.info.pipeline or "seen" in layer.words:
        return layer
    from postille.core.tagging.seen import seen_in_training

    try:
        seen = seen_in_training(layer.info.pipeline, corpus, layer.words)
    except InputError:
        # The file comes from a machine with other pipelines.
        return layer
    return Layer(layer.info, layer.words.with_columns(Words(len(seen), {"seen": seen})), layer.id)
