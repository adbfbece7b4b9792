"""Choosing what a report holds, and writing it in a child process."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from postille.core.errors import InputError
from postille.core.i18n import _, number
from postille.core.progress import Progress
from postille.core.reports.contents import OF_SEVERAL, SECTIONS, Selected
from postille.core.reports.request import ReportRequest, snapshot
from postille.core.reports.writing import FIGURE_SECTIONS, FORMATS, usual_sections
from postille.gui import preferences
from postille.gui.evaluation import line_up
from postille.gui.widgets import choosers
from postille.gui.widgets.forms import FormDialog, choice_box, tick_box
from postille.gui.widgets.layouts import column

if TYPE_CHECKING:
    from postille.gui.window import Window

_SECTIONS_OF = {
    "system": SECTIONS.keys() - set(OF_SEVERAL),
    "ranking": set(SECTIONS),
    "agreement": {"summary", "matrix", "errors"},
}


def make_report(window: "Window") -> None:
    workspace, subjects = window.workspace, {}
    if workspace.system:
        names = {"system": workspace.system.info.name, "reference": workspace.layer.info.name}
        subjects["system"] = _("“{system}” against “{reference}”").format(**names)
    if (count := len(line_up.ranked(workspace).chosen)) > 1:
        subjects["ranking"] = _("{count} systems against “{reference}”").format(
            count=count, reference=workspace.layer.info.name
        )
    if len(line_up.annotators(workspace)) > 1:
        subjects["agreement"] = _("Agreement between annotators")
    if not subjects:
        raise InputError(
            _("There is nothing to report yet. Tag the text, or choose a layer to compare with.")
        )
    if "agreement" not in subjects and workspace.comparison and not workspace.comparison.coverage.reviewed:
        raise InputError(_("There is nothing to report yet. Confirm or correct some words first."))
    ReportDialog(window, subjects).open()


def write_in_background(window: "Window", work: Callable[[Progress], Path]) -> None:
    """Write a report in a child process, then offer to open it."""

    def announce(path: Path) -> None:
        offers = {_("Open it"): lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path))}
        window.notices.post("report", _("Report written: {file}").format(file=path), offers)

    window.jobs.start(_("Writing the report…"), work, announce, isolated=True)


class ReportDialog(FormDialog):
    def __init__(self, window: "Window", subjects: dict[str, str]) -> None:
        super().__init__(window, _("Error report"), _("Save the report…"), self._save)
        assert window.page
        self._window, selection = window, window.workspace.selection
        self.subject = choice_box(_("Report on"), subjects, window.page.scores.current_tab)
        formats = {suffix: f"{_(title)} ({suffix})" for suffix, (_module, title) in FORMATS.items()}
        self.format = choice_box(_("Format"), formats, preferences.recall("report/format", ""))
        scopes = {"": _("all the errors")}
        if len(selection):
            scopes["selection"] = _("the selection: {title} ({count})").format(
                title=selection.title, count=number(len(selection))
            )
        self.scope = choice_box(_("Words listed"), scopes)
        self.sections = {key: tick_box(_(title)) for key, title in SECTIONS.items()}
        self.form.addRow(_("Report on"), self.subject)
        self.form.addRow(_("Format"), self.format)
        self.form.addRow(_("Sections"), column(*self.sections.values(), spacing=2))
        self.form.addRow(_("Words listed"), self.scope)
        for box in (self.subject, self.format):
            box.currentIndexChanged.connect(self._propose_sections)
        for tick in self.sections.values():
            tick.toggled.connect(self._check)
        self._propose_sections()

    def _propose_sections(self) -> None:
        suffix, possible = self.format.currentData(), _SECTIONS_OF[self.subject.currentData()]
        if usual_sections(suffix) == FIGURE_SECTIONS:
            possible = possible & set(FIGURE_SECTIONS)
        elif suffix not in (".html", ".pdf"):
            possible = possible - ({"charts"} if suffix == ".tex" else {"charts", "formulas"})
        for key, tick in self.sections.items():
            tick.setEnabled(key in possible)
            tick.setChecked(key in possible and key in usual_sections(suffix))
        self._check()

    def _chosen_sections(self) -> list[str]:
        return [key for key, tick in self.sections.items() if tick.isChecked()]

    def _check(self) -> None:
        sections = self._chosen_sections()
        self.proceed.setEnabled(bool(sections))
        self.scope.setEnabled("errors" in sections and self.subject.currentData() != "agreement")

    def _save(self) -> None:
        window, workspace, rules = self._window, self._window.workspace, self._window.workspace.rules
        suffix, subject, sections = (
            self.format.currentData(),
            self.subject.currentData(),
            self._chosen_sections(),
        )
        selection, selected = workspace.selection, None
        if self.scope.isEnabled() and self.scope.currentData():
            selected = Selected(selection.title, np.sort(selection.words))
        preferences.keep("report/format", suffix)
        stem = _("{project} report").format(project=workspace.project.path.stem)
        path = choosers.choose_destination(window, self.windowTitle(), stem, {suffix: _(FORMATS[suffix][1])})
        if path is None:
            return
        if subject == "system":
            layers = [workspace.system] if workspace.system else []
        else:
            layers = (line_up.ranked if subject == "ranking" else line_up.agreeing)(workspace).chosen
        reference = None if subject == "agreement" else snapshot(workspace.layer, rules)
        copies = [snapshot(layer, rules) for layer in layers]
        project = workspace.project
        write_in_background(
            window,
            ReportRequest(
                path, project.path.name, project.corpus, reference, copies, rules, sections, selected
            ),
        )
