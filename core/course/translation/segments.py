"""Translations and references, one segment a line, and the differences of typography between them."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from postille.core.errors import InputError
from postille.core.formats.decoding import read_text
from postille.core.formats.reading import distinct_names
from postille.core.i18n import _, ngettext, number

_TYPOGRAPHY = str.maketrans("’‘ʼ“”", "'''\"\"")
_TOKENISED_SHARE = 0.25


class Segments:
    """The lines of a file, as bytes: receiving or freeing a million strings would hold the window up."""

    def __init__(self, name: str, lines: Sequence[str]) -> None:
        self.name = name
        self._bytes = np.frombuffer("\n".join([*lines, ""]).encode(), np.uint8)
        self._starts = np.append(0, np.flatnonzero(self._bytes == ord("\n")) + 1)

    def line(self, rank: int) -> str:
        return self._bytes[self._starts[rank] : self._starts[rank + 1] - 1].tobytes().decode()

    def lines(self) -> list[str]:
        return self._bytes[:-1].tobytes().decode().split("\n")


@dataclass(frozen=True)
class Normalisation:
    """Only what the user asks for, and each choice shows in the signature."""

    lowercase: bool = False
    typography: bool = False

    def fold(self, lines: list[str]) -> list[str]:
        return list(map(str.lower, lines)) if self.lowercase else lines

    def unify(self, lines: list[str]) -> list[str]:
        if not self.typography:
            return lines
        return [unicodedata.normalize("NFC", line).translate(_TYPOGRAPHY) for line in lines]

    def sign(self, signature: str) -> str:
        return signature + "|typography:unified" * self.typography


def read_parallel(
    references: Sequence[Path], systems: Sequence[Path]
) -> tuple[list[Segments], list[Segments]]:
    """An empty line is an empty segment, except at the very end of all the files."""
    paths = [*references, *systems]
    texts = [read_text(path, compose=False) for path in paths]
    for path, text in zip(paths, texts, strict=True):
        if not text.strip():
            raise InputError.at(path, _("This file is empty. It should hold one segment a line."))
    files = [text.removesuffix("\n").split("\n") for text in texts]
    filled = [text.rstrip().count("\n") + 1 for text in texts]
    count = max(filled)
    if any(len(lines) < count for lines in files):
        lengths = [min(len(lines), count) for lines in files]
        odd = next(rank for rank, length in enumerate(lengths) if length != lengths[0])
        message = ngettext(
            "This file has {count} line, but {other} has {expected}. Give one segment a line in both.",
            "This file has {count} lines, but {other} has {expected}. Give one segment a line in both.",
            lengths[odd],
        )
        raise InputError.at(
            paths[odd], message.format(count=lengths[odd], other=paths[0], expected=lengths[0])
        )
    names = distinct_names(references) + distinct_names(systems)
    read = [Segments(name, lines[:count]) for name, lines in zip(names, files, strict=True)]
    return read[: len(references)], read[len(references) :]


def mismatches(system: list[str], references: list[str]) -> list[str]:
    """What lowers a score for reasons other than the translation."""
    ours, theirs = "\n".join(system), "\n".join(references)
    notes = []
    if _apostrophe(ours) and _apostrophe(theirs) and _apostrophe(ours) != _apostrophe(theirs):
        notes.append(
            _(
                "The system and the reference write apostrophes differently: curly (’) or straight ('). "
                "They count as different unless you unify the typography."
            )
        )
    if unicodedata.is_normalized("NFC", ours) != unicodedata.is_normalized("NFC", theirs):
        notes.append(
            _(
                "One side stores accents apart from their letters, and the other does not. "
                "They count as different unless you unify the typography."
            )
        )
    if (tokenised := sum(line.endswith(" .") for line in system)) > max(_TOKENISED_SHARE * len(system), 1):
        message = _(
            "{count} segments end with a space and a full stop. BLEU expects text that is not tokenised."
        )
        notes.append(message.format(count=number(tokenised)))
    return notes


def _apostrophe(text: str) -> str:
    commonest = max("'’", key=text.count)
    return commonest if commonest in text else ""
