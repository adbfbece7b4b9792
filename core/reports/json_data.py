"""A report for programs: what `--json` prints, with the facts and the tables."""

import json
from pathlib import Path

from postille.core.progress import Progress
from postille.core.reports.model import Report, Table, raw


def write(path: Path, report: Report, progress: Progress) -> None:
    head = {"title": report.title, "about": dict(report.facts)} | report.data()
    with path.open("w", encoding="utf-8") as file:
        # A row at a time, so that a long list neither holds up other threads nor takes a line a cell.
        file.write(json.dumps(head, ensure_ascii=False, indent=1).removesuffix("\n}") + ',\n "tables": [')
        for rank, (section, table) in enumerate(report.blocks(Table)):
            described = {"system": section.system or None, "title": table.title, "columns": table.headers}
            file.write(
                "," * bool(rank) + "\n  " + json.dumps(described, ensure_ascii=False)[:-1] + ', "rows": ['
            )
            for line, row in table.lines(progress):
                file.write("," * bool(line) + "\n   " + json.dumps(list(map(raw, row)), ensure_ascii=False))
            file.write("]}")
        file.write("]\n}\n")
