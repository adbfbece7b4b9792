"""What each column of a table of items holds, from its header and its first cells."""

import re
from dataclasses import dataclass

from postille.core.formats.options import Role
from postille.core.formats.tables.table import Table, folded

_SAMPLE_ROWS = 200
_PROBABILITY = re.compile(r"\b(p\d*|prob\d*|probs|probas?\d*|probabilit\w+|scores?|confidence|confiance)\b")
_PREDICTION = re.compile(
    r"\b(y?preds?\d*|predi[ct]\w*|prevue?|y hat|syste?me?\d*|sys|modele?|classifi(er|eur)|output|sortie|guess"
    r"|hyp|hypothes\w+|returned|retrieved|retourne\w*|renvoye\w*|trouvee?|automati\w+|ia|ai|llm)\b"
)
_REFERENCE = re.compile(
    r"\b(ref|references?|gold|y?true|truth|actual|expected|target|relevant|relevance|attendue?|vraie?|verite"
    r"|reel|reelle|cible|pertinente?|pertinence|manual|manuel|manuelle|human|humain|correction|y test"
    r"|annotation|expert)\b"
)
_LABEL = re.compile(r"y|.*\b(labels?|class|classe|category|categorie|etiquette)\b.*")
_TEXT = re.compile(
    r"\b(texte?s?|clauses?|sentences?|phrases?|articles?|items?|documents?|passages?|conten[tu])\b"
)
_IDENTIFIER = re.compile(r"\b(id|no?|num|numero|number|index)\b")
_VERDICT = re.compile(r"\b(correcte?|ok|juste|right|wrong|errors?|erreurs?|match)\b")
_WORD = re.compile(r"\b(words?|mots?|tokens?|forme?s?)\b")
_FRACTION = re.compile(
    r"[\[(]+[-+\d.,;%e\s]+[\])]*|[-+]?\d*[.,]\d*[1-9]\d*(e-?\d+)?|\de-\d+|[\d.,]+\s?%", re.IGNORECASE
)
_NUMERIC = re.compile(r"[\[(]+[-+\d.,;%e\s]+[\])]*|[-+]?[\d.,]+(e[-+]?\d+)?\s?%?", re.IGNORECASE)


@dataclass(frozen=True)
class Column:
    rank: int
    name: str
    role: Role  # TEXT, REFERENCE, PREDICTION or IGNORE
    numeric: bool  # a prediction given as probabilities
    sample: list[str]

    @property
    def holds_words(self) -> bool:
        return bool(_WORD.search(folded(self.name)))


def header_of(table: Table) -> int | None:
    """The row that names the columns: the first in which one name says what it holds and none is a score."""

    def is_header(row: list[str]) -> bool:
        names = [cell for cell in row if cell]
        return len(names) > 1 and any(map(names_a_column, names)) and not any(map(_FRACTION.fullmatch, names))

    first = table.first_full_row()
    found = table.take(slice(first, None)).find_header(is_header)
    if found is not None:
        # A column named after its class, 0 or 1, may well hold that very probability.
        telling = sum(_role_by_name(cell) is not None for cell in table.row(first + found))
        if _share_repeated(table, first + found) <= (0.5 if telling > 1 else 0):
            return first + found
    unlike_data = not _share_repeated(table, first) and not any(map(_FRACTION.fullmatch, table.row(first)))
    return first if unlike_data else None


def names_a_column(cell: str) -> bool:
    return len(cell) < 60 and _role_by_name(cell) is not None


def body_of(table: Table, header: int | None) -> Table:
    return table.take(slice(table.first_full_row(), None)) if header is None else table.under(header)


def columns_of(table: Table, header: int | None, roles: tuple[Role, ...] | None = None) -> list[Column]:
    """`roles` are the user's, and replace what the header says."""
    names = [""] * table.width if header is None else table.row(header)
    top = body_of(table.take(slice(_SAMPLE_ROWS)), header)
    samples = [list(filter(None, top.column(rank))) for rank in range(table.width)]
    numeric = [_are_probabilities(name, sample) for name, sample in zip(names, samples, strict=True)]
    if roles is None:
        found = _guess_roles(names, samples, numeric)
    else:
        found = [Role.TEXT if role in (Role.WORD, Role.SENTENCE) else role for role in roles]
        found = (found + [Role.IGNORE] * table.width)[: table.width]
    return list(map(Column, range(table.width), names, found, numeric, samples))


