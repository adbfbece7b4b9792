"""A report for programs: what `--json` prints, with the facts and the tables."""

import json
from pathlib import Path

from postille.core.progress import Progress
from postille.core.reports.model import Report, Table, raw


def write(path: Path, report: Report, progress: Progress) -> None:
    head = {"title": report.title, "about": dict(report.facts)} | report.data()
    with path.open("w", encoding="utf-8") as file:
        # A piece at a time, so that a long list can be cancelled and holds up no other thread.
        file.write("{")
        for name, value in head.items():
            file.write(f"\n {json.dumps(name)}: ")
            for rank, piece in enumerate(json.JSONEncoder(ensure_ascii=False, indent=1).iterencode(value)):
                if rank % 10_000 == 0:
                    progress(0)
                file.write(piece.replace("\n", "\n "))
            file.write(",")
        file.write('\n "tables": [')
        for rank, (section, table) in enumerate(report.blocks(Table)):
            described = {"system": section.system or None, "title": table.title, "columns": table.headers}
            file.write(
                "," * bool(rank) + "\n  " + json.dumps(described, ensure_ascii=False)[:-1] + ', "rows": ['
            )
            for line, row in table.lines(progress):
                file.write("," * bool(line) + "\n   " + json.dumps(list(map(raw, row)), ensure_ascii=False))
            file.write("]}")
        file.write("]\n}\n")
