"""The choice of the pipeline that tags new texts."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QWidget

from postille.core.errors import PostilleError
from postille.core.i18n import _
from postille.core.tagging.catalogue import BUILTIN, available_pipelines, remember_folder
from postille.gui import preferences
from postille.gui.widgets.choosers import choose_folder

Report = Callable[[PostilleError], object]


def chosen_pipeline() -> str:
    return str(preferences.recall("pipeline", BUILTIN))


def pipeline_names() -> dict[str, str]:
    return {pipeline.key: _title(pipeline.name) for pipeline in available_pipelines()}


def ask_for_pipeline(parent: QWidget, report: Report) -> str:
    """The key of a pipeline folder that the user chooses, listed from now on; empty if there is none."""
    try:
        folder = choose_folder(parent, _("Choose a spaCy pipeline folder"))
        return remember_folder(folder).key if folder else ""
    except PostilleError as error:
        report(error)
        return ""


def _title(name: str) -> str:
    """It begins with the name that the pipeline's layer will have."""
    return _("{name} (Postille’s own)").format(name=name) if name == BUILTIN else name


class PipelineBox(QComboBox):
    def __init__(self, report: Report) -> None:
        super().__init__()
        self._report = report
        self.setAccessibleName(_("Tagger"))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(24)
        self.activated.connect(self._choose)
        self.show_choice()

    def show_choice(self) -> None:
        self._offer({})

    def showPopup(self) -> None:
        self._offer(pipeline_names())
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()

    def _offer(self, names: dict[str, str]) -> None:
        self.clear()
        current = chosen_pipeline()
        for key, name in (names | {current: _title(Path(current).name)}).items():
            self.addItem(name, key)
        self.addItem(_("A pipeline folder…"), "")
        self.setCurrentIndex(self.findData(current))

    def _choose(self) -> None:
        if key := self.currentData() or ask_for_pipeline(self, self._report):
            preferences.keep("pipeline", key)
        self._offer(pipeline_names())
