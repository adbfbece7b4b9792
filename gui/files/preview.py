"""The preview of an ambiguous file, in which the user says what each column holds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QFormLayout, QHeaderView, QTableWidget, QTableWidgetItem

from postille.core.errors import PostilleError
from postille.core.formats.options import Ambiguous, Empty, ReadOptions, Role
from postille.core.formats.preview import Preview, preview_of
from postille.core.formats.registry import READABLE
from postille.core.i18n import N_, _
from postille.core.tagsets.catalogue import all_tagsets, tagset_named
from postille.core.tagsets.tagset import OTHER
from postille.gui.widgets.choosers import choose_file
from postille.gui.widgets.dialogs import ActionDialog, choice
from postille.gui.widgets.labels import Label
from postille.gui.widgets.layouts import row
from postille.gui.widgets.tables import LEADING, style_as_list

if TYPE_CHECKING:
    from postille.gui.window import Window

_ROLES = {
    Role.WORD: N_("Word"),
    Role.PREDICTION: N_("Prediction"),
    Role.REFERENCE: N_("Reference or correction"),
    Role.VERDICT: N_("Right or wrong (ok, nok)"),
    Role.ERROR: N_("Error (yes, or a cross)"),
    Role.LEMMA: N_("Lemma"),
    Role.FEATS: N_("Features"),
    Role.XPOS: N_("Second tag (XPOS)"),
    Role.SENTENCE: N_("Sentence number"),
    Role.TEXT: N_("Name of the text"),
    Role.NOTE: N_("Note"),
    Role.TOKEN: N_("Contraction"),
    Role.SPACE: N_("Space after the word"),
    Role.ROUTE: N_("How the word was reached"),
    Role.IGNORE: N_("Leave out"),
}
_EMPTY = {Empty.RIGHT: N_("The tagger is right"), Empty.UNCHECKED: N_("Not checked")}
_JOB = "preview"


def open_with_preview(window: "Window") -> None:
    if path := choose_file(window, _("Open with a preview")):
        PreviewDialog(window, path, lambda options: window.opener.import_files([path], options)).open()


def ask_or_report(window: "Window", retry: Callable[[ReadOptions], object], error: PostilleError) -> None:
    if isinstance(error, Ambiguous):
        PreviewDialog(window, error.path, retry, error.cause).open()
    else:
        window.report(error)


class PreviewDialog(ActionDialog):
    def __init__(
        self, window: "Window", path: Path, then: Callable[[ReadOptions], object], cause: str = ""
    ) -> None:
        super().__init__(window, _("How to read “{name}”").format(name=path.name), _("Open"))
        self._window = window
        self._path, self.options = path, ReadOptions()
        automatic = {"": _("As the content says")}
        formats = {entry.name: entry.title for entry in READABLE if entry.name != "postille"}
        tagsets = {tagset.name: tagset.title for tagset in [*all_tagsets(), tagset_named(OTHER)]}
        self.formats = choice(_("Format"), automatic | formats)
        self.tagsets = choice(_("Tagset"), automatic | tagsets)
        self.sheets = choice(_("Sheet"), {})
        self.empty = choice(
            _("An empty correction"), automatic | {key: _(name) for key, name in _EMPTY.items()}
        )
        self.roles: list[QComboBox] = []
        self.table = QTableWidget()
        style_as_list(self.table, _("First rows of the file"))
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setAlternatingRowColors(True)
        self.table.horizontalHeader().setDefaultAlignment(LEADING)
        self.summary = Label(wrap=True)
        left, self._right = QFormLayout(), QFormLayout()
        for form, boxes in ((left, (self.formats, self.tagsets)), (self._right, (self.empty, self.sheets))):
            form.setVerticalSpacing(6)
            for box in boxes:
                form.addRow(box.accessibleName(), box)
        self._right.setRowVisible(self.sheets, False)
        advice = _("Say what each column holds; the line under the table shows the result.")
        self.lay_out(
            Label(f"{cause} {advice}".strip(), wrap=True), row((left, 1), (self._right, 1), spacing=24),
            (self.table, 1), self.summary,
        )  # fmt: skip
        self.resize(1080, 560)
        for box in (self.formats, self.sheets):
            box.activated.connect(lambda: self._refresh(columns=None))
        for box in (self.tagsets, self.empty):
            box.activated.connect(self._assign)
        self.finished.connect(lambda: window.jobs.cancel_key(_JOB))
        self.accepted.connect(lambda: self._window.attempt(lambda: then(self.options)))
        self._refresh(columns=None)

    def _assign(self) -> None:
        self._refresh(tuple(Role(box.currentData()) for box in self.roles) or None)

    def _refresh(self, columns: tuple[Role, ...] | None) -> None:
        empty = self.empty.currentData()
        self.options = replace(
            self.options,
            format=self.formats.currentData() or None,
            tagset=self.tagsets.currentData() or None,
            sheet=self.sheets.currentData() or None,
            empty=Empty(empty) if empty else None,
            columns=columns,
        )
        self.proceed.setEnabled(False)
        self.summary.setText(_("Reading…"))
        self._window.jobs.start(
            _("Reading…"), partial(preview_of, self._path, self.options), self._show, key=_JOB
        )

    def _show(self, preview: Preview) -> None:
        if len(preview.sheets) > 1 and not self.sheets.count():
            for name in preview.sheets:
                self.sheets.addItem(name, name)
            self._right.setRowVisible(self.sheets, True)
        if self.options.columns is None:
            self._fill(preview)
            if preview.roles:
                # The guess on show becomes the user's answer, unless they change it.
                self._assign()
                return
        self.empty.setEnabled(preview.has_empty_cells)
        self.summary.setText(preview.summary)
        self.proceed.setEnabled(preview.readable)

    def _fill(self, preview: Preview) -> None:
        width, top = max(len(preview.header), len(preview.roles)), int(bool(preview.roles))
        names = preview.header or [_("Column {rank}").format(rank=rank + 1) for rank in range(width)]
        self.table.setRowCount(0)
        self.table.setColumnCount(width)
        self.table.setRowCount(top + len(preview.rows))
        self.table.setHorizontalHeaderLabels(names)
        for rank, cells in enumerate(preview.rows, top):
            for column, cell in enumerate(cells):
                self.table.setItem(rank, column, QTableWidgetItem(cell))
        titles = {role.value: _(title) for role, title in _ROLES.items()}
        self.roles = [
            choice(_("What “{name}” holds").format(name=name), titles, role)
            for name, role in zip(names, preview.roles, strict=False)
        ]
        earlier = self.sheets
        for column, box in enumerate(self.roles):
            self.table.setCellWidget(0, column, box)
            self.table.setRowHeight(0, box.sizeHint().height() + 2)
            self.table.horizontalHeader().setMinimumSectionSize(box.sizeHint().width())
            self.setTabOrder(earlier, box)
            earlier = box
            box.activated.connect(self._assign)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
