"""Writing a layer as a table, one word a row, with its review status."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from postille.core.corpus.layer import Kind
from postille.core.formats.layers import ROUTE_NAMES, STATUS_NAMES, review_of
from postille.core.formats.passages import Spelling, passages
from postille.core.formats.source import Export
from postille.core.formats.spacing import escaped
from postille.core.formats.tables.rows import GLUED, SAME_TOKEN
from postille.core.formats.tables.spreadsheets import fill_csv, fill_tsv
from postille.core.formats.tables.xlsx import check_sheet_rows, fill_xlsx

_STATUSES = np.array(list(STATUS_NAMES.values()), object)
_ROUTES = np.array(list(ROUTE_NAMES.values()), object)
_OPTIONAL = ("lemma", "xpos", "feats", "note")


def write_csv(export: Export, draft: Path) -> None:
    fill_csv(draft, _rows(export))


def write_tsv(export: Export, draft: Path) -> None:
    fill_tsv(draft, _rows(export))


def write_xlsx(export: Export, draft: Path) -> None:
    check_sheet_rows(draft, len(export.layer.words) + 1)
    fill_xlsx(draft, _rows(export))


def _rows(export: Export) -> Iterator[Sequence[str | int]]:
    layer, words = export.layer, export.layer.words
    wanted = {
        "text": len(export.corpus.texts) > 1,
        "sentence": True,
        "word": True,
        "tag": True,
        "prediction": layer.info.kind is Kind.ANNOTATION and bool(layer.info.saw),
        "status": review_of(layer) is not None,
        **{column: words[column].any() for column in _OPTIONAL},
        "reached": words["route"].any(),
        "contraction": words["part"].any(),
        "space_after": True,
    }
    header = [name for name, needed in wanted.items() if needed]
    yield header
    spelling = Spelling(words, str)
    names = np.array([text.name for text in export.corpus.texts], object)
    for passage in passages(export):
        rows, continued = passage.rows, passage["part"] != 0
        gaps = Spelling(passage.gaps, lambda gap: {"": GLUED, " ": ""}.get(gap, escaped(gap)))
        columns = {
            "text": names[passage.texts[passage.sentences]],
            "sentence": passage.first_sentence + passage.sentences,
            "word": spelling("form", rows),
            "tag": spelling("tag", rows),
            "prediction": spelling("suggested", rows),
            "status": _STATUSES[passage["status"]],
            **{column: spelling(column, rows) for column in _OPTIONAL},
            "reached": _ROUTES[passage["route"]],
            "contraction": np.where(continued, SAME_TOKEN, spelling("token", rows)),
            "space_after": np.where(continued, "", gaps("gap", slice(None))),
        }
        yield from zip(*(columns[name].tolist() for name in header), strict=True)
