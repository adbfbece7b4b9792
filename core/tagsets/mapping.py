"""Comparing tags across tagsets, by way of UPOS."""

from typing import NamedTuple

from postille.core.tagsets.tagset import Tagset

JOINER = "+"


class Reconciled(NamedTuple):
    """Two tags as UPOS labels, equal unless the tags contradict each other."""

    reference: str
    system: str
    lenient: bool  # they agree only because a tagset cannot make the distinction


def upos_options(tagset: Tagset, tag: str) -> tuple[str, ...]:
    """What a tag may stand for in UPOS, likeliest first. A tag with no mapping stands for itself."""
    known = tagset.find(tag)
    return known.upos if known and known.upos else (tag,)


def is_mapped(tagset: Tagset) -> bool:
    return any(tag.upos for tag in tagset.tags)


def reconcile(reference: tuple[str, ...], system: tuple[str, ...]) -> Reconciled:
    """Label two words from their `upos_options`. KON against SCONJ gives SCONJ, SCONJ, lenient.

    A contraction left whole also agrees with its first word's tag: PRP:det with ADP.
    """
    ours, theirs = _heads(reference), _heads(system)
    shared = next((label for label in ours if label in theirs), None)
    if shared is None:
        return Reconciled(ours[0], theirs[0], lenient=False)
    return Reconciled(shared, shared, lenient=len(ours) > 1 or len(theirs) > 1)


def likeliest_upos(tagset: Tagset, tag: str, form: str) -> str:
    """One UPOS for a word, for formats that hold no alternatives; "" if the tag has no mapping."""
    known = tagset.find(tag)
    if known is None or not known.upos:
        return ""
    word = form.lower().replace("’", "'")
    usual = [upos for upos, words in known.usual.items() if word in words and upos in known.upos]
    return _heads((*usual, *known.upos))[0]


def _heads(options: tuple[str, ...]) -> list[str]:
    return list(dict.fromkeys(option.split(JOINER)[0] or option for option in options))
