"""Texts reduced to what taggers leave intact, so that a rewritten copy can be matched with its source."""

import unicodedata
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.words import Indices, Mask
from postille.core.i18n import N_

NORMALISATIONS = N_(
    "white space, letter case, underscores inside compounds, composed or decomposed accents, "
    "ligatures (œ, æ), and the shapes of apostrophes, quotation marks, dashes and ellipses"
)
_PLAIN = str.maketrans(
    dict.fromkeys("’‘ʼ´`′", "'")
    | dict.fromkeys("«»“”„", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | {"œ": "oe", "æ": "ae"}
)
# By code point. The last space is U+3000, so the last entry serves for all that follows.
_IS_LETTER = np.array([not chr(point).isspace() for point in range(0x3002)])


@dataclass(frozen=True)
class Spelling:
    letters: str
    origins: Indices  # for each letter, the offset of its character in the text
    opens_word: Mask  # for each letter, and for the end


def unspaced(text: str) -> Spelling:
    """The text without its white space, which is all that most copies differ by."""
    points = _code_points(text)
    kept = _IS_LETTER.take(points, mode="clip")
    origins = np.flatnonzero(kept).astype(np.int32)
    letters = points[kept].tobytes().decode("utf-32-le", "surrogatepass")
    return Spelling(letters, origins, np.append(np.append(True, ~kept)[:-1][kept], True))


def normalised(text: str) -> Spelling:
    """The text without any difference of NORMALISATIONS."""
    points = _code_points(text)
    used = np.flatnonzero(np.bincount(points))
    rank = np.zeros(used[-1] + 1 if len(used) else 0, np.int32)
    rank[used] = np.arange(len(used))
    kinds, characters = rank[points], list(map(chr, used.tolist()))
    spelt = list(map(_plain, characters))
    sizes = np.array(list(map(len, spelt)), np.int32)[kinds]
    in_word = np.array([unicodedata.category(c)[0] in "LNM" for c in characters], bool)[kinds]
    joins = np.array([c.isalnum() or c in "'’-" for c in characters], bool)[kinds]
    sizes[1:-1][(points[1:-1] == ord("_")) & joins[:-2] & joins[2:]] = 0

    origins = np.repeat(np.arange(len(text), dtype=np.int32), sizes)
    inside = np.arange(len(origins), dtype=np.int32) - (sizes.cumsum(dtype=np.int32) - sizes)[origins]
    table: NDArray[np.uint32] = np.array(spelt or [""], str)
    letters = table.view(np.uint32).reshape(len(table), -1)[kinds[origins], inside]
    opens = np.append(True, ~(in_word[1:] & in_word[:-1]))[origins] & (inside == 0)
    return Spelling(letters.tobytes().decode("utf-32-le", "surrogatepass"), origins, np.append(opens, True))


def _code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _plain(character: str) -> str:
    if unicodedata.category(character) == "Cf":
        return ""
    return "".join(unicodedata.normalize("NFKD", character.casefold().translate(_PLAIN)).split())
