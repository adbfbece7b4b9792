"""File dialogs that start in the folder last used."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from postille.gui import preferences


def choose_files(parent: QWidget, title: str, filters: str = "") -> list[Path]:
    names, _filter = QFileDialog.getOpenFileNames(parent, title, _last_folder(), filters)
    return _remembered(names)


def choose_file(parent: QWidget, title: str, filters: str = "") -> Path | None:
    name, _filter = QFileDialog.getOpenFileName(parent, title, _last_folder(), filters)
    return next(iter(_remembered([name])), None)


def choose_folder(parent: QWidget, title: str) -> Path | None:
    return next(iter(_remembered([QFileDialog.getExistingDirectory(parent, title, _last_folder())])), None)


def choose_destination(parent: QWidget, title: str, stem: str, kinds: Mapping[str, str]) -> Path | None:
    """Where to write. `kinds` names each suffix, such as {".csv": "CSV"}; the first is the default."""
    suffixes = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    dialog = QFileDialog(parent, title, _last_folder(), ";;".join(suffixes))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the suffix itself, so that its question about overwriting names the real file.
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    dialog.selectFile(stem + next(iter(kinds)))
    names = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    return next(iter(_remembered(names)), None)


def _last_folder() -> str:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folder = preferences.recall("folder", documents)
    return str(folder if Path(folder).is_dir() else Path.home())


def _remembered(names: Sequence[str]) -> list[Path]:
    paths = [Path(name) for name in names if name]
    if paths:
        preferences.keep("folder", str(paths[0].parent))
    return paths
