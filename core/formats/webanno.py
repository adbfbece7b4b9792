"""WebAnno TSV 3, the format of INCEpTION."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from postille.core.corpus.layer import Document
from postille.core.formats.collecting import Collector, per_string, respelled, with_codes, without
from postille.core.formats.layers import layers_of
from postille.core.formats.passages import Spelling, one_line, passages, upos_of
from postille.core.formats.source import Export, Source
from postille.core.formats.spacing import PARAGRAPH, running_text
from postille.core.i18n import _
from postille.core.tagsets.tagset import UPOS

_POS = "de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS"
_LEMMA = "de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Lemma"
_WANTED = {("POS", "PosValue"): "tag", ("POS", "coarseValue"): "upos", ("Lemma", "value"): "lemma"}
_LAYER = re.compile(r"^#T_(?:SP|CH|RL)=(.*)", re.MULTILINE)
_ROW = re.compile(r"[0-9]+-[0-9]+(\.[0-9]+)?\t([0-9]{1,12})-([0-9]{1,12})\t")
_FIRST_VALUE = re.compile(r"(?:[^\\|\[]|\\.)*")
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}
_SPECIAL = re.compile(r"[\\\[\]|_;*]|->")


def read(source: Source) -> Document:
    columns, collector = _columns(source.head), Collector(source.path)
    width = max(columns.values(), default=2) + 1
    text_lines: list[str] = []
    text, position, last_end = "", 0, 0
    last: dict[str, Any] = {}
    for first_line, block in source.blocks():
        for number, line in enumerate(block.split("\n"), first_line):
            if line.startswith("#Text="):
                text_lines.append(_unescaped(line.removeprefix("#Text=")))
            if line.startswith("#") or not line.strip():
                continue
            row, cells = _ROW.match(line), line.split("\t")
            if row and row[1]:
                continue
            if not row or len(cells) < width or not cells[2]:
                raise source.error(_("This is not a row of WebAnno TSV. Export the file again."), number)
            form, distance = _unescaped(cells[2]).strip(), int(row[2]) - last_end
            if not form:
                continue  # WebAnno takes a no-break space for a token
            opens = bool(text_lines) or cells[0].endswith("-1")
            if text_lines:
                text, position, text_lines = "\n".join(text_lines), 0, []
            # Offsets count UTF-16 units before accents were composed, so the text is the safer guide.
            found = text.find(form, position, position + len(form) + max(distance, 0) + 1)
            gap = text[position:found] if found >= 0 else " " * (distance > 0)
            last["gap"] = (PARAGRAPH if distance > 1 else "\n") if opens else " " if gap.strip() else gap
            position, last_end = (found if found >= 0 else position + len(gap)) + len(form), int(row[3])
            last = {column: cells[rank] for column, rank in columns.items()} | {"form": form, "opens": opens}
            collector.add(last)
    words = collector.words()
    if not len(words):
        raise source.error(_("This file holds no words."))
    for column in columns:
        words = respelled(words, column, _value)
    corpus, words = running_text(source.path, words)
    if not words["tag"].any():
        words = with_codes(without(words, "upos"), "tag", words["upos"], words.vocabulary("upos"))
    if words["tag"].any() and words.strings("tag", slice(1000)) == words.strings("upos", slice(1000)):
        words = without(words, "upos")
    return Document(corpus, layers_of(source, words) if words["tag"].any() else [])


def _columns(head: str) -> dict[str, int]:
    """A layer takes a column for each entry after its name, and one if it has none."""
    columns, rank = {}, 3
    for declaration in _LAYER.findall(head):
        layer, *features = declaration.strip().split("|")
        for feature in features or [""]:
            if column := _WANTED.get((layer.rpartition(".")[2], feature)):
                columns[column] = rank
            rank += 1
    return columns


def _value(cell: str) -> str:
    """The first of any stacked values, without the number of its span."""
    first = _FIRST_VALUE.match(cell.strip())
    return "" if first is None or first[0] in ("_", "*") else _unescaped(first[0])


def _unescaped(written: str) -> str:
    return re.sub(r"\\(.)", lambda m: _CONTROLS.get(m[1], m[1]), written) if "\\" in written else written


def write(export: Export) -> Iterator[str]:
    words = export.layer.words
    with_lemmas = words["lemma"].any()
    yield f"#FORMAT=WebAnno TSV 3.3\n#T_SP={_POS}|PosValue|coarseValue\n"
    yield f"#T_SP={_LEMMA}|value\n" * int(with_lemmas) + "\n"
    plain, values = Spelling(words, one_line), Spelling(words, _escaped_value)
    forms = Spelling(words, lambda form: _escaped_text(one_line(form)))
    sizes = per_string(words, "form", _units, int)
    offset = 0
    for passage in passages(export):
        rows = passage.rows
        gaps = passage.word_gaps(lambda gap: gap if gap == one_line(gap) else "\n" if "\n" in gap else " ")
        gaps[passage.lasts] = ""
        steps = sizes[rows] + np.fromiter(map(len, gaps), int)
        before = np.zeros(len(passage), int)
        before[passage.firsts] = 1 + passage.opens_paragraph
        before[0] *= rows.start > 0
        starts = offset + np.cumsum(steps + before) - steps
        offset = starts[-1] + steps[-1]
        tags = values("tag", rows)
        coarse = tags if export.layer.info.tagset == UPOS else upos_of(passage, unmapped="*")
        coarse = np.where(passage["tag"] == 0, "_", coarse)
        rest = forms("form", rows) + "\t" + tags + "\t" + coarse + "\t"
        rest += (values("lemma", rows) + "\t\n") if with_lemmas else "\n"
        numbers = (passage.first_sentence + passage.sentences, passage.numbers, starts, starts + sizes[rows])
        cells = zip(*(column.tolist() for column in (*numbers, rest)), strict=True)
        lines = np.array([f"{s}-{n}\t{start}-{end}\t{more}" for s, n, start, end, more in cells], object)
        for first, text in zip(passage.firsts, passage.by_sentence(plain("form", rows) + gaps), strict=True):
            lines[first] = "\n#Text=" + _escaped_text(text).replace("\n", "\n#Text=") + "\n" + lines[first]
        yield "".join(lines.tolist())


def _units(form: str) -> int:
    return len(form.encode("utf-16-le")) // 2


def _escaped_text(text: str) -> str:
    return text.replace("\\", "\\\\")


def _escaped_value(value: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", one_line(value)) or "_"
