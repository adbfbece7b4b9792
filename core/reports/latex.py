"""A report as a LaTeX document whose tables can be pasted into a paper."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from postille.core.i18n import _
from postille.core.progress import Progress
from postille.core.reports.model import Listing, Matrix, Paragraph, Report, Table, written

_MOST_CLASSES = 20
_ROWS_A_PAGE = 45
_WIDE = 50
_PREAMBLE = r"""\documentclass[10pt]{article}
\usepackage[T1]{fontenc}
\usepackage[a4paper,margin=18mm]{geometry}
\usepackage{lmodern,array,booktabs,longtable,graphicx,float}
\setlength{\parindent}{0pt}
\begin{document}"""
_ESCAPES = {character: "\\" + character for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar\allowbreak{}",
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
    for column in range(len(columns)):
        if max((len(written(row[column])) for row in table.rows[:200]), default=0) > _WIDE and not is_matrix:
            columns[column] = (
                rf">{{\raggedright\arraybackslash}}p{{{min(0.7, 2 / len(columns)):.2f}\linewidth}}"
            )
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
    layout, caption, head = "".join(columns), rf"\caption{{{escape(title)}}}", _row(headers) + r" \midrule"
    long = len(table.rows) > _ROWS_A_PAGE or isinstance(table, Listing)
    if long:
        yield rf"{{\centering{size}\begin{{longtable}}{{{layout}}}{caption}\\"
        yield rf"\toprule {head} \endfirsthead \toprule {head} \endhead"
    else:
        yield rf"\begin{{table}}[H]\centering{caption}\smallskip{size}"
        yield rf"\begin{{tabular}}{{{layout}}} \toprule"
        yield head
    for _line, row in table.lines(progress):
        yield _row(r"$\cdot$" if is_matrix and cell == 0 else escape(written(cell)) for cell in row)
    yield r"\bottomrule " + (r"\end{longtable}" if long else r"\end{tabular}")
    if table.note:
        yield rf"\par\smallskip\footnotesize {escape(table.note)}\par"
    yield "}\n" if long else "\\end{table}\n"


def _row(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"
