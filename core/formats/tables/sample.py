"""What the cells of a column look like: tags, verdicts, numbers, lemmas or words."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property

import numpy as np

from postille.core.formats.options import Role
from postille.core.formats.tables.headers import Meaning
from postille.core.formats.tables.table import Table, folded
from postille.core.formats.tables.verdicts import NO_VERDICT, is_mark, status_in
from postille.core.tagsets.catalogue import all_tagsets, known_share

MISSING = ("NA", "N/A", "_", "-", "<unknown>")
SAMPLE_ROWS = 400
_NUMBER = re.compile(r"[-+]?[0-9]+([.,-][0-9]+)?( ?%)?")
# Yes and no could answer any question, so they count only under a known name.
PLAIN_VERDICT = re.compile(r"n?ok|ko|(in)?correct|juste|[✓✔✗✘]", re.IGNORECASE)
# Two words, or one with the punctuation of a sentence. "adj." is neither.
_UTTERANCE = re.compile(r"\w ?[!?…]$|^[A-ZÀ-Ý]\w*[a-zà-ÿ]\.$|[a-zà-ÿ],? [a-zà-ÿ]")
_LONGEST_TAG = 40


def is_tag(cell: str) -> bool:
    return any(tagset.find(cell) for tagset in all_tagsets())


class Sample:
    """A sample of one column."""

    def __init__(self, table: Table, rank: int) -> None:
        self.top = table.take(slice(SAMPLE_ROWS)).column(rank)
        # Corrections may be a few in a thousand rows, so the filled cells are sought throughout.
        filled = np.flatnonzero(table.cells[str(rank)])[:SAMPLE_ROWS]
        self.counts = Counter(cell for cell in table.cells.strings(str(rank), filled) if cell not in MISSING)
        self.full = sum(map(bool, self.top)) >= 0.7 * len(self.top)

    def share(self, test: Callable[[str], object]) -> float:
        return sum(count for cell, count in self.counts.items() if test(cell)) / max(self.counts.total(), 1)

    @cached_property
    def known_tags(self) -> bool:
        return not self.marks and max(known_share(tagset, self.counts) for tagset in all_tagsets()) >= 0.6

    @cached_property
    def marks(self) -> bool:
        """X and V are tags, but not in a column that only says right or wrong."""
        return self.share(is_mark) == 1

    @cached_property
    def coded(self) -> bool:
        return self.share(lambda cell: cell[:2].isupper()) > 0.5

    @cached_property
    def crosses(self) -> bool:
        return {cell.upper() for cell in self.counts} == {"X"}

    @cached_property
    def verdicts(self) -> bool:
        return self.share(lambda cell: status_in(cell) != NO_VERDICT) >= 0.9

    @cached_property
    def numbers(self) -> bool:
        return self.share(_NUMBER.fullmatch) >= 0.9

    @cached_property
    def features(self) -> bool:
        return self.share(re.compile(r"\w\S*=").match) >= 0.6

    @cached_property
    def short(self) -> bool:
        return self.share(lambda cell: len(cell) <= _LONGEST_TAG and cell.count(" ") < 3) >= 0.8

    @cached_property
    def spoken(self) -> bool:
        """As the lines of a dialogue are. Tags that are spelt out come back often."""
        return self.share(_UTTERANCE.search) > 0.4 and 2 * len(self.counts) > self.counts.total()

    def holds_corrections(self, meaning: Meaning) -> bool:
        """Remarks that are tags; or, under no known name, ok on some rows and a tag on the others."""
        if meaning not in (None, Role.NOTE) or self.marks:
            return False
        approving = self.share(PLAIN_VERDICT.fullmatch)
        return bool(approving or meaning) and approving + self.share(is_tag) > 0.8

    def resembles(self, words: "Sample") -> bool:
        """As lemmas do their words."""
        pairs = [(a, b) for a, b in zip(self.top, words.top, strict=True) if a and a not in MISSING]
        alike = sum(a == b or (folded(a)[:1] == folded(b)[:1] != "") for a, b in pairs)
        return alike >= 0.5 * len(pairs) > 0

    def may_be_tags(self) -> bool:
        few = len(self.counts) <= 20 + self.counts.total() // 2
        unlike = self.numbers or self.features or self.verdicts or self.spoken
        return self.short and few and bool(self.counts) and not unlike

    def shares_tags_with(self, other: "Sample") -> bool:
        theirs = {cell.casefold() for cell in other.counts}
        return self.share(lambda cell: cell.casefold() in theirs) >= 0.5
