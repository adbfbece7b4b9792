"""From the tags of any tagset to UPOS."""

from postille.core.tagsets.tagset import Tagset

JOINER = "+"


def is_mapped(tagset: Tagset) -> bool:
    return any(tag.upos for tag in tagset.tags)


def likeliest_upos(tagset: Tagset, tag: str, form: str) -> str:
    """One UPOS for a word, for formats that hold no alternatives; "" if the tag has no mapping."""
    known = tagset.find(tag)
    if known is None or not known.upos:
        return ""
    word = form.lower().replace("’", "'")
    usual = [upos for upos, words in known.usual.items() if word in words and upos in known.upos]
    return (*usual, *known.upos)[0].split(JOINER)[0]
