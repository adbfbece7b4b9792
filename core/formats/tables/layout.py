"""Which row of a table is its header and what each column holds, by its name or else by its cells."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from postille.core.corpus.words import Mask
from postille.core.formats.limits import MAX_COLUMNS
from postille.core.formats.options import Role
from postille.core.formats.source import Source
from postille.core.formats.tables.delimited import SPACE, is_aside, separator_of
from postille.core.formats.tables.headers import Vague, meaning_of
from postille.core.formats.tables.table import Table, folded, sample_of
from postille.core.formats.tables.verdicts import NO_VERDICT, is_mark, status_in
from postille.core.i18n import _
from postille.core.tagsets.catalogue import all_tagsets, known_share

MISSING = ("NA", "N/A", "_", "-", "<unknown>")
_SAMPLE_ROWS = 400
_NUMBER = re.compile(r"[-+]?[0-9]+([.,-][0-9]+)?( ?%)?")
# Yes and no could answer any question, so they count only under a known name.
_PLAIN_VERDICT = re.compile(r"n?ok|ko|(in)?correct|juste|[✓✔✗✘]", re.IGNORECASE)
_LONGEST_TAG = 40
_SINGLE_ROLES = set(Role) - {Role.PREDICTION, Role.REFERENCE, Role.IGNORE}
_Meaning = Role | Vague | None


@dataclass(frozen=True)
class Layout:
    header: list[str]  # empty if there is none
    body: Table
    roles: tuple[Role, ...]
    doubt: str = ""  # why the roles are no more than a guess
    convincing: bool = False  # whether this is surely a table of words, and not prose with commas

    def columns(self, role: Role) -> list[str]:
        return [str(rank) for rank, given in enumerate(self.roles) if given is role]


class _Cells:
    """A sample of one column."""

    def __init__(self, table: Table, rank: int) -> None:
        self.top = table.take(slice(_SAMPLE_ROWS)).column(rank)
        # Corrections may be a few in a thousand rows, so the filled cells are sought throughout.
        filled = np.flatnonzero(table.cells[str(rank)])[:_SAMPLE_ROWS]
        self.counts = Counter(cell for cell in table.cells.strings(str(rank), filled) if cell not in MISSING)
        self.full = sum(map(bool, self.top)) >= 0.7 * len(self.top)

    def share(self, test: Callable[[str], object]) -> float:
        return sum(count for cell, count in self.counts.items() if test(cell)) / max(self.counts.total(), 1)

    @cached_property
    def known_tags(self) -> bool:
        return not self.marks and max(known_share(tagset, self.counts) for tagset in all_tagsets()) >= 0.6

    @cached_property
    def marks(self) -> bool:
        """X and V are tags, but not in a column that only says right or wrong."""
        return self.share(is_mark) == 1

    @cached_property
    def coded(self) -> bool:
        return self.share(lambda cell: cell[:2].isupper()) > 0.5

    @cached_property
    def crosses(self) -> bool:
        return {cell.upper() for cell in self.counts} == {"X"}

    @cached_property
    def verdicts(self) -> bool:
        return self.share(lambda cell: status_in(cell) != NO_VERDICT) >= 0.9

    @cached_property
    def numbers(self) -> bool:
        return self.share(_NUMBER.fullmatch) >= 0.9

    @cached_property
    def features(self) -> bool:
        return self.share(re.compile(r"\w\S*=").match) >= 0.6

    @cached_property
    def short(self) -> bool:
        return self.share(lambda cell: len(cell) <= _LONGEST_TAG and cell.count(" ") < 3) >= 0.8

    def holds_corrections(self, meaning: _Meaning) -> bool:
        """Remarks that are tags; or, under no known name, ok on some rows and a tag on the others."""
        if meaning not in (None, Role.NOTE) or self.marks:
            return False
        approving = self.share(_PLAIN_VERDICT.fullmatch)
        return bool(approving or meaning) and approving + self.share(_is_tag) > 0.8

    def resembles(self, words: "_Cells") -> bool:
        """As lemmas do their words."""
        pairs = [(a, b) for a, b in zip(self.top, words.top, strict=True) if a and a not in MISSING]
        alike = sum(a == b or (folded(a)[:1] == folded(b)[:1] != "") for a, b in pairs)
        return alike >= 0.5 * len(pairs) > 0

    def may_be_tags(self) -> bool:
        few = len(self.counts) <= 20 + self.counts.total() // 2
        return (
            self.short and few and bool(self.counts) and not (self.numbers or self.features or self.verdicts)
        )

    def shares_tags_with(self, other: "_Cells") -> bool:
        theirs = {cell.casefold() for cell in other.counts}
        return self.share(lambda cell: cell.casefold() in theirs) >= 0.5


def layout_of(table: Table, given: tuple[Role, ...] | None = None) -> Layout:
    rank = table.find_header(_is_header)
    rank = _unknown_header(table) if rank is None else rank
    header = [] if rank is None else table.row(rank)
    body = _below_title(table) if rank is None else table.under(rank)
    if given is not None:
        return Layout(header, body, (given + (Role.IGNORE,) * table.width)[: table.width], convincing=True)
    rows = body.take(slice(100 * _SAMPLE_ROWS))
    rows = rows.take(~asides_in(rows))
    cells = [_Cells(rows, column) for column in range(table.width)]
    named = [meaning_of(name) if name else None for name in header] or [None] * table.width
    if {"pos", "tag"} <= set(names := list(map(folded, header))):
        named[names.index("tag")] = Role.XPOS  # as spaCy names them
    roles, doubt = _settled(_by_content(named, cells, headed=bool(header)), cells)
    unnamed = (column for column, name in zip(cells, header or [""] * len(cells), strict=True) if not name)
    if (
        not doubt
        and Role.REFERENCE not in roles
        and any(column.crosses and not column.full for column in unnamed)
    ):
        doubt = _("A column of X may mark the errors, or correct them to the tag X.")
    if not header and roles == [Role.WORD, Role.PREDICTION, Role.IGNORE] and cells[2].marks:
        doubt = doubt or _(
            "The last column may say which tags are right (verdict), or which are wrong (error)."
        )
    scored = (column for column, name in zip(cells, header, strict=False) if folded(name) == "score")
    if not {Role.REFERENCE, Role.VERDICT, Role.ERROR} & {*roles} and any(column.marks for column in scored):
        doubt = doubt or _(
            "The score column may say which tags are right (verdict), or be a mere confidence."
        )
    has_tags = any(column.known_tags for column in cells)
    worded = Role.WORD in roles and cells[roles.index(Role.WORD)].short
    convincing = worded + has_tags + bool(header) > 1
    return Layout(header, body, tuple(roles), doubt, convincing)


def is_table(source: Source, *, announced: bool) -> bool:
    """Whether a text file is in columns. Prose has commas too: it takes tags, a header, tabs or a name."""
    separator = separator_of(source.head)
    if not announced and any(line.count(separator) >= MAX_COLUMNS for line in source.head.split("\n")):
        return False  # a long paragraph
    table = sample_of(source)
    if table is None or table.width < 2:
        return False
    layout = layout_of(table)
    rows = table.take(~asides_in(table))
    columns = [_Cells(rows, rank) for rank in range(table.width)]
    # In a line or two of prose, "et" and "nom" spell tags and line up by chance.
    several = len(rows) > 1 or table.width == 2
    tagged = any(
        c.known_tags and c.full and (len(c.counts) > 2 or (several and c.coded)) for c in columns[1:]
    )
    headed = bool(layout.header) and len(layout.body) > 1
    delimited = separator != SPACE and (announced or separator == "\t" or headed)
    if layout.convincing and (tagged or delimited):
        return True
    if (rows.filled() > 1).sum() < 0.8 * len(rows):
        return False
    if separator == SPACE:
        coded = any(column.full and column.share(str.isupper) > 0.7 for column in columns[1:3])
        paired = (rows.filled() <= 3).mean() > 0.9 and columns[0].share(str.isupper) < 0.5
        return bool(coded and paired and len(rows) > 4 and not layout.doubt)
    return announced or (separator == "\t" and all(column.short for column in columns[:2]))


def asides_in(table: Table) -> Mask:
    """The rows that are markup or comments."""
    flagged = np.array([is_aside(cell) for cell in table.cells.vocabulary("0").strings])
    return flagged[table.cells["0"]] & (table.filled() == 1)  # type: ignore[no-any-return]


def _is_tag(cell: str) -> bool:
    return any(tagset.find(cell) for tagset in all_tagsets())


def _is_header(row: list[str]) -> bool:
    meanings = {meaning_of(cell) for cell in row} - {None, Role.IGNORE}
    # `mot NOM mot` is a word, and `Résultats;spaCy` a title.
    wordy = bool(meanings & {Role.WORD, Vague.TEXT})
    tagged = meanings & {Role.PREDICTION, Role.REFERENCE, Vague.TAG, Role.XPOS}
    return len(meanings) > 1 and (wordy or len(tagged) > 1) and bool(tagged) and not any(map(_is_tag, row))


def _unknown_header(table: Table) -> int | None:
    """A first row that has names above columns of tags, or above a word's name."""
    top = table.take(slice(_SAMPLE_ROWS))
    candidates = np.flatnonzero(~asides_in(top) & (top.filled() > 1))
    if len(candidates) < 2:
        return None
    cells = [_Cells(top.take(candidates), column) for column in range(table.width)]
    tag_columns = [column for column, sample in enumerate(cells) if sample.known_tags and sample.full]
    header = None
    for rank in candidates[:10].tolist():
        row = top.row(rank)
        lone = [bool(cell) and sample.counts[cell] == 1 for cell, sample in zip(row, cells, strict=True)]
        if not tag_columns:
            meanings = [meaning_of(cell) for cell in row]
            named = meanings.count(Role.WORD) == 1 and Role.LEMMA not in meanings[: meanings.index(Role.WORD)]
            named = named or None not in meanings
            return rank if named and all(lone[column] for column, cell in enumerate(row) if cell) else None
        if any(tagset.spelling(row[column]) for column in tag_columns for tagset in all_tagsets()):
            break
        coded = any(row[column][:2].isupper() for column in tag_columns)
        named = any(map(meaning_of, filter(None, row)))
        if all(lone[column] for column in tag_columns) and (named or not coded):
            header = rank
    return header


