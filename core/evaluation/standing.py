"""Why each word of the reference is scored or left out, and the counts that stand beside a score."""

from dataclasses import dataclass
from enum import IntEnum


class Standing(IntEnum):
    SCORED = 0
    OUTSIDE = 1  # in another text, or in an excluded passage
    UNREVIEWED = 2
    UNSURE = 3
    SKIPPED = 4  # the system has no word here: its text differs, or it has not come this far
    SEEN = 5  # in a sentence that the tagger was trained on
    NOT_SHARED = 6  # left out for another system of the same table
    PUNCTUATION = 7
    UNDECIDED = 8  # the reference has no value, or only says that some other tag is wrong


class Trait(IntEnum):
    """Bits kept with a word's standing."""

    CORRECTION = 16
    CONTRACTION = 32  # the first word of a contraction that one side left whole
    MERGED = 64  # right only because of the user's merges
    AMBIGUOUS = 128  # right only because a tag has several meanings in the other tagset


STANDING_BITS = 15
REVIEWED = tuple(set(Standing) - {Standing.OUTSIDE, Standing.UNREVIEWED, Standing.UNSURE})


@dataclass(frozen=True)
class Coverage:
    total: int
    reviewed: int
    unsure: int
    corrections: int
    representative: bool
    scored: int = 0
    skipped: int = 0
    seen: int = 0
    not_shared: int = 0
    punctuation: int = 0
    undecided: int = 0
    contractions: int = 0
    merged: int = 0
    ambiguous: int = 0
