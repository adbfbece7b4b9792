"""Between a list of tokens and a running text: the gaps that follow the tokens.

Readers put each gap in a passing column, `gap`, on the first word of its token.
"""

import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from postille.core.corpus.text import TEXT_SEPARATOR, Corpus, Text
from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices, Mask, Words
from postille.core.formats.collecting import per_string, with_codes, without
from postille.core.formats.limits import check_characters

PARAGRAPH = "\n\n"
SPACE_TAGS = ("SPACE", "_SP")  # spaCy makes tokens of white space, which we never do
_WORDS_PER_BLOCK = 1 << 16
_HOLDS_THE_NEXT = re.compile(r".*\w['’]|[(\[]")
_HOLDS_THE_LAST = re.compile(
    r"[,.…)\]]|\.\.\.|-(t-)?(je|tu|ils?|elles?|on|[nv]ous|[mt]oi|l[aàe]|les|lui|leur|y|en|c[ei])"
)
_ESCAPES = {" ": r"\s", "\t": r"\t", "\n": r"\n"}


def escaped(gap: str) -> str:
    """A gap as UDPipe writes it after `SpacesAfter=`."""
    return "".join(_ESCAPES.get(character) or f"\\u{ord(character):04X}" for character in gap)


def unescaped(written: str) -> str:
    gap = re.sub(r"\\u([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), written.replace(r"\r", ""))
    for character, escape in _ESCAPES.items():
        gap = gap.replace(escape, character)
    return gap if gap.isspace() else " "


def tokens_before(words: Words, flagged: Mask) -> Mask:
    """The first word of each token that is followed by a flagged one."""
    last = np.flatnonzero(flagged[1:])
    before = np.zeros(len(words), bool)
    before[last - words["part"][last]] = True
    return before


def with_french_gaps(words: Words) -> Words:
    """For files that do not record spaces: a line a sentence, `l'abîme,` rather than `l' abîme ,`."""
    holds_last = per_string(words, "form", _HOLDS_THE_LAST.fullmatch, bool) & (words["part"] == 0)
    glued = per_string(words, "form", _HOLDS_THE_NEXT.fullmatch, bool) | tokens_before(words, holds_last)
    codes = np.where(tokens_before(words, words["opens"]), 2, ~glued)
    return with_codes(words, "gap", codes, Vocabulary(["", " ", "\n"]))


def with_gap(words: Words, rows: Mask, gap: str) -> Words:
    changed = words.copy()
    changed.assign(rows, Words.of(gap=[gap]))
    return changed


def running_text(path: Path, words: Words, text_names: Mapping[int, str] = {}) -> tuple[Corpus, Words]:
    """The corpus that these tokens and their gaps spell, and the words with their place in it.

    `text_names` gives the name of each text by its first word; the first is named after the file.
    """
    names = {0: path.stem} | dict(text_names)
    firsts = sorted(first for first in names if first < len(words))
    opens_text = np.zeros(len(words), bool)
    opens_text[firsts] = True
    words = with_gap(words, tokens_before(words, opens_text), TEXT_SEPARATOR)
    start, end = _spans(path, words)
    lasts = [first - 1 for first in [*firsts[1:], len(words)]]
    texts = (Text(names[a], int(start[a]), int(end[b])) for a, b in zip(firsts, lasts, strict=True))
    corpus = Corpus(_spelled(words)[: end[-1]], tuple(texts))
    placed = Words.of(start=start, end=end, opens=words["opens"] | opens_text)
    return corpus, without(words, "gap").with_columns(placed)


def _spans(path: Path, words: Words) -> tuple[Indices, Indices]:
    """Where each word's token starts and ends, once tokens and gaps stand end to end."""
    heads = words["part"] == 0
    forms, tokens, gaps = (per_string(words, column, len, np.int32) for column in ("form", "token", "gap"))
    sizes, gaps = np.where(tokens, tokens, forms)[heads], gaps[heads]
    check_characters(path, int(sizes.sum(dtype=np.int64) + gaps.sum(dtype=np.int64)))
    ends = np.cumsum(sizes + gaps, dtype=np.int32) - gaps
    token_of_word = np.cumsum(heads, dtype=np.int32) - 1
    return (ends - sizes)[token_of_word], ends[token_of_word]


def _spelled(words: Words) -> str:
    forms, tokens, gaps = (np.array(words.vocabulary(c).strings, object) for c in ("form", "token", "gap"))
    blocks = []
    for first in range(0, len(words), _WORDS_PER_BLOCK):
        rows = first + np.flatnonzero(words["part"][first : first + _WORDS_PER_BLOCK] == 0)
        token = words["token"][rows]
        surface = np.where(token == 0, forms[words["form"][rows]], tokens[token])
        blocks.append("".join(np.column_stack([surface, gaps[words["gap"][rows]]]).ravel().tolist()))
    return "".join(blocks)
