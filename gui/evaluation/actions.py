"""The Evaluate menu, and the tabs that it adds beside the matrix."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from postille.core.i18n import N_, _
from postille.gui.actions import Action, Menu, Needs, later
from postille.gui.evaluation import line_up
from postille.gui.scores.lazy_tab import LazyTab

if TYPE_CHECKING:
    from postille.gui.window import Window

_TABS = {
    "details": N_("Details"),
    "why": N_("Why?"),
    "charts": N_("Charts"),
    "ranking": N_("Ranking"),
    "agreement": N_("Agreement"),
}


def attach(window: "Window") -> None:
    assert window.page
    page, workspace = window.page, window.workspace
    for name, title in _TABS.items():
        page.scores.add_tab(name, LazyTab(partial(_build_tab, window, name)), _(title))
    adjudicating = False

    def follow_layers() -> None:
        nonlocal adjudicating
        # A single tagger and a single person need neither of these.
        page.scores.offer_tab("ranking", len(line_up.ranked(workspace).chosen) > 1)
        page.scores.offer_tab("agreement", len(line_up.annotators(workspace)) > 1)
        if "adjudicates" in workspace.layer.info.details and not adjudicating:
            from postille.gui.evaluation.adjudicating import AdjudicationBar

            adjudicating = True
            page.centre.addWidget(AdjudicationBar(workspace, page))

    workspace.layers_changed.connect(follow_layers)
    # A layer counts from its first reviewed or tagged word.
    workspace.idle.connect(follow_layers)
    follow_layers()


def _build_tab(window: "Window", name: str) -> QWidget:
    from postille.gui.evaluation import groups, tabs

    assert window.page
    title, workspace = _(_TABS[name]), window.workspace
    builders: dict[str, Callable[[], tabs.SheetTab | tabs.ChartsTab]] = {
        "details": partial(tabs.SystemTab, workspace, title, tabs.details),
        "why": partial(tabs.SystemTab, workspace, title, tabs.reasons),
        "charts": partial(tabs.ChartsTab, workspace, title),
        "ranking": partial(groups.RankingTab, window, title),
        "agreement": partial(groups.AgreementTab, window, title),
    }
    tab = builders[name]()
    tab.explained.connect(window.page.scores.explainer.explain)
    tab.done.connect(window.focus_words)
    return tab


def _show_tab(name: str, window: "Window") -> None:
    assert window.page
    window.page.scores.show_tab(name)


def _select_errors(window: "Window") -> None:
    assert window.page
    window.page.scores.matrix.choose_errors()


def _action(id: str, title: str, run: Callable[["Window"], object], group: int) -> Action:
    return Action(id, title, run, Menu.EVALUATE, group)


ACTIONS = [
    _action("rules", N_("Scoring rules…"), later("evaluation.rules_dialog.edit_rules"), 10),
    Action(
        "select_errors", N_("Select all errors"), _select_errors, Menu.EVALUATE, 10, needs=Needs.COMPARISON
    ),
    _action("metrics", N_("All the metrics"), partial(_show_tab, "details"), 20),
    _action("why", N_("Why this score?"), partial(_show_tab, "why"), 20),
    _action("charts", N_("Charts"), partial(_show_tab, "charts"), 20),
    _action("ranking", N_("Rank the systems"), partial(_show_tab, "ranking"), 30),
    _action("add_systems", N_("Add files to rank…"), later("evaluation.bringing_in.add_systems"), 30),
    _action(
        "add_system_folder",
        N_("Add a folder of students' files…"),
        later("evaluation.bringing_in.add_folder"),
        30,
    ),
    _action("annotator_copy", N_("Make a copy for an annotator…"), later("evaluation.copying.make_copy"), 40),
    _action(
        "add_annotators",
        N_("Bring in annotators' files…"),
        later("evaluation.bringing_in.add_annotators"),
        40,
    ),
    _action("agreement", N_("Agreement between annotators"), partial(_show_tab, "agreement"), 40),
    _action("adjudicate", N_("Adjudicate…"), later("evaluation.adjudicating.adjudicate"), 40),
    _action(
        "undecided", N_("Go to the disagreements to decide"), later("evaluation.adjudicating.resume"), 40
    ),
    Action(
        "report",
        N_("Error report…"),
        later("evaluation.report_dialog.make_report"),
        Menu.EVALUATE,
        60,
        ("Ctrl+R",),
        exports=True,
    ),
]