def _below_title(table: Table) -> Table:
    top = table.take(slice(_SAMPLE_ROWS))
    first = int(np.argmax((top.filled() > 1) | asides_in(top)))
    # An untagged word is not a title.
    titles = [rank for rank in range(first) if " " in "".join(top.row(rank))]
    return table.take(slice(titles[-1] + 1 if titles else 0, None))


def _by_content(named: list[_Meaning], cells: list[_Cells], *, headed: bool) -> list[_Meaning]:
    meanings = list(named)
    for rank, (meaning, column) in enumerate(zip(named, cells, strict=True)):
        if meaning is Vague.TEXT:
            meanings[rank] = Role.TEXT if Role.WORD in meanings else Role.WORD
        elif meaning is Vague.CORRECT:
            # A few tags among many "ok" are corrections.
            corrects = column.may_be_tags() or column.share(_is_tag)
            meanings[rank] = Role.REFERENCE if corrects and not column.marks else Role.VERDICT
        elif meaning is Role.REFERENCE and column.marks and column.full and len(column.counts) > 1:
            meanings[rank] = Role.VERDICT
        elif rank > 1 and Role.REFERENCE not in named and column.holds_corrections(meaning):
            meanings[rank] = Role.REFERENCE
        elif meaning in (Role.VERDICT, Role.ERROR) and column.known_tags:
            # Beside a reference, the "result" is the tagger's.
            meanings[rank] = Vague.TAG if Role.REFERENCE in named else Role.REFERENCE
        elif meaning is None and column.known_tags and rank + headed:
            meanings[rank] = Vague.TAG
        elif meaning is None and column.verdicts and rank and column.share(_PLAIN_VERDICT.fullmatch):
            meanings[rank] = Role.VERDICT
    free = [rank for rank, meaning in enumerate(meanings) if meaning is None and cells[rank].counts]
    if not headed and free[:1] == [0] and cells[0].known_tags and Vague.TAG not in meanings:
        meanings[free.pop(0)] = Vague.TAG
    if Role.WORD not in meanings:
        worded = [rank for rank in free if cells[rank].full and not cells[rank].numbers]
        # A column that always says the same names the text or the speaker.
        varied = [
            rank for rank in worded if max(cells[rank].counts.values()) < 0.9 * max(len(cells[rank].top), 20)
        ]
        varied = varied or worded or free[: not headed]
        if not varied:
            return meanings
        meanings[varied[0]] = Role.WORD
    words = cells[meanings.index(Role.WORD)]
    for rank in (rank for rank in free if meanings[rank] is None):
        column = cells[rank]
        tags = [cells[r] for r, m in enumerate(meanings) if m in (Vague.TAG, Role.PREDICTION, Role.REFERENCE)]
        if not headed and column.features:
            meanings[rank] = Role.FEATS
        elif not headed and column.full and column.resembles(words) and (tags or rank < len(cells) - 1):
            meanings[rank] = Role.LEMMA
        elif column.may_be_tags() and (any(map(column.shares_tags_with, tags)) or (column.full and not tags)):
            meanings[rank] = Vague.TAG
    if not headed and meanings == [Role.WORD, Vague.TAG, None] and cells[2].full and not cells[2].numbers:
        meanings[2] = Role.LEMMA
    if not headed and Role.LEMMA in meanings:
        word, lemma = meanings.index(Role.WORD), meanings.index(Role.LEMMA)
        if len(cells[lemma].counts) > 1.05 * len(cells[word].counts) + 3:
            meanings[word], meanings[lemma] = Role.LEMMA, Role.WORD
    return meanings


