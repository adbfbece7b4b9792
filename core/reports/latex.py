"""A report as a LaTeX document whose tables can be pasted into a paper. They need booktabs and longtable."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from postille.core.i18n import _
from postille.core.progress import Progress
from postille.core.reports.model import Listing, Matrix, Paragraph, Report, Table, written

_MOST_CLASSES = 20
_PREAMBLE = r"""\documentclass[10pt]{article}
\usepackage[T1]{fontenc}
\usepackage[a4paper,margin=18mm]{geometry}
\usepackage{lmodern,array,booktabs,longtable,graphicx}
\setlength{\parindent}{0pt}
\begin{document}"""
_ESCAPES = {character: "\\" + character for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    # After the end of a row, these would be read as its options.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "\n": r"\newline{}",
    "\u00a0": "~",
    "\u202f": r"\,",
    "→": r"$\rightarrow$",
    "β": r"$\beta$",
    "−": "$-$",
}
# Beyond these, pdfLaTeX stops at a character that it does not know.
_SPECIAL = re.compile(r"[^A-Za-z0-9 !\"'()+,./:;=?@¡-ÿŒœŸ‘’“”„–—…€-]|-(?=-)")


def write(path: Path, report: Report, progress: Progress) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in _document(report, progress))


def escape(text: str) -> str:
    return _SPECIAL.sub(_escaped, unicodedata.normalize("NFC", text))


def _escaped(found: re.Match[str]) -> str:
    character = found[0]
    if character == "-":
        return "-{}"
    return _ESCAPES.get(character) or rf"\texttt{{\scriptsize U+{ord(character):04X}}}"


def _document(report: Report, progress: Progress) -> Iterator[str]:
    yield _PREAMBLE
    yield rf"\section*{{{escape(report.title)}}}"
    yield escape(report.lead) + "\n"
    for section in report.sections:
        for block in section.blocks:
            if isinstance(block, Paragraph):
                yield escape(block.text) + "\n"
            elif isinstance(block, Table | Matrix):
                table = block.table(_MOST_CLASSES) if isinstance(block, Matrix) else block
                title = f"{section.system} · {table.title}" if section.system else table.title
                yield from _table(table, title, isinstance(block, Matrix), progress)
    yield rf"\subsection*{{{escape(_('How this was measured'))}}}"
    yield r"{\small\begin{longtable}{>{\raggedright}p{0.2\linewidth}p{0.74\linewidth}}"
    yield from (_row(map(escape, fact)) for fact in report.facts)
    yield "\\end{longtable}}\n\\end{document}"


def _table(table: Table, title: str, is_matrix: bool, progress: Progress) -> Iterator[str]:
    columns = ["r" if table.is_numeric(column) else "l" for column in range(len(table.headers))]
    headers = list(map(escape, table.headers))
    size = ""
    if is_matrix:
        headers = [rf"\rotatebox{{90}}{{{header}}}" for header in headers]
        size = r"\footnotesize\setlength{\tabcolsep}{3pt}"
    elif isinstance(table, Listing) and not table.context:
        columns[table.word], size = r"p{0.55\linewidth}", r"\footnotesize"
    elif isinstance(table, Listing):
        columns[table.word - 1] = r">{\raggedleft}p{0.2\linewidth}"
        columns[table.word] = r">{\bfseries}c"
        columns[table.word + 1] = r">{\raggedright}p{0.2\linewidth}"
        size = r"\scriptsize\setlength{\tabcolsep}{2pt}"
    yield rf"{{{size}\begin{{longtable}}{{{''.join(columns)}}}"
    yield rf"\caption{{{escape(title)}}}\\ \toprule"
    yield _row(headers) + r" \midrule \endfirsthead \toprule"
    yield _row(headers) + r" \midrule \endhead"
    for _line, row in table.lines(progress):
        yield _row(r"$\cdot$" if is_matrix and cell == 0 else escape(written(cell)) for cell in row)
    yield r"\bottomrule \end{longtable}}"
    if table.note:
        yield rf"{{\centering\footnotesize {escape(table.note)}\par}}"
    yield ""


def _row(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"
