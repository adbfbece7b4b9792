"""What the reports of these evaluations have in common."""

import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from postille.core.corpus.words import Indices
from postille.core.i18n import _
from postille.core.reports.model import Cell, Style, Value


@dataclass(frozen=True)
class LazyRows(Sequence[Sequence[Cell]]):
    """A row for each index, made as it is written: millions at once would stall the window."""

    indices: Indices
    row: Callable[[int], Sequence[Cell]]

    def __len__(self) -> int:
        return len(self.indices)

    def __iter__(self) -> Iterator[Sequence[Cell]]:
        return map(self.row, map(int, self.indices))

    def __getitem__(self, rank: int | slice) -> Any:
        chosen = self.indices[rank]
        return LazyRows(chosen, self.row) if isinstance(rank, slice) else self.row(int(chosen))


def decimal(value: float | None) -> Value:
    return Value(None if value is None else float(value), Style.DECIMAL)


def reproduction(command: str, arguments: Iterable[object]) -> list[tuple[str, str]]:
    """The last facts of a report: how to get the same figures again."""
    line = shlex.join(["postille-cli", command, *map(str, arguments)])
    return [(_("Command"), line), (_("Software"), f"Postille {version('postille')}")]
