"""The source texts, which annotating never alters."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

TEXT_SEPARATOR = "\n\n"


@dataclass(frozen=True)
class Text:
    name: str
    start: int
    end: int


@dataclass(frozen=True)
class Corpus:
    """Every text of a project, end to end in one string, so that one offset names any place.

    Lines end in LF. `excluded` holds the sorted, disjoint spans that are neither tagged nor scored.
    """

    content: str = ""
    texts: tuple[Text, ...] = ()
    excluded: tuple[tuple[int, int], ...] = ()

    @classmethod
    def of(cls, named_texts: Iterable[tuple[str, str]]) -> "Corpus":
        texts, contents, start = [], [], 0
        for name, content in named_texts:
            texts.append(Text(name, start, start + len(content)))
            contents.append(content)
            start += len(content) + len(TEXT_SEPARATOR)
        return cls(TEXT_SEPARATOR.join(contents), tuple(texts))

    @cached_property
    def text_starts(self) -> NDArray[np.int32]:
        return np.array([text.start for text in self.texts], np.int32)

    def text_at(self, offset: int) -> Text:
        return self.texts[max(bisect_right(self.texts, offset, key=lambda text: text.start) - 1, 0)]

    def excludes(self, offsets: NDArray[np.integer]) -> NDArray[np.bool_]:
        """Whether each of these characters lies in an excluded passage."""
        if not self.excluded:
            return np.zeros(len(offsets), bool)
        edges = np.array(self.excluded, np.int32).ravel()
        return np.asarray(edges.searchsorted(offsets, side="right") % 2, bool)
