"""What a person wrote beside the tagger's tags, as a review status."""

import numpy as np

from postille.core.corpus.columns import Status
from postille.core.corpus.words import Indices, Mask
from postille.core.formats.layers import STATUS_NAMES
from postille.core.formats.options import Empty

NO_VERDICT = -1
_VERDICTS = {
    Status.CONFIRMED: "ok oui yes vrai true correct correcte juste bon bonne exact right idem = ✓ ✔",
    Status.WRONG: "nok ko non no faux fausse false incorrect incorrecte erreur error mauvais ✗ ✘",
    Status.UNSURE: "? ?? ??? doute incertain",
}
_STATUS_OF = {word: status for status, words in _VERDICTS.items() for word in words.split()} | {
    name: status for status, name in STATUS_NAMES.items()
}


def status_in(cell: str) -> int:
    return _STATUS_OF.get(cell.casefold(), NO_VERDICT)


def verdict_on_error(cell: str) -> str:
    """Under the heading "Error", yes and no change sides, and any remark tells of an error."""
    if cell.casefold() in ("non", "no", "0", "false", "ok") or cell == "FAUX":  # French Excel's FALSE
        return "ok"
    return cell if cell in ("", "?") else "nok"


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
