"""The projects opened lately."""

from pathlib import Path

from postille.gui import preferences

_MOST_KEPT = 30


def recent_projects() -> list[Path]:
    return [path for path in map(Path, preferences.recall("recent", [])) if path.is_file()]


def note_recent(project: Path) -> None:
    # Those out of reach stay on the list: a network share may come back.
    names = dict.fromkeys([str(project), *preferences.recall("recent", [])])
    preferences.keep("recent", list(names)[:_MOST_KEPT])
