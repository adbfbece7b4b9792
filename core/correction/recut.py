"""Ways to cut a few tokens again, described apart from any place so that they can be repeated throughout."""

import re
from dataclasses import dataclass

from postille.core.corpus.contractions import CONTRACTIONS
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.errors import InputError
from postille.core.i18n import _

_LIKELY_CUT = re.compile(r"(?<=\w['’])(?=\w)|(?<=\w)(?<!-t)(?=-\w)|(?<=\w)(?=\W+$)|(?<=^\W)(?=\w)|\s+")


@dataclass(frozen=True)
class Piece:
    """A word to be. Its characters count from the start of the first token that is cut again."""

    start: int
    end: int
    restored: str = ""  # its form, if it lies inside a contraction
    tag: str = ""  # a UPOS that suits it better than the tag it would inherit
    lemma: str = ""


@dataclass(frozen=True)
class Recut:
    """`count` words give way to `pieces`, of which number `heir` takes over from word number `source`."""

    count: int
    pieces: tuple[Piece, ...]
    source: int = 0
    heir: int = 0

    @property
    def makes_contraction(self) -> bool:
        return bool(self.pieces[0].restored)


def surface(corpus: Corpus, words: Words, word: int) -> str:
    return corpus.content[words["start"][word] : words["end"][word]]


def likely_split(corpus: Corpus, words: Words, word: int) -> str:
    """The token as the user would probably type it to split it: `Viens -tu`, `l' abîme`, `de+le`."""
    written = surface(corpus, words, word)
    if len(words.token_of(word)) == 1 and written.lower() in CONTRACTIONS:
        return "+".join(CONTRACTIONS[written.lower()])
    return _LIKELY_CUT.sub(" ", written)


def split_token(corpus: Corpus, words: Words, word: int, typed: str) -> Recut:
    """Cut a token where the user typed spaces, or into the words of a contraction typed as `de+le`."""
    written, count, typed_pieces = surface(corpus, words, word), len(words.token_of(word)), typed.split()
    if "".join(typed_pieces) == "".join(written.split()):
        if len(typed_pieces) < 2:
            raise InputError(_("Type a space where the token must be cut."))
        places = (found.start() for found in re.finditer(r"\S", written))
        spans = [[next(places) for _character in piece] for piece in typed_pieces]
        pieces = tuple(
            Piece(span[0], span[-1] + 1, tag=_tag_of(piece))
            for span, piece in zip(spans, typed_pieces, strict=True)
        )
        return Recut(count, pieces, heir=_weightiest(typed_pieces))
    forms = [form.strip() for form in typed.split("+")]
    if not 2 <= len(forms) <= 9 or not all(forms):
        raise InputError(
            _("Only add spaces to “{token}”, or type its words as in de+le.").format(token=written)
        )
    if tuple(forms) != CONTRACTIONS.get(written.lower()):
        return Recut(count, tuple(Piece(0, len(written), form) for form in forms))
    tag, lemma = ("DET", "le") if forms[1] in ("le", "les") else ("PRON", "lequel")
    preposition = Piece(0, len(written), forms[0], "ADP", forms[0])
    return Recut(count, (preposition, Piece(0, len(written), forms[1], tag, lemma)))


def toggle_contraction(corpus: Corpus, words: Words, word: int) -> Recut:
    """Split `du` into `de` + `le`, or make one word again of a contraction that is split."""
    written, count = surface(corpus, words, word), len(words.token_of(word))
    if count > 1:
        return Recut(count, (Piece(0, len(written)),))
    if written.lower() not in CONTRACTIONS:
        message = _("“{token}” is not a known contraction. Split the token, and type its words as in de+le.")
        raise InputError(message.format(token=written))
    return split_token(corpus, words, word, likely_split(corpus, words, word))


def merge_with_next(corpus: Corpus, words: Words, word: int) -> Recut:
    token = words.token_of(word)
    if token.stop == len(words) or words["opens"][token.stop]:
        raise InputError(
            _("This token ends its sentence. To merge it, first join the next sentence to this one.")
        )
    stop = words.token_of(token.stop).stop
    start, end = int(words["start"][word]), int(words["end"][token.stop])
    if any(start < low < end for low, _high in corpus.excluded):
        raise InputError(_("An excluded passage lies between these tokens."))
    source = _weightiest(words.strings("form", slice(token.start, stop)))
    return Recut(stop - token.start, (Piece(0, end - start),), source)


def letters(form: str) -> str:
    return "".join(filter(str.isalnum, form))


def _weightiest(forms: list[str]) -> int:
    return max(range(len(forms)), key=lambda rank: len(letters(forms[rank])))


def _tag_of(form: str) -> str:
    return "PUNCT" if re.fullmatch(r"[-.,;:!?…«»“”\"'’()\[\]–—/]+", form) else ""
