"""What the reports of these evaluations have in common."""

import shlex
from collections.abc import Iterable
from importlib.metadata import version

from postille.core.i18n import _
from postille.core.reports.model import Style, Value


def decimal(value: float | None) -> Value:
    return Value(None if value is None else float(value), Style.DECIMAL)


def reproduction(command: str, arguments: Iterable[object]) -> list[tuple[str, str]]:
    """The last facts of a report: how to get the same figures again."""
    line = shlex.join(["postille-cli", command, *map(str, arguments)])
    return [(_("Command"), line), (_("Software"), f"Postille {version('postille')}")]
