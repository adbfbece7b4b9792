"""Writing CoNLL-U. A layer that was read from it keeps its comments, columns and MISC as they were."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from postille.core.corpus.columns import Status
from postille.core.formats.collecting import per_string
from postille.core.formats.conllu import fields
from postille.core.formats.layers import Review, review_of
from postille.core.formats.passages import (
    Passage,
    Spelling,
    Strings,
    one_line,
    passages,
    per_combination,
    upos_of,
)
from postille.core.formats.source import Export
from postille.core.formats.spacing import PARAGRAPH, escaped
from postille.core.tagsets.tagset import UPOS

_SENTENCE_ID = re.compile(r"^# sent_id = (\S+)", re.MULTILINE)
_OUR_COMMENTS = re.compile(f"{fields.REVIEW_COMMENT.pattern}|{fields.SAW_COMMENT.pattern}", re.M | re.I)
_NODE_NUMBER = re.compile(r"^[0-9]+(?=\.)", re.MULTILINE)
_AS_IT_IS, _GLUED, _SPACED, _FIRST_WIDE_GAP = range(4)


def write(export: Export) -> Iterator[str]:
    writer = _Writer(export)
    yield writer.layout["header"]
    yield from map(writer.lines, passages(export))


class _Writer:
    def __init__(self, export: Export) -> None:
        self.corpus, self.info, self.words = export.corpus, export.layer.info, export.layer.words
        self.tagger = (export.prediction or export.layer).info
        self.imported = "conllu" in self.info.details
        self.layout: dict[str, Any] = self.info.details.get("conllu") or {
            "fields": fields.STANDARD,
            "header": "",
            "tag_field": "UPOS" if self.info.tagset == UPOS else "XPOS",
            "commented": True,
            "spaced": True,
        }
        self.review = review_of(export.layer)
        self.names = list(self.layout["fields"])
        needed = [self.layout["tag_field"], *["MISC"] * (self.review in (Review.PARTIAL, Review.COMPLETE))]
        if missing := [name for name in needed if name not in self.names]:
            self.names += missing
            self.layout = self.layout | {"header": f"# global.columns = {' '.join(self.names)}\n"}
        self.spelling = Spelling(self.words, lambda value: one_line(value) or "_")
        self.named = ""  # the comments of the last sentence that had some

    def lines(self, passage: Passage) -> str:
        numerals = np.array(list(map(str, range(passage.numbers.max() + 1))), object)
        spacing, gaps = self._spacing(passage)
        cells = {name: self._field(passage, name) for name in self.names if name not in ("ID", "MISC")}
        cells["ID"] = numerals[passage.numbers]
        heads, sizes = passage.heads[passage.sizes > 1], passage.sizes[passage.sizes > 1]
        rows = passage.rows.start + heads
        ranges = {name: self.spelling(f"token_{fields.column_of(name)}", rows) for name in self.names}
        ranges["ID"] = cells["ID"][heads] + "-" + cells["ID"][heads + sizes - 1]
        ranges["FORM"] = self.spelling("token", rows)
        if len(heads):
            miscs = self.words.vocabulary("token_misc")
            ranges["MISC"] = per_combination(
                lambda misc, space: _respaced(miscs[misc], space, gaps) or "_",
                passage["token_misc"][heads],
                spacing[heads],
            )
        spacing[heads] = _AS_IT_IS
        cells["MISC"] = self._misc(passage, spacing, gaps)

        lines = self._joined(cells)
        lines[heads] = self._joined(ranges) + "\n" + lines[heads]
        for word in np.flatnonzero(passage["empty_nodes"]).tolist():
            nodes = self.words.string("empty_nodes", passage.rows.start + word)
            lines[word] += "\n" + _NODE_NUMBER.sub(cells["ID"][word], nodes)[:-1]
        leading = np.array(
            self.words.strings("empty_nodes_before", passage.rows.start + passage.firsts), object
        )
        lines[passage.firsts] = np.array(self._comments(passage), object) + leading + lines[passage.firsts]
        lines[passage.lasts] += "\n"
        return "\n".join(lines.tolist()) + "\n"

    def _joined(self, cells: dict[str, Strings]) -> Strings:
        rows = zip(*(cells[name].tolist() for name in self.names), strict=True)
        return np.fromiter(map("\t".join, rows), object, len(cells["ID"]))

    def _field(self, passage: Passage, name: str) -> Strings:
        if name == self.layout["tag_field"]:
            return self.spelling("tag", passage.rows)
        if name == "UPOS" and (not self.imported or "upos" in self.words):
            return upos_of(passage, unmapped="_")
        return self.spelling(fields.column_of(name), passage.rows)

    def _spacing(self, passage: Passage) -> tuple[np.ndarray[Any, Any], list[str]]:
        """What MISC must say of the gap after each token, and the gaps that the higher codes stand for."""
        gaps = passage.gaps.vocabulary("gap").strings
        spacing = np.where(passage.gaps["gap"] == 0, _GLUED, _SPACED)
        lasts = passage.lasts - passage["part"][passage.lasts]
        if self.imported:
            spacing[lasts] = _AS_IT_IS
        else:
            wide = per_string(passage.gaps, "gap", lambda gap: gap not in ("", " "), bool)
            wide[lasts] &= ~passage.gaps.where("gap", PARAGRAPH)[lasts]
            spacing[wide] = _FIRST_WIDE_GAP + passage.gaps["gap"][wide]
        return spacing * (passage["part"] == 0) * self.layout["spaced"], gaps

    def _misc(self, passage: Passage, spacing: np.ndarray[Any, Any], gaps: list[str]) -> Strings:
        miscs, tags, suggestions, notes = map(self.words.vocabulary, ("misc", "tag", "suggested", "note"))
        status, route, suggested = passage["status"], passage["route"], passage["suggested"]
        suggested = np.where(tags.adopt(suggested, suggestions) == passage["tag"], 0, suggested)
        if self.review is Review.COMPLETE:
            status = np.where(status == Status.CONFIRMED, 0, status)
        marks = [status, route, suggested, passage["note"]]
        if self.review is None:
            marks = [np.zeros_like(column) for column in marks]

        def written(misc: int, space: int, status: int, route: int, suggested: int, note: int) -> str:
            rest = _respaced(miscs[misc], space, gaps)
            if status or route or suggested or note:
                return fields.Marks(rest, status, route, suggestions[suggested], notes[note]).written()
            return rest or "_"

        return per_combination(written, passage["misc"], spacing, *marks)

    def _comments(self, passage: Passage) -> list[str]:
        texts = passage.sentence_texts(self.spelling, lambda gap: gap if gap == one_line(gap) else " ")
        comments = self.words.strings("comments", passage.rows.start + passage.firsts)
        for rank, (lines, text) in enumerate(zip(comments, texts, strict=True)):
            if lines:
                self.named = lines
            elif self.layout["commented"]:
                lines = self._new_comments(passage, rank)
            if passage.opens_text[rank] and not fields.NEWDOC_COMMENT.search(lines):
                first = passage.first_sentence + rank == 1
                if not (self.imported and first):
                    lines = f"# newdoc id = {one_line(self.corpus.texts[passage.texts[rank]].name)}\n{lines}"
            if passage.first_sentence + rank == 1:
                lines = self._with_marks(lines)
            elif "eview" in lines:
                lines = _OUR_COMMENTS.sub("", lines)
            comments[rank] = lines.replace("\0", text)
        return comments

    def _new_comments(self, passage: Passage, rank: int) -> str:
        number = str(passage.first_sentence + rank)
        if self.imported:
            # A sentence split from another takes after its id, and so clashes with none.
            earlier = _SENTENCE_ID.search(self.named)
            return f"# sent_id = {earlier[1]}-{number}\n{fields.TEXT_COMMENT}\n" if earlier else ""
        paragraph = "# newpar\n" if passage.opens_paragraph[rank] else ""
        return f"{paragraph}# sent_id = {number}\n{fields.TEXT_COMMENT}\n"

    def _with_marks(self, lines: str) -> str:
        reviewed = self.review in (Review.PARTIAL, Review.COMPLETE)
        marks = f"# review = {self.review}\n" if self.review else ""
        if reviewed and self.info.saw:
            marks += f"# review_of = {one_line(self.info.saw)}\n"
        if self.review and self.tagger.pipeline and not fields.TAGGER_COMMENT.search(lines):
            name = re.sub(r"[^\w-]", "_", Path(self.tagger.pipeline).name)
            marks += f"# tagger = {name} {one_line(self.tagger.version)}".rstrip() + "\n"
        if not self.imported and self.layout["tag_field"] == "XPOS":
            marks += f"# xpos_tagset = {one_line(self.info.tagset)}\n"
        old = _OUR_COMMENTS.search(lines)
        place = old.start() if old else 0
        return lines[:place] + marks + _OUR_COMMENTS.sub("", lines[place:])


def _respaced(misc: str, spacing: int, gaps: list[str]) -> str:
    entries = one_line(misc).split("|") if misc else []
    if spacing == _AS_IT_IS or (spacing == _GLUED and fields.NO_SPACE in entries):
        return "|".join(entries)
    stale = (fields.NO_SPACE,) if spacing == _SPACED else (fields.NO_SPACE, fields.SPACES)
    entries = [entry for entry in entries if not entry.startswith(stale)]
    if spacing == _GLUED:
        entries.append(fields.NO_SPACE)
    elif spacing != _SPACED:
        entries.append(fields.SPACES + escaped(gaps[spacing - _FIRST_WIDE_GAP]))
    return "|".join(entries)
