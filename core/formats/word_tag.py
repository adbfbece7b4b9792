"""`word/TAG`, `word_TAG` and `word TAG word TAG`: a sentence a line, or a token a line."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from postille.core.corpus.layer import Document
from postille.core.formats.collecting import Collector, per_string, respelled, without, without_blanks
from postille.core.formats.layers import layers_of
from postille.core.formats.passages import Spelling, passages
from postille.core.formats.sentences import after_blanks_or_punctuation, with_sentences
from postille.core.formats.source import Export, Source
from postille.core.formats.spacing import SPACE_TAGS, running_text, with_french_gaps
from postille.core.i18n import _
from postille.core.tagsets.catalogue import all_tagsets, known_share

_SEPARATORS = "/_"
_TOKEN = re.compile(r"[^ \t\n]+")
_PAIR = re.compile(r"[^ \t\n]+(?: [^ \t\n]+)?")
_SAMPLE_TOKENS = 2000
_SAMPLE_LINES = 50
_NO_TAG = "_"


def recognises(head: str) -> bool:
    """Nearly every token has the separator, followed by what looks like a tag."""
    separator, with_lemma = _shape(head)
    tokens = _items(head, separator)[:_SAMPLE_TOKENS]
    tags = Counter(_split(token, separator, with_lemma)[1] for token in tokens)
    if not tokens or tags.pop("", 0) > 0.25 * len(tokens):
        return False
    capitals = sum(count for tag, count in tags.items() if not tag[0].islower() and not tag[0].isdigit())
    known = max(known_share(tagset, tags) for tagset in all_tagsets())
    return known >= 0.6 or capitals >= 0.8 * tags.total() or 20 < 4 * len(tags) < tags.total()


def read(source: Source) -> Document:
    separator, with_lemma = _shape(source.head)
    collector = Collector(source.path)
    for first_line, block in source.blocks():
        lines = [_items(line, separator) for line in block.split("\n")]
        numbers = np.repeat(np.arange(len(lines)) + first_line, list(map(len, lines)))
        collector.add_block(
            len(numbers), {"item": [item for line in lines for item in line], "start": numbers}
        )
    words = collector.words()
    spaces = per_string(words, "item", lambda item: item.lstrip().removeprefix(separator) in SPACE_TAGS, bool)
    words = words.take(~spaces)
    if not len(words):
        raise source.error(_("This file holds no words."))
    splits = {item: _split(item, separator, with_lemma) for item in words.vocabulary("item").strings}
    words = respelled(words, "item", lambda item: splits[item][0], into="form")
    words = respelled(
        words, "item", lambda item: "" if splits[item][1] == _NO_TAG else splits[item][1], "tag"
    )
    words = respelled(words, "item", lambda item: splits[item][2], into="lemma")
    line_steps = np.diff(words["start"], prepend=0)
    token_a_line = np.count_nonzero(line_steps) > 0.9 * len(words)
    opens = after_blanks_or_punctuation(words, line_steps > 1) if token_a_line else line_steps > 0
    words = with_french_gaps(with_sentences(without_blanks(without(words, "item", "start")), opens))
    corpus, words = running_text(source.path, words)
    return Document(corpus, layers_of(source, words))


def _shape(head: str) -> tuple[str, bool]:
    """The separator, and whether a lemma follows the tag, as with MElt's -L."""
    tokens = _TOKEN.findall(head)[:_SAMPLE_TOKENS]
    if _alternates(head):
        return " ", False
    separator = max(_SEPARATORS, key=lambda sign: sum(sign in token[1:-1] for token in tokens))
    doubled = sum(token.count(separator) > 1 for token in tokens)
    return separator, len(tokens) > 2 and doubled > 0.9 * len(tokens)


def _alternates(head: str) -> bool:
    """Whether every other token is a tag, several times a line. One pair a line is a table."""
    lines = [line.split(" ") for line in map(str.strip, head.split("\n")[:_SAMPLE_LINES]) if line]
    words, tags = (Counter(token for line in lines for token in line[first::2]) for first in (0, 1))
    return (
        tags.total() > 1.5 * len(lines)
        and sum(len(line) % 2 for line in lines) <= len(lines) // 10
        and any(known_share(tagset, tags) > 0.8 > 2 * known_share(tagset, words) for tagset in all_tagsets())
    )


def _items(text: str, separator: str) -> list[str]:
    return _PAIR.findall(re.sub(" +", " ", text)) if separator == " " else _TOKEN.findall(text)


def _split(item: str, separator: str, with_lemma: bool = False) -> tuple[str, str, str]:
    """Word, tag and lemma. The separator may itself be the word or the tag: `//PONCT`, `///`."""
    cut = item.rfind(separator, 1, len(item) - 1)
    if cut < 0:
        return item, "", ""
    word, tag = item[:cut], item[cut + 1 :]
    if with_lemma and (inner := _split(word, separator))[1]:
        return inner[0], inner[1], tag
    return word, tag, ""


def write(export: Export) -> Iterator[str]:
    forms = Spelling(export.layer.words, lambda form: re.sub(r"\s", "_", form) + "/")
    tags = Spelling(export.layer.words, lambda tag: re.sub(r"\s|/(?=.)", "_", tag) or _NO_TAG)
    for passage in passages(export):
        ends = np.full(len(passage), " ", object)
        ends[passage.lasts] = "\n"
        yield "".join((forms("form", passage.rows) + tags("tag", passage.rows) + ends).tolist())
