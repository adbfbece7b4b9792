"""Which words meet a condition. An expression is tried once on each distinct string, not on each word."""

import math
import re
import time
from functools import reduce

import numpy as np
import regex

from postille.core.corpus.columns import Status
from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Mask, Words
from postille.core.errors import InputError
from postille.core.i18n import _
from postille.core.progress import Progress
from postille.core.search.folding import fold, folded
from postille.core.search.query import AllOf, AnyOf, Condition, Matches, Not

# The regex library unrolls counted repetitions while compiling, where no timeout applies.
_MAX_UNROLLED = 10_000
_LITERAL = re.compile(r"(?:[^\\.^$*+?{}\[\]|()]|\\[^\w])*")
_REVIEWED = ("reviewed", "vérifié")
_STATUS_NAMES = {
    Status.UNREVIEWED: ("unreviewed", "non-vérifié"),
    Status.CONFIRMED: ("confirmed", "validé", *_REVIEWED),
    Status.CORRECTED: ("corrected", "corrigé", *_REVIEWED),
    Status.UNSURE: ("unsure", "incertain", *_REVIEWED),
    Status.WRONG: ("wrong", "faux", *_REVIEWED),
}


class Deadline:
    """Ends a search that takes too long, or that the user gave up."""

    def __init__(self, seconds: float, progress: Progress) -> None:
        self._seconds = seconds
        self._end = time.monotonic() + seconds
        self._progress = progress

    def remaining(self) -> float:
        left = self._end - time.monotonic()
        if left <= 0:
            raise TimeoutError
        self._progress(1 - left / self._seconds)
        return left


class Conditions:
    def __init__(self, words: Words, deadline: Deadline) -> None:
        self._words = words
        self._deadline = deadline
        self._codes: dict[tuple[Matches, str], Mask] = {}

    def met(self, condition: Condition, *, contractions: bool = False) -> Mask:
        """With `contractions`, the form `du` also names the first word of `de` + `le`."""
        self._deadline.remaining()
        match condition:
            case Not():
                return ~self.met(condition.condition, contractions=True)
            case AllOf() | AnyOf():
                combine = np.logical_and if isinstance(condition, AllOf) else np.logical_or
                masks = (self.met(part, contractions=contractions) for part in condition.conditions)
                return reduce(combine, masks, np.full(len(self._words), isinstance(condition, AllOf)))
        found = self._matching(condition, condition.column)
        if contractions and condition.column == "form":
            found |= self._matching(condition, "token")
        return found

    def names_contraction(self, condition: Condition) -> bool:
        match condition:
            case Matches(column="form"):
                return bool(self._matching_codes(condition, "token").any())
            case AllOf() | AnyOf():
                return any(map(self.names_contraction, condition.conditions))
        return False

    def _matching(self, test: Matches, column: str) -> Mask:
        codes, values = self._matching_codes(test, column), self._words[column]
        if np.count_nonzero(codes) > 4:
            return codes.take(values)
        found = np.zeros(len(values), bool)
        for code in np.flatnonzero(codes).tolist():
            found |= values == code
        return found

    def _matching_codes(self, test: Matches, column: str) -> Mask:
        if (test, column) not in self._codes:
            if column == "status":
                codes = np.array(
                    [self._strings(test, Vocabulary(_STATUS_NAMES[status])).any() for status in Status]
                )
            else:
                codes = self._strings(test, self._words.vocabulary(column))
                codes[0] &= column != "token"
            self._codes[test, column] = codes
        return self._codes[test, column]

    def _strings(self, test: Matches, vocabulary: Vocabulary) -> Mask:
        strings = folded(vocabulary, ignore_case=test.ignore_case, ignore_accents=test.ignore_accents)
        expression = fold(test.expression, ignore_accents=test.ignore_accents)
        if _LITERAL.fullmatch(expression):
            wanted = fold(re.sub(r"\\(.)", r"\1", expression), ignore_case=test.ignore_case)
            return np.fromiter(map(wanted.__eq__, strings), bool, len(strings))
        matches = _compiled(expression, test.ignore_case).fullmatch
        left = self._deadline.remaining
        return np.array([bool(matches(string, concurrent=True, timeout=left())) for string in strings])


def _compiled(expression: str, ignore_case: bool) -> regex.Pattern[str]:
    counts = (max(int(count), 1) for count in re.findall(r"\{\s*(\d+)", expression))
    if math.prod(counts) > _MAX_UNROLLED:
        raise TimeoutError
    try:
        return regex.compile(expression, regex.DOTALL | (regex.IGNORECASE if ignore_case else 0))
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        message = _("“{expression}” is not a regular expression. Put \\ before a sign such as ? or (.")
        raise InputError(message.format(expression=expression)) from error
