"""A report, before it has a format. The window shows these same tables, and clicks their numbers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, TypeVar

from postille.core.corpus.words import Indices
from postille.core.evaluation.confusion import Confusion, Counts, title_of
from postille.core.evaluation.explanations import Explanation
from postille.core.i18n import _, number, percent
from postille.core.progress import Progress

Words = Callable[[], Indices]
Kind = TypeVar("Kind")


class Style(Enum):
    COUNT = auto()
    PERCENT = auto()
    DECIMAL = auto()
    F_SCORE = auto()
    P_VALUE = auto()


@dataclass(frozen=True)
class Value:
    """A number, with the words behind it and its explanation, both found only when asked for."""

    number: float | None
    style: Style = Style.COUNT
    words: Words | None = None
    explain: Callable[[], Explanation] | None = None
    written: str = ""  # in place of the number
    about: str = ""  # what those words are, if the number's own name does not say
    system: int | None = None  # the layer whose tags are best shown with those words

    def __str__(self) -> str:
        if self.written:
            return self.written
        if self.style is Style.PERCENT:
            return percent(self.number, 2)
        if self.style is Style.P_VALUE and self.number is not None and self.number < 0.001:
            return "< " + number(0.001, 3)
        return number(self.number, {Style.COUNT: 0, Style.F_SCORE: 4}.get(self.style, 3))


def share(
    ratio: float | None, words: Words | None = None, explain: Callable[[], Explanation] | None = None
) -> Value:
    return Value(ratio, Style.PERCENT, words, explain)


def of_errors(value: Value) -> Value:
    return replace(value, about=_("Errors"))


def measure(
    metric: str, score: float | None, words: Words | None, explain: Callable[[], Explanation]
) -> Value:
    """F is written as a plain number, and the other metrics as percentages."""
    return Value(score, Style.F_SCORE if metric == "f" else Style.PERCENT, words, explain)


Cell = str | int | Value


@dataclass(frozen=True)
class Paragraph:
    text: str
    warning: bool = False


@dataclass(frozen=True)
class Table:
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""

    def lines(self, progress: Progress) -> Iterator[tuple[int, Sequence[Cell]]]:
        """The rows with their ranks, reporting progress now and then."""
        for rank, row in enumerate(self.rows):
            if rank % 1000 == 0:
                progress(rank / len(self.rows))
            yield rank, row

    def is_numeric(self, column: int) -> bool:
        return any(not isinstance(row[column], str) for row in self.rows[:20])


@dataclass(frozen=True)
class Listing(Table):
    """Items with their labels: column `word`, between its contexts if any, then reference and prediction."""

    word: int = 1
    context: bool = True

    @property
    def reference(self) -> int:
        return self.word + 1 + self.context


@dataclass(frozen=True)
class Grid:
    rows: list[str]
    columns: list[str]
    counts: Counts
    row_totals: list[int]
    column_totals: list[int]
    note: str


@dataclass(frozen=True)
class Matrix:
    title: str
    confusion: Confusion
    note: str = ""  # what the rows and columns are, if not a reference and a prediction

    def grid(self, most: int) -> Grid:
        """With at most `most` classes: those that have the most errors."""
        confusion = self.confusion
        rows, columns = confusion.axes(most)
        note = self.note or _("Rows are the reference and columns the prediction.")
        if len(confusion.classes) > most:
            limit = _("Only the {most} classes with the most errors are shown; totals count them all.")
            note += " " + limit.format(most=most)
        names = ([title_of(confusion.labels[code]) for code in codes] for codes in (rows, columns))
        totals = confusion.row_totals[rows].tolist(), confusion.column_totals[columns].tolist()
        return Grid(next(names), next(names), confusion.table(rows, columns), *totals, note)

    def table(self, most: int) -> Table:
        grid = self.grid(most)
        rows: list[list[Cell]] = [
            [name, *counts, total]
            for name, counts, total in zip(grid.rows, grid.counts.tolist(), grid.row_totals, strict=True)
        ]
        rows.append([_("Total"), *grid.column_totals, self.confusion.total])
        return Table(self.title, ["", *grid.columns, _("Total")], rows, grid.note)


@dataclass(frozen=True)
class Bars:
    """Ratios side by side for each label."""

    title: str
    labels: list[str]
    series: dict[str, list[Value]]


@dataclass(frozen=True)
class Calibration:
    """Accuracy against the mean confidence of each band."""

    title: str
    confidences: list[float]
    accuracies: list[Value]
    sizes: list[int]


@dataclass(frozen=True)
class Curve:
    """One ratio against another as a threshold moves, above the line of answering at random."""

    title: str
    axes: tuple[str, str]
    points: tuple[list[float], list[float]]
    legend: str
    chance: tuple[float, float]  # the heights of that line at 0 and at 1


Chart = Bars | Calibration | Curve
Block = Paragraph | Table | Matrix | Chart


@dataclass(frozen=True)
class Section:
    title: str
    blocks: list[Block]
    system: str = ""  # whose section it is, when the report has several systems

    @property
    def heading(self) -> str:
        return f"{self.system} · {self.title}" if self.system else self.title


@dataclass(frozen=True)
class Report:
    title: str
    lead: str  # the result, in a sentence
    facts: list[tuple[str, str]]  # what was scored, how, and how to do it again
    sections: list[Section]
    data: Callable[[], dict[str, Any]] = field(default=dict)  # what the JSON format starts with

    def blocks(self, kind: type[Kind]) -> Iterator[tuple[Section, Kind]]:
        return ((section, b) for section in self.sections for b in section.blocks if isinstance(b, kind))


def written(cell: Cell) -> str:
    return number(cell) if isinstance(cell, int) else str(cell)


def raw(cell: Cell) -> str | float | None:
    """A cell for a program or a spreadsheet: the number itself, unrounded."""
    return (cell.written or cell.number) if isinstance(cell, Value) else cell
