"""Cutting and joining very long strings. Copying one in a single call would hold up every other thread."""

from collections.abc import Iterable, Iterator

PIECE = 1 << 21


def in_pieces(text: str, start: int, end: int) -> Iterator[str]:
    return (text[first : min(first + PIECE, end)] for first in range(start, end, PIECE))


def joined_gradually(pieces: Iterable[str]) -> str:
    whole = batch = ""
    for piece in pieces:
        batch += piece
        # CPython extends a string in place, but some systems then move it: do so seldom.
        if len(batch) >= PIECE:
            whole += batch
            batch = ""
    whole += batch
    return whole
