"""The rows of a text file: which separator it uses, and when a quotation mark is only a word."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

from postille.core.tagsets.catalogue import all_tagsets

SPACE = " "
# Commas and bars also occur inside cells, so a tab or a semicolon wins a close contest.
_HEAD_STARTS = {"\t": 0.3, ";": 0.15, ",": 0.01, "|": 0.0}
_DECLARED = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
# TreeTagger's markup or our own header; and the signs that a spreadsheet has saved the file since.
_NEVER_QUOTED = re.compile(r"<\w|.*\tspace_after\n")
_REQUOTED = re.compile(r'^[0-9]+\t(","|"{4})\t', re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"^[|: ]*---[-: ]*\|[-|: ]*$", re.MULTILINE)
_SAMPLE_LINES = 300
_MOST_LINES_IN_A_CELL = 200
_MOST_BLOCKS_JOINED = 16
_reader = partial(csv.reader, strict=True, skipinitialspace=True)


def separator_of(head: str) -> str:
    if declared := _DECLARED.match(head):
        return declared[1]
    lines = [line for line in head.split("\n") if line.strip() and not is_aside(line)][:_SAMPLE_LINES]

    def fitness(separator: str) -> float:
        widths = [len(row) for row in rows_in(lines, separator) if any(row)]
        split = Counter(width for width in widths if width > 1)
        if 2 * split.total() < len(widths) or not split:
            return 0
        return (split.total() + max(split.values()) / 4) / len(widths) + _HEAD_STARTS[separator]

    best = max(_HEAD_STARTS, key=fitness)
    return best if fitness(best) else SPACE


def is_aside(line: str) -> bool:
    """Whether a line without separators is markup or a comment, rather than a word."""
    line = line.strip()
    return (
        "\t" not in line
        and len(line) > 2
        and (line.startswith(("# ", "```")) or (line[0], line[-1]) == ("<", ">"))
    )


def delimited_rows(head: str, blocks: Iterator[str], separator: str) -> Iterator[tuple[int, list[list[str]]]]:
    """Each block of whole lines as rows, with the number of its first row."""
    first, top = 1, head.split("\n")[:_SAMPLE_LINES]
    tag_rank, width = _usual_shape([line.split(None if separator == SPACE else separator) for line in top])
    verbatim = separator == "\t" and _NEVER_QUOTED.match(head) and not _REQUOTED.search(head)
    for block in blocks:
        for _extension in range(_MOST_BLOCKS_JOINED):
            if separator != "\t" and block.count('"') % 2:
                block += next(blocks, "")
        if separator == "|":
            block = _MARKDOWN_RULE.sub("", block)
        lines = block.removesuffix("\n").split("\n")
        if first == 1 and _DECLARED.match(block):
            lines[0] = ""
        if verbatim:
            rows = [line.split("\t") for line in lines]
        else:
            rows = _spaced_rows(lines, tag_rank) if separator == SPACE else rows_in(lines, separator)
        if tag_rank and separator in ",;|" and max(map(len, rows)) > width:
            known = _known_tags()
            rows = [_rejoined(row, separator, tag_rank, known) if len(row) > width else row for row in rows]
        yield first, rows
        first += len(rows)


def rows_in(lines: list[str], separator: str) -> list[list[str]]:
    if separator != "\t":
        try:
            rows = list(_reader(lines, delimiter=separator))
            if len(rows) == len(lines):
                return rows
        except csv.Error:
            pass
    rows, rank = [], 0
    while rank < len(lines):
        row, taken = _quoted_row(lines, rank, separator) if '"' in lines[rank] else ([], 0)
        rows.append(row if taken else lines[rank].split(separator))
        rank += taken or 1
    return rows


def _quoted_row(lines: list[str], rank: int, separator: str) -> tuple[list[str], int]:
    """The row that starts on a line and how many lines it takes; none if its quotes are words."""
    following = (lines[later] + "\n" for later in range(rank, len(lines)))
    reader = _reader(islice(following, _MOST_LINES_IN_A_CELL), delimiter=separator)
    if separator == "\t" and '"' in lines[rank].split("\t"):
        return [], 0
    try:
        row = next(reader)
    except csv.Error:
        return [], 0
    swallowed = (
        ("\t" in cell) if separator == "\t" else (cell[:1] == separator and "\n" in cell) for cell in row
    )
    return ([], 0) if any(swallowed) else (row, reader.line_num)


def _known_tags() -> set[str]:
    return {name for tagset in all_tagsets() for name in tagset.names}


def _usual_shape(rows: list[list[str]]) -> tuple[int, int]:
    """Where most rows have their first tag, or 0 if they have none; and how many cells they have."""
    known = _known_tags()
    shapes = Counter((_tag_rank(row, known), len(row)) for row in rows if any(row))
    ranks = Counter(rank for rank, _width in shapes.elements())
    return max(shapes, key=lambda shape: (ranks[shape[0]], shapes[shape], -shape[1]), default=(0, 0))


def _tag_rank(row: list[str], known: set[str]) -> int:
    return next((rank for rank in range(1, len(row)) if row[rank] in known), 0)


def _rejoined(row: list[str], separator: str, tag_rank: int, known: set[str]) -> list[str]:
    """A script that quotes nothing cuts the words `,` and `1,5` in two, which pushes their tags right."""
    surplus = _tag_rank(row, known) - tag_rank
    row, rank = row.copy(), tag_rank + surplus - 1
    while surplus > 0 and rank > 0:
        left, right = row[rank - 1], row[rank]
        if not left + right or (left.isdigit() and right.isdigit()):
            row[rank - 1 : rank + 1] = [left + separator + right]
            surplus, rank = surplus - 1, rank - 1
        rank -= 1
    return row


def _spaced_rows(lines: list[str], tag_rank: int) -> list[list[str]]:
    """A tag further right than usual follows a word with spaces in it: `pomme de terre NOM`."""
    known, rows = _known_tags(), []
    for line in lines:
        row = [line] if is_aside(line) else [cell for cell in line.split(SPACE) if cell]
        if tag_rank == 1 and len(row) > 2 and row[1].upper() not in known and row[1] not in known:
            rank = next((rank for rank in range(2, len(row)) if row[rank] in known), 1)
            row = [SPACE.join(row[:rank]), *row[rank:]]
        rows.append(row)
    return rows
