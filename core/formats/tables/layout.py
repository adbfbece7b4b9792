"""Which row of a table is its header and what each column holds, by its name or else by its cells."""

from dataclasses import dataclass

import numpy as np

from postille.core.corpus.words import Mask
from postille.core.formats.options import Role
from postille.core.formats.tables.delimited import is_aside
from postille.core.formats.tables.headers import Meaning, Vague, meaning_of
from postille.core.formats.tables.sample import PLAIN_VERDICT, SAMPLE_ROWS, Sample, is_tag
from postille.core.formats.tables.table import Table, folded
from postille.core.i18n import _
from postille.core.tagsets.catalogue import all_tagsets

_SINGLE_ROLES = set(Role) - {Role.PREDICTION, Role.REFERENCE, Role.IGNORE}


@dataclass(frozen=True)
class Layout:
    header: list[str]  # empty if there is none
    body: Table
    roles: tuple[Role, ...]
    doubt: str = ""  # why the roles are no more than a guess
    convincing: bool = False  # whether this is surely a table of words, and not prose with commas

    def columns(self, role: Role) -> list[str]:
        return [str(rank) for rank, given in enumerate(self.roles) if given is role]


def layout_of(table: Table, given: tuple[Role, ...] | None = None) -> Layout:
    rank = table.find_header(_is_header)
    rank = _unknown_header(table) if rank is None else rank
    header = [] if rank is None else table.row(rank)
    body = _below_title(table) if rank is None else table.under(rank)
    if given is not None:
        return Layout(header, body, (given + (Role.IGNORE,) * table.width)[: table.width], convincing=True)
    rows = body.take(slice(100 * SAMPLE_ROWS))
    rows = rows.take(~asides_in(rows))
    cells = [Sample(rows, column) for column in range(table.width)]
    named = [meaning_of(name) if name else None for name in header] or [None] * table.width
    if {"pos", "tag"} <= set(names := list(map(folded, header))):
        named[names.index("tag")] = Role.XPOS  # as spaCy names them
    roles, doubt = _settled(_by_content(named, cells, headed=bool(header)), cells)
    doubt = doubt or _doubt_about_marks(header, roles, cells)
    has_tags = any(column.known_tags for column in cells)
    worded = Role.WORD in roles and cells[roles.index(Role.WORD)].short
    convincing = worded + has_tags + bool(header) > 1
    return Layout(header, body, tuple(roles), doubt, convincing)


def asides_in(table: Table) -> Mask:
    """The rows that are markup or comments."""
    flagged = np.array([is_aside(cell) for cell in table.cells.vocabulary("0").strings])
    return flagged[table.cells["0"]] & (table.filled() == 1)  # type: ignore[no-any-return]


def _is_header(row: list[str]) -> bool:
    meanings = {meaning_of(cell) for cell in row} - {None, Role.IGNORE}
    # `mot NOM mot` is a word, and `Résultats;spaCy` a title.
    wordy = bool(meanings & {Role.WORD, Vague.TEXT})
    tagged = meanings & {Role.PREDICTION, Role.REFERENCE, Vague.TAG, Role.XPOS}
    return len(meanings) > 1 and (wordy or len(tagged) > 1) and bool(tagged) and not any(map(is_tag, row))


def _unknown_header(table: Table) -> int | None:
    """A first row that has names above columns of tags, or above a word's name."""
    top = table.take(slice(SAMPLE_ROWS))
    candidates = np.flatnonzero(~asides_in(top) & (top.filled() > 1))
    if len(candidates) < 2:
        return None
    cells = [Sample(top.take(candidates), column) for column in range(table.width)]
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
    top = table.take(slice(SAMPLE_ROWS))
    first = int(np.argmax((top.filled() > 1) | asides_in(top)))
    # An untagged word is not a title.
    titles = [rank for rank in range(first) if " " in "".join(top.row(rank))]
    return table.take(slice(titles[-1] + 1 if titles else 0, None))


def _by_content(named: list[Meaning], cells: list[Sample], *, headed: bool) -> list[Meaning]:
    meanings = list(named)
    for rank, (meaning, column) in enumerate(zip(named, cells, strict=True)):
        if meaning is Vague.TEXT:
            meanings[rank] = Role.TEXT if Role.WORD in meanings else Role.WORD
        elif meaning is Vague.CORRECT:
            # A few tags among many "ok" are corrections.
            corrects = column.may_be_tags() or column.share(is_tag)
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
        elif meaning is None and column.verdicts and rank and column.share(PLAIN_VERDICT.fullmatch):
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


def _settled(meanings: list[Meaning], cells: list[Sample]) -> tuple[list[Role], str]:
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


def _doubt_about_marks(header: list[str], roles: list[Role], cells: list[Sample]) -> str:
    """Crosses, ones and zeros that no heading explains."""
    named = list(zip(header or [""] * len(cells), cells, strict=True))
    crossed = any(column.crosses and not column.full for name, column in named if not name)
    if crossed and Role.REFERENCE not in roles:
        return _("A column of X may mark the errors, or correct them to the tag X.")
    if not header and roles == [Role.WORD, Role.PREDICTION, Role.IGNORE] and cells[2].marks:
        return _("The last column may say which tags are right (verdict), or which are wrong (error).")
    scored = any(column.marks for name, column in named if folded(name) == "score")
    if scored and not {Role.REFERENCE, Role.VERDICT, Role.ERROR} & {*roles}:
        return _("The score column may say which tags are right (verdict), or be a mere confidence.")
    return ""
