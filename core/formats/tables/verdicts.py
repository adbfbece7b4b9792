"""What a person wrote beside the tagger's tags, as a review status."""

import numpy as np

from postille.core.corpus.columns import Status
from postille.core.corpus.words import Indices, Mask
from postille.core.formats.layers import STATUS_NAMES
from postille.core.formats.options import Empty

NO_VERDICT = -1
_VERDICTS = {
    Status.CONFIRMED: "ok oui yes vrai true correct correcte juste bon bonne exact right idem = ✓ ✔ ✅",
    Status.WRONG: "nok ko non no faux fausse false incorrect incorrecte erreur error mauvais ✗ ✘ ❌",
    Status.UNSURE: "? ?? ??? doute incertain",
}
_STATUS_OF = {word: status for status, words in _VERDICTS.items() for word in words.split()} | {
    name: status for status, name in STATUS_NAMES.items()
}
_YES = {"oui", "yes", "vrai", "true", "o", "y", "v", "t", "+", "1", "1.0", "1,0"}
_NO = {"non", "no", "faux", "false", "n", "f", "0", "0.0", "0,0"}
# What people and programs leave in a column of corrections where they have nothing to say.
BLANKS = ("/", "–", "—", "--", "∅", "0", "nan", "NaN", "None", "null", "NULL", "n/a", "#N/A", "RAS", "ras")


def status_in(cell: str) -> int:
    return _STATUS_OF.get(cell.casefold().rstrip(".!"), NO_VERDICT)


def is_mark(cell: str) -> bool:
    return cell.casefold() in {"x", *_YES, *_NO} or status_in(cell) != NO_VERDICT


def verdict_on_right(cell: str, *, ticks: bool) -> str:
    """Under a heading such as "Correct?", an initial or a digit is enough. So is a cross, if it `ticks`."""
    word = cell.casefold()
    if word == "x":
        return "ok" if ticks else "nok"
    return "ok" if word in _YES else "nok" if word in _NO else cell


def verdict_on_error(cell: str, *, boolean: bool) -> str:
    """Under the heading "Error", yes and no change sides, and any remark tells of an error.

    So does "faux", unless the column is `boolean`: it has "vrai" too.
    """
    word = cell.casefold()
    if word in ("ok", "aucune", "rien") or cell in BLANKS:
        return "ok"
    if word in _NO and (word != "faux" or boolean or cell == "FAUX"):
        return "ok"
    return cell if cell in ("", "?") else "nok"


def verdict_on_review(cell: str) -> str:
    """Under a heading such as "Checked", beside a reference: no means not yet, rather than wrong."""
    word = cell.casefold()
    return STATUS_NAMES[Status.UNREVIEWED] if not word or word in _NO else verdict_on_right(cell, ticks=True)


def likely_reading(predicted: Indices, given: Indices, verdicts: Indices, *, of_corrections: bool) -> Empty:
    """Someone who never wrote that a tag was right noted only the errors."""
    filled = given != 0
    approved = (filled & (given == predicted)) | (verdicts == Status.CONFIRMED)
    marked = filled | (verdicts != NO_VERDICT)
    tolerated = marked.sum() // 4 if of_corrections else 0
    only_errors = marked.any() and approved.sum() <= tolerated and not (verdicts == Status.UNREVIEWED).any()
    return Empty.RIGHT if only_errors else Empty.UNCHECKED


def statuses(predicted: Indices, given: Indices, verdicts: Indices, presumed_right: Mask) -> Indices:
    """A tag that differs from the prediction is a correction, whatever else the row says but doubt."""
    corrected = (given != 0) & (given != predicted)
    stated = np.where(verdicts == Status.CORRECTED, Status.CONFIRMED, verdicts)
    implied = np.where((given != 0) | presumed_right, Status.CONFIRMED, Status.UNREVIEWED)
    status = np.where(verdicts == NO_VERDICT, implied, stated)
    status[corrected & (verdicts != Status.UNSURE)] = Status.CORRECTED
    status[(given == 0) & (predicted == 0) & (status == Status.CONFIRMED)] = Status.UNREVIEWED
    return status
