"""The items that pass a test, found block by block, so that an edit looks again at one block only."""

from collections.abc import Callable, Iterable
from copy import copy

import numpy as np

from postille.core.corpus.words import Indices, Mask

_BLOCK = 1 << 17


class Subset:
    """`test` says which items of a slice belong. With none, all of them do."""

    def __init__(self, total: int, test: Callable[[slice], Mask] | None = None) -> None:
        self._total, self._test = total, test
        self._sizes = np.zeros(-(-total // _BLOCK), np.int64)
        self._count(range(len(self._sizes)))

    def __len__(self) -> int:
        return int(self._starts[-1])

    def __getitem__(self, rank: int) -> int:
        block = self._block_of(rank)
        return int(self._members_of(block)[rank - self._starts[block]])

    def among(self, ranks: Iterable[range]) -> Indices:
        """The items that have these ranks, in order and once each."""
        found: list[Indices] = [np.zeros(0, np.int64)]
        done = 0
        for span in sorted(ranks, key=lambda span: span.start):
            first, done = max(span.start, done), max(span.stop, done)
            for block in range(self._block_of(first), self._block_of(done - 1) + 1):
                start = self._starts[block]
                found.append(self._members_of(block)[max(first - start, 0) : done - start])
        return np.concatenate(found)

    def after_edit(self, rows: Indices) -> "Subset":
        twin = copy(self)
        twin._sizes = self._sizes.copy()
        twin._count(np.unique(rows // _BLOCK).tolist())
        return twin

    def _count(self, blocks: Iterable[int]) -> None:
        for block in blocks:
            self._sizes[block] = np.count_nonzero(self._mask(block))
        self._starts = np.append(0, self._sizes.cumsum())
        self._members: dict[int, Indices] = {}

    def _block_of(self, rank: int) -> int:
        return int(self._starts.searchsorted(rank, "right")) - 1

    def _members_of(self, block: int) -> Indices:
        if block not in self._members:
            self._members[block] = np.flatnonzero(self._mask(block)) + block * _BLOCK
        return self._members[block]

    def _mask(self, block: int) -> Mask:
        span = slice(block * _BLOCK, min((block + 1) * _BLOCK, self._total))
        return self._test(span) if self._test else np.ones(span.stop - span.start, bool)
