"""What the user may say about a file, when its content does not settle how to read it."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Self

from postille.core.errors import InputError
from postille.core.i18n import _


class Role(StrEnum):
    """What a column of a table holds."""

    WORD = "word"
    PREDICTION = "prediction"
    REFERENCE = "reference"
    VERDICT = "verdict"  # ok or nok, or a review status
    ERROR = "error"  # yes, or a cross, where the tag is wrong
    LEMMA = "lemma"
    FEATS = "feats"
    XPOS = "xpos"
    SENTENCE = "sentence"
    TEXT = "text"
    NOTE = "note"
    TOKEN = "token"  # the contraction that a word belongs to
    SPACE = "space"
    ROUTE = "route"
    IGNORE = "ignore"


class Empty(StrEnum):
    """What an empty cell means in a column of corrections."""

    RIGHT = "right"
    UNCHECKED = "unchecked"


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None  # a name from `registry.FORMATS`
    columns: tuple[Role, ...] | None = None
    empty: Empty | None = None
    tagset: str | None = None
    sheet: str | None = None
    # False spares the time and memory of lemmas, features, syntax and comments, for scoring alone.
    annotations: bool = True


AUTOMATIC = ReadOptions()


class Ambiguous(InputError):
    """The file can be read in several ways. The window shows a preview; a command names the option."""

    path: Path
    cause: str

    @classmethod
    def about(cls, path: Path, cause: str, option: str, line: int | None = None) -> Self:
        message = _("{cause} Say how to read it with {option}.").format(cause=cause, option=option)
        error = cls.at(path, message, line)
        error.path, error.cause = path, cause
        return error
