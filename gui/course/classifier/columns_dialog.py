"""Asking what each column of a table of items holds."""

from collections.abc import Callable

from PySide6.QtWidgets import QFormLayout, QScrollArea, QWidget

from postille.core.course.classifier.columns import Column
from postille.core.formats.options import Role
from postille.core.i18n import N_, _
from postille.gui.widgets.forms import FormDialog, choice_box
from postille.gui.widgets.labels import Label, LiveLabel
from postille.gui.widgets.layouts import panel, row

_ROLES = {
    Role.IGNORE: N_("Ignore"),
    Role.TEXT: N_("Item"),
    Role.REFERENCE: N_("Reference"),
    Role.PREDICTION: N_("Prediction or probability"),
}


class ColumnsDialog(FormDialog):
    def __init__(
        self, parent: QWidget, columns: list[Column], chosen: Callable[[tuple[Role, ...]], None]
    ) -> None:
        super().__init__(parent, _("Columns of the table"), _("Open"), lambda: chosen(self.roles()))
        self.resize(720, 360)
        self.boxes, lines = [], QFormLayout()
        for column in columns:
            name = column.name[:40] or _("Column {rank}").format(rank=column.rank + 1)
            box = choice_box(
                name, {role.value: _(title) for role, title in _ROLES.items()}, column.role.value
            )
            box.setMinimumContentsLength(22)
            box.currentIndexChanged.connect(self._check)
            self.boxes.append(box)
            sample = LiveLabel(" · ".join(cell[:40] for cell in column.sample[:6]), muted=True)
            lines.addRow(Label(name), row(box, (sample, 1)))
        area = QScrollArea(widgetResizable=True)
        area.setAccessibleName(self.windowTitle())
        area.setWidget(panel(lines))
        advice = _(
            "Choose at least one prediction, and at most one reference. You can fill it in afterwards."
        )
        self.form.addRow(Label(advice, wrap=True))
        self.form.addRow(area)
        self._check()

    def roles(self) -> tuple[Role, ...]:
        return tuple(Role(box.currentData()) for box in self.boxes)

    def _check(self) -> None:
        self.proceed.setEnabled(Role.PREDICTION in self.roles() and self.roles().count(Role.REFERENCE) <= 1)
