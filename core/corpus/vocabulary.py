"""Interned strings, so that a column of a million words is an array of small integers."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray


class Vocabulary:
    """Strings numbered as they come. Code 0 is the empty string: no value.

    It only ever grows, so layers and snapshots can share one.
    """

    def __init__(self, strings: Iterable[str] = ("",)) -> None:
        """`strings` are distinct, and the first is the empty string."""
        self.strings = list(strings)
        self._index: dict[str, int] | None = None

    def __reduce__(self) -> tuple[type["Vocabulary"], tuple[list[str]]]:
        return Vocabulary, (self.strings,)

    def __len__(self) -> int:
        return len(self.strings)

    def __getitem__(self, code: int) -> str:
        return self.strings[code]

    def find(self, string: str) -> int:
        """The code of a string, or -1."""
        return self._codes().get(string, -1)

    def encode(self, strings: Sequence[str]) -> NDArray[np.int32]:
        """The codes of these strings; new ones are added."""
        codes = self._codes()
        for string in dict.fromkeys(strings):
            if string not in codes:
                codes[string] = len(self.strings)
                self.strings.append(string)
        return np.fromiter(map(codes.__getitem__, strings), np.int32, len(strings))

    def decode(self, codes: NDArray[np.integer]) -> list[str]:
        return list(map(self.strings.__getitem__, codes.ravel().tolist()))

    def adopt(self, codes: NDArray[np.integer], source: "Vocabulary") -> NDArray[np.integer]:
        """Turn another vocabulary's codes into ours, adding only the strings in use."""
        if source is self:
            return codes
        in_use = np.zeros(len(source), bool)
        in_use[codes] = True
        used = np.flatnonzero(in_use)
        translation = np.zeros(len(in_use), np.int32)
        translation[used] = self.encode(source.decode(used))
        return np.take(translation, codes)

    def _codes(self) -> dict[str, int]:
        # Built on demand: opening a project reads strings and looks none up.
        if self._index is None:
            self._index = {string: code for code, string in enumerate(self.strings)}
        return self._index
