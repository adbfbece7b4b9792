"""Whether the reviewed words can stand for the corpus.

Someone who touches only the errors would see 0%, so a score is representative only when every run
of reviewed words was chosen without regard to the errors in it.
"""

import numpy as np

from postille.core.corpus.columns import Route, Status
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Indices, Mask, Rows, Words

DISPUTED = "disputed"  # a column of an adjudicated layer, not empty where its sources differed
LONG_RUN = 50
_NEARLY_WHOLE = 0.8
_ENOUGH = 20_000


def run_edges(words: Words, first: int = 0, stop: int | None = None) -> Indices:
    """Where runs of reviewed words begin and end, from `first` to `stop` included."""
    stop = len(words) if stop is None else stop
    reviewed = np.zeros(stop - first + 2, bool)
    status = words["status"][max(first - 1, 0) : stop + 1]
    reviewed[int(first == 0) :][: len(status)] = status
    return np.flatnonzero(reviewed[1:] != reviewed[:-1]) + first


def edges_after(edges: Indices, words: Words, edited: Indices) -> Indices:
    """The same once these words have changed status, without reading the whole layer again."""
    stop = int(edited[-1]) + 1
    return edges_after_splice(edges, words, int(edited[0]), stop, stop)


def edges_after_splice(edges: Indices, words: Words, first: int, old_stop: int, new_stop: int) -> Indices:
    following = edges[edges > old_stop] + new_stop - old_stop
    return np.concatenate([edges[edges < first], run_edges(words, first, new_stop), following])


def is_representative(
    corpus: Corpus, words: Words, edges: Indices, scope: range, *, finished: bool = True
) -> bool:
    """Work is not `finished` if its file says so: its untagged words are then the ones put off."""
    starts, stops = edges.clip(scope.start, scope.stop).reshape(-1, 2).T
    starts, stops = starts[starts < stops], stops[starts < stops]
    if not len(starts):
        return False
    gaps = np.concatenate([starts[starts > scope.start] - 1, stops[stops < scope.stop]])
    if words[DISPUTED][gaps].any():
        # The words left to adjudicate are the hard ones.
        return False
    offsets = [text.start for text in corpus.texts] + [edge for span in corpus.excluded for edge in span]
    boundaries = np.append(words["start"].searchsorted(np.array(offsets, np.int32)), [0, len(words)])
    at_start, at_end = np.isin(starts, boundaries), np.isin(stops, boundaries)
    # An imported reference may have a few untagged words: nobody chose to pass over those.
    nearly_whole = finished and (stops - starts).sum() >= _NEARLY_WHOLE * len(scope)
    closed_before = at_start | (nearly_whole & (words["tag"][starts - 1] == 0))
    closed_after = at_end | (nearly_whole & (words["tag"][np.minimum(stops, len(words) - 1)] == 0))
    opens = words["opens"][starts]
    long = stops - starts >= LONG_RUN
    doubtful = ~(at_start & at_end)
    if (doubtful & ~(opens | long | closed_before)).any():
        return False
    # The first word settles most runs, which keeps a large sample off the path of a key.
    route = words["route"][starts]
    doubtful &= ~(opens & (route == Route.SAMPLE))
    doubtful &= ~(closed_before & closed_after & (route != Route.PICKED))

    under_way = 0
    for run in np.flatnonzero(doubtful).tolist():
        # An even spread of a long run tells as much as the whole, within the time of a key.
        rows = slice(starts[run], stops[run], (stops[run] - starts[run]) // _ENOUGH + 1)
        routes, corrected = words["route"][rows], corrections(words, rows)
        picked = routes == Route.PICKED.value
        if long[run] and 2 * max(np.count_nonzero(picked), np.count_nonzero(corrected)) < len(routes):
            continue
        if opens[run] and (routes == Route.SAMPLE.value).any():
            continue
        under_way += not at_start[run]
        if (picked | corrected).all() or not (at_start[run] or (opens[run] and under_way == 1)):
            return False
    return True


def corrections(words: Words, rows: Rows) -> Mask:
    """The words whose suggested tag the reviewer rejected. Tagging a blank word rejects nothing."""
    status = words["status"][rows]
    changed = (status == Status.CORRECTED.value) & (words["suggested"][rows] != 0)
    return changed | (status == Status.WRONG.value)  # type: ignore[no-any-return]
