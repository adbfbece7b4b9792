"""File dialogs that start in the folder last used."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from postille.core.i18n import _
from postille.gui import preferences


def choose_files(parent: QWidget, title: str, filters: str = "") -> list[Path]:
    return _ask(_dialog(parent, title, filters, QFileDialog.FileMode.ExistingFiles))


def choose_file(parent: QWidget, title: str, filters: str = "") -> Path | None:
    return _ask_for_one(_dialog(parent, title, filters, QFileDialog.FileMode.ExistingFile))


def choose_folder(parent: QWidget, title: str) -> Path | None:
    dialog = _dialog(parent, title, "", QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return _ask_for_one(dialog)


def choose_destination(parent: QWidget, title: str, stem: str, kinds: Mapping[str, str]) -> Path | None:
    """Where to write. `kinds` names each suffix, such as {".csv": "CSV"}; the first is the default."""
    suffixes = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    dialog = _dialog(parent, title, ";;".join(suffixes), QFileDialog.FileMode.AnyFile)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the suffix itself, so that its question about overwriting names the real file.
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    dialog.selectFile(stem + next(iter(kinds)))
    return _ask_for_one(dialog)


def _dialog(parent: QWidget, title: str, filters: str, mode: QFileDialog.FileMode) -> QFileDialog:
    dialog = QFileDialog(parent, title, _last_folder(), filters)
    dialog.setFileMode(mode)
    # Where the system has no dialog, Qt shows its own, whose French lacks these two labels.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Files of type:"))
    return dialog


def _ask(dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        preferences.keep("folder", str(paths[0].parent))
    return paths


def _ask_for_one(dialog: QFileDialog) -> Path | None:
    return next(iter(_ask(dialog)), None)


def _last_folder() -> str:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folder = preferences.recall("folder", documents)
    return str(folder if Path(folder).is_dir() else Path.home())
