"""Sentence boundaries for prose, verse, dialogue and transcribed speech."""

from collections.abc import Sequence

SPACE, GLUED, LINE, PARAGRAPH = range(4)
"""What separates a token from the one before it."""

_CLOSERS = frozenset("»”)]")
_DASHES = frozenset(["-", "--", "–", "—", "―", "•"])
_PAUSES = frozenset([";", ":"])
# Unpunctuated verse and lists end at a line, then anywhere: no sentence grows without bound.
_LONG_FOR_A_LINE = 80
LONGEST = 250


def _is_stop(form: str) -> bool:
    return form[0] in ".!?…"


def sentence_starts(forms: Sequence[str], gaps: Sequence[int]) -> list[int]:
    """Return the index of each sentence's first token."""
    starts = [0] if forms else []
    first = 0
    stop = ""
    for index in range(1, len(forms)):
        previous, form, gap = forms[index - 1], forms[index], gaps[index]
        if previous[0] in ".!?…":
            stop = previous
        elif stop and previous not in _CLOSERS and previous != '"':
            stop = ""
        if gap < LINE and not stop and index - first < LONGEST:
            continue
        if (
            gap == PARAGRAPH
            or index - first >= LONGEST
            or (stop and _follows_stop(forms, gaps, first, index, stop))
            or (gap == LINE and not stop and _follows_line(previous, form, index - first))
        ):
            starts.append(index)
            first, stop = index, ""
    return starts


def _follows_stop(forms: Sequence[str], gaps: Sequence[int], first: int, index: int, stop: str) -> bool:
    form = forms[index]
    if form in _CLOSERS or form in _PAUSES or form == "," or _is_stop(form):
        return False
    if form == '"':
        return gaps[index] != GLUED and forms[first:index].count('"') % 2 == 0
    if index - first == 2 and forms[first].isdigit():
        return False  # the number of a list item
    if not form[0].islower():
        return True
    # "Ah ! mais" and "Viens ! dit-il" go on. Transcripts have no capitals to tell by.
    return gaps[index] != GLUED and (stop == "." or forms[first][0].islower())


def _follows_line(previous: str, form: str, length: int) -> bool:
    if form in _DASHES:
        return previous != ","
    return length >= _LONG_FOR_A_LINE and (previous in _PAUSES or (form[0].isupper() and previous != ","))