def _share_repeated(table: Table, rank: int) -> float:
    """The share of a row's cells that other rows have in the same column, which a header's are not."""
    row = table.row(rank)
    others = [cells for cells in map(table.row, range(min(len(table), _SAMPLE_ROWS))) if cells != row]
    repeated = [any(cells[column] == cell for cells in others) for column, cell in enumerate(row) if cell]
    return sum(repeated) / len(repeated)


def _role_by_name(name: str) -> Role | None:
    key = folded(name)
    if _PROBABILITY.search(key) or _PREDICTION.search(key):
        return Role.PREDICTION
    if _REFERENCE.search(key) or _LABEL.fullmatch(key):
        return Role.REFERENCE
    return Role.TEXT if _TEXT.search(key) and not _IDENTIFIER.search(key) else None


def _are_probabilities(name: str, sample: list[str]) -> bool:
    pattern = _NUMERIC if _PROBABILITY.search(folded(name)) else _FRACTION
    return 2 * sum(bool(pattern.fullmatch(cell)) for cell in sample) > len(sample)


def _guess_roles(names: list[str], samples: list[list[str]], numeric: list[bool]) -> list[Role]:
    roles = [_role_by_name(name) or Role.IGNORE for name in names]
    references = [rank for rank, role in enumerate(roles) if role is Role.REFERENCE]
    if any(_REFERENCE.search(folded(names[rank])) for rank in references):
        # Beside a reference that says so, a bare "label" is the system's, unless a system says so too.
        named = any(role is Role.PREDICTION and not numeric[rank] for rank, role in enumerate(roles))
        for rank in references:
            if not _REFERENCE.search(folded(names[rank])):
                roles[rank] = Role.IGNORE if named else Role.PREDICTION
    classes = {folded(cell) for rank in references for cell in samples[rank]}
    unnamed = [rank for rank, role in enumerate(roles) if role is Role.IGNORE and samples[rank]]
    scored = Role.PREDICTION in roles
    for rank in unnamed:
        if numeric[rank]:
            taken = folded(names[rank]) in classes or not scored
        else:
            alike = sum(folded(cell) in classes for cell in samples[rank]) > 0.8 * len(samples[rank])
            key = folded(names[rank])
            taken = (
                alike and not scored and bool(key) and not (_IDENTIFIER.search(key) or _VERDICT.search(key))
            )
        roles[rank] = Role.PREDICTION if taken else Role.IGNORE
    for rank, sample in enumerate(samples):
        # A column that says "svm" all the way down names the model.
        constant = len(set(sample)) == 1 and not numeric[rank] and folded(sample[0]) not in classes
        if constant and len(sample) == max(map(len, samples)) and roles.count(Role.PREDICTION) > 1:
            roles[rank] = Role.IGNORE
    # Columns named after the classes may look like a reference: "relevant", "true".
    for rank in references:
        if numeric[rank] and len(references) > 1:
            roles[rank] = Role.PREDICTION
    spare = [rank for rank in unnamed if roles[rank] is Role.IGNORE and not numeric[rank]]
    if Role.REFERENCE not in roles and any(numeric):
        few = [rank for rank in spare if 2 * len(set(samples[rank])) <= len(samples[rank])]
        if len(few) == 1:
            roles[few[0]] = Role.REFERENCE
            spare.remove(few[0])
    if Role.TEXT not in roles and spare:
        roles[max(spare, key=lambda rank: _variety(samples[rank]))] = Role.TEXT
    return roles


def _variety(sample: list[str]) -> tuple[bool, int]:
    """Items seldom repeat, and are longer than their numbers."""
    distinct = set(sample)
    return len(distinct) > 0.8 * len(sample), sum(map(len, distinct))
