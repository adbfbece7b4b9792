"""Files opened together: several texts, or several taggings of one text."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path

from postille.core.corpus.layer import Document, Layer
from postille.core.errors import InputError
from postille.core.evaluation.anchoring import anchor
from postille.core.formats.joining import joined
from postille.core.formats.options import AUTOMATIC, ReadOptions, Role
from postille.core.formats.reading import files_in, read_each
from postille.core.formats.tables.headers import meaning_of
from postille.core.progress import Progress, no_progress

_COMPARED_CHARACTERS = 400
_ALIKE = 0.8


def read_together(
    paths: Sequence[Path], options: ReadOptions = AUTOMATIC, progress: Progress = no_progress
) -> Document:
    files = [file for path in paths for file in files_in(path)]
    documents = read_each(files, options, progress)
    untagged = [document for document in documents if not document.layers]
    if len(documents) > 1 and len(untagged) < 2 and all(_alike(documents[0], other) for other in documents):
        # The window offers to take the first layer as the reference.
        order = sorted(range(len(files)), key=lambda rank: meaning_of(files[rank].stem) is not Role.REFERENCE)
        corpus = (untagged or [documents[order[0]]])[0].corpus
        with suppress(InputError):
            layers: list[Layer] = []
            for rank in order:
                taken = {layer.info.name for layer in layers}
                for layer in _named_apart(documents[rank].layers, taken, files[rank]):
                    layers.append(anchor(layer, documents[rank].corpus, corpus, lambda _share: progress(1)))
            return Document(corpus, layers)
    return joined(documents)


def _alike(first: Document, second: Document) -> bool:
    contents = first.corpus.content, second.corpus.content
    if min(map(len, contents)) < _ALIKE * max(map(len, contents)):
        return False
    openings = (re.sub(r"\W", "", content[:_COMPARED_CHARACTERS]) for content in contents)
    return SequenceMatcher(None, next(openings), next(openings), autojunk=False).ratio() >= _ALIKE


def _named_apart(layers: list[Layer], taken: set[str], file: Path) -> list[Layer]:
    def name(old: str) -> str:
        return f"{old} ({file.parent.name}/{file.name})" if old in taken else old

    return [Layer(replace(x.info, name=name(x.info.name), saw=name(x.info.saw)), x.words) for x in layers]