def _settled(meanings: list[_Meaning], cells: list[_Cells]) -> tuple[list[Role], str]:
    roles = [meaning if isinstance(meaning, Role) else Role.IGNORE for meaning in meanings]
    roles = [Role.IGNORE if r in _SINGLE_ROLES and r in roles[:rank] else r for rank, r in enumerate(roles)]
    vague = [rank for rank, meaning in enumerate(meanings) if meaning is Vague.TAG]
    full = [rank for rank in vague if cells[rank].full] or vague[:1]
    doubt = ""
    if len(full) > 1 and Role.REFERENCE not in roles and len(full) == len(vague):
        doubt = _("Several columns hold tags, and nothing says which is the reference.")
    for rank in vague:
        predicted = Role.PREDICTION in roles and Role.REFERENCE not in roles
        is_reference = rank not in full or (predicted and len(full) == len(vague) and rank == full[-1])
        roles[rank] = Role.REFERENCE if is_reference else Role.PREDICTION
    if Role.XPOS in roles and Role.PREDICTION not in roles and Role.REFERENCE not in roles:
        roles[roles.index(Role.XPOS)] = Role.PREDICTION
    if Role.WORD not in roles:
        doubt = _("No column holds the words.")
    elif all(c.numbers for c, r in zip(cells, roles, strict=True) if r in (Role.PREDICTION, Role.REFERENCE)):
        doubt = _("No column holds part-of-speech tags.")
    return roles, doubt
