"""French tokens in the manner of Universal Dependencies, found by one regular expression."""

import re
from dataclasses import dataclass

import numpy as np

from postille.core.corpus.words import Indices
from postille.core.tagging.builtin.sentences import GLUED, LINE, PARAGRAPH, SPACE

_LETTER = r"[^\W\d_]"
# Decomposed accents and soft hyphens are not \w, yet they stand inside words.
_PART = r"[\w\u0300-\u036f\u00ad]"
# U+0092 is what remains of ’ in a Windows file once read as Latin-1.
_APOSTROPHE = "['’ʼ‘´`\x92]"
_HYPHEN = "[-‐‑]"
_END = rf"(?!{_PART})"

_ELIDED = (
    "(?:[cdjlmnstçz]|qu|jusqu|lorsqu|puisqu|quoiqu|quelqu|presqu|vot|not|y"
    rf"){_APOSTROPHE}"
)
_SUBJECT = "(?:je|tu|ils?|elles?|on|nous|vous|ce)"
_OBJECT = rf"(?:(?:moi|toi|lui|leur|nous|vous|les?|la|en|y){_END}|[mtl]{_APOSTROPHE}(?=(?:en|y){_END}))"
_CLITIC = (
    rf"{_HYPHEN}(?:t(?:{_HYPHEN}|{_APOSTROPHE})(?:ils?|elles?|on){_END}"
    rf"|(?:{_SUBJECT}{_END}|{_OBJECT}|(?:là|ci){_END})"
    # Not the middle of Aix-en-Provence or Bar-le-Duc: only another clitic may follow.
    rf"(?!{_HYPHEN}(?!{_OBJECT}){_PART}))"
)
# Words that end like a clitic or start like an elision, and are one word all the same.
_WHOLE = (
    (
        "c'est-à-dire|l'on|quelqu'une?|presqu'îles?|rendez-vous|garde-à-vous|chez-(?:moi|toi|soi)"
        "|(?:celui|celles?|ceux|par|de|jusque)-(?:ci|là)|qu'en-dira-t-on|on-dit|je-ne-sais-quoi"
        "|sot-l'y-laisse|m'as-tu-vu|m'sieur?|m'ame|m'man|p'tite?s?|c'te|t-ils?|t'ils?"
    )
    .replace("'", _APOSTROPHE)
    .replace("-", _HYPHEN)
)
_ABBREVIATION = (
    "(?:MM|Mr|Mrs|Mgr|Dr|Pr|Ste?|Cie|Inc|Ltd|Jr|Vol|No|[Cc]f|pp?|av|apr|env|éd|[Ff]ig|[Cc]hap"
    "|[Ii]bid|op|cit|[Tt]él|bd|hab|vs|janv|févr|juil|oct|nov|déc|c-à-d|c\\.-à-d)\\."
    # Anywhere else, the stop of "etc." also ends the sentence.
    r"|etc\.(?=[ \u00a0\u202f]?[,;:)]|\.(?!\.))"
    r"|(?:[Aa]rt|vol|al|ex|t|v|n)\.(?=[ \u00a0\u202f]?(?:\d|[IVXL]+\b|[LRD]\.))"
)
_INITIALS = (
    # A lone capital before a full stop is an initial only if a name follows.
    rf"[A-ZÉ]\.(?:{_HYPHEN}?[A-ZÉ]\.)+|M\.|(?:[A-ZÉ]|Ch|Ph|Th)\.(?=[ \u00a0\u202f]?"
    r"(?!(?:Les?|La|Ils?|Elles?|Ce|Ces|Cette|En|On|Une?|Mais|Dans|Je|Nous)\b|[LCD]['’])[A-ZÉ\d])"
)
_UNIT = rf"(?:[hH]|min|[kcm]?m|[km]?g|[cm]l)(?!{_LETTER})"
_NUMBER = (
    r"\d{1,3}(?:[ \u00a0\u202f\u2009]\d{3}(?!\d))+(?:,\d+)?"
    rf"|(?:(?<=[ (])[-+−])?\d+(?:(?:[.,/:]|{_HYPHEN})\d+)*(?:(?={_UNIT})|(?![\w~]|{_HYPHEN}\w))"
    rf"|(?<=\d){_UNIT}|\d+(?:[.,/:]\d+)+"
)
_ADDRESS = (
    r"(?:https?://|ftp://|www\.)[^\s<>\"«»]*[^\s<>\"«».,;:!?…)\]'’]"
    r"|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|[\w-]{2,64}\.(?:com|fr|org|net|eu)\b|[@#][^\W\d]\w+"
)
_WORD = (
    rf"{_PART}+(?:(?:(?!(?i:{_CLITIC})){_HYPHEN}|{_APOSTROPHE}(?={_LETTER})){_PART}+)*"
    r"(?:~|\((?:e|s|es|E|S)\))?"
)

_KINDS = [
    # Most tokens are plain words, so they are settled first.
    rf"{_LETTER}++(?=[\s,])",
    ",",
    rf"(?i:(?:{_WHOLE}){_END}|{_ELIDED}|(?<={_PART}){_CLITIC})",
    rf"(?<={_LETTER} ){_CLITIC}",
    _ADDRESS,
    _ABBREVIATION,
    _INITIALS,
    rf"[nN]°|°[CF]{_END}|km/h|\+/-",
    _NUMBER,
    _WORD,
    r"\.{2,}|-{2,}|\*{2,}|[!?]{2,}",
    # One sign, with whatever makes it an emoji.
    r".(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d\S){0,16}",
]
TOKEN = re.compile(r"(?=[^\s\ufeff\u200b])(" + "|".join(_KINDS) + ")")


@dataclass
class Tokens:
    forms: list[str]
    starts: Indices
    ends: Indices
    gaps: list[int]  # what comes before each token: SPACE, GLUED, LINE or PARAGRAPH


def tokenize(text: str) -> Tokens:
    pieces = TOKEN.split(text)
    bounds = np.fromiter(map(len, pieces), np.int32, len(pieces)).cumsum()
    return Tokens(pieces[1::2], bounds[:-1:2], bounds[1::2], _gap_kinds(pieces[:-1:2]))


def tokens_at(text: str, starts: Indices, ends: Indices) -> Tokens:
    """The tokens that someone else has cut."""
    firsts, lasts = starts.tolist(), ends.tolist()
    forms = [text[start:end] for start, end in zip(firsts, lasts, strict=True)]
    spaces = [text[end:start] for end, start in zip([0, *lasts], firsts, strict=False)]
    return Tokens(forms, starts, ends, _gap_kinds(spaces))


def _gap_kinds(spaces: list[str]) -> list[int]:
    kinds = {space: _gap_kind(space) for space in set(spaces)}
    return list(map(kinds.__getitem__, spaces))


def _gap_kind(space: str) -> int:
    if not space:
        return GLUED
    breaks = len(f"{space}.".splitlines()) - 1
    return PARAGRAPH if breaks > 1 or "\u2029" in space else LINE if breaks else SPACE
