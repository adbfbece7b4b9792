"""The choice of the pipeline that tags new texts."""

from PySide6.QtWidgets import QComboBox

from postille.core.errors import PostilleError
from postille.core.i18n import _
from postille.core.tagging.catalogue import BUILTIN, available_pipelines, remember_folder
from postille.gui import preferences
from postille.gui.widgets.choosers import choose_folder
from postille.gui.widgets.notices import Notices


def chosen_pipeline() -> str:
    return str(preferences.recall("pipeline", BUILTIN))


def pipeline_names() -> dict[str, str]:
    return {pipeline.key: pipeline.name for pipeline in available_pipelines()} | {BUILTIN: _("built-in")}


class PipelineBox(QComboBox):
    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._notices = notices
        self.setAccessibleName(_("Tagger"))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(12)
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
        for key, name in ({BUILTIN: "", current: current} | names | {BUILTIN: _("built-in")}).items():
            self.addItem(name, key)
        self.addItem(_("A pipeline folder…"), "")
        self.setCurrentIndex(self.findData(current))

    def _choose(self) -> None:
        key = self.currentData()
        try:
            if not key and (folder := choose_folder(self, _("Choose a spaCy pipeline folder"))):
                key = remember_folder(folder).key
        except PostilleError as error:
            self._notices.post("error", str(error), error=True)
        if key:
            preferences.keep("pipeline", key)
        self._offer(pipeline_names())
