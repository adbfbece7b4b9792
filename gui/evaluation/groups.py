"""The tabs that take several layers at once: the ranking of systems, and the agreement of annotators."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QPushButton

from postille.core.corpus.layer import Kind, Layer
from postille.core.corpus.words import Words
from postille.core.evaluation.agreement import Agreement
from postille.core.evaluation.ranking import sit_exam
from postille.core.i18n import _
from postille.core.progress import Progress
from postille.core.reports import annotators, overview, provenance, systems
from postille.core.reports.model import Paragraph
from postille.core.reports.request import snapshot
from postille.gui.evaluation.line_up import LineUp, agreeing, ranked
from postille.gui.evaluation.tabs import Blocks, SheetTab
from postille.gui.scores.report_tab import Work
from postille.gui.widgets.buttons import button
from postille.gui.widgets.labels import caption
from postille.gui.widgets.layouts import row

if TYPE_CHECKING:
    from postille.gui.window import Window


class GroupTab(SheetTab):
    def __init__(self, window: "Window", title: str, line_up: LineUp, commands: Mapping[str, str]) -> None:
        super().__init__(window.workspace, title)
        self.line_up = line_up
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._list_layers)
        chooser = QPushButton(_("Layers"))
        chooser.setMenu(self.menu)
        buttons = [button(label, window.commands[name].trigger) for name, label in commands.items()]
        self.body.insertLayout(0, row(chooser, None, *buttons, margin=4))

    def snapshots(self) -> list[Layer]:
        return [snapshot(layer, self.workspace.rules) for layer in self.line_up.chosen]

    def _list_layers(self) -> None:
        self.menu.clear()
        chosen = self.line_up.chosen
        for layer in self.line_up.candidates:
            entry = self.menu.addAction(caption(layer.info.name))
            entry.setCheckable(True)
            entry.setChecked(layer in chosen)
            entry.toggled.connect(lambda taken, layer=layer: self._take(layer, taken))

    def _take(self, layer: Layer, taken: bool) -> None:
        self.line_up.take(layer, taken)
        self.outdate()
        self.refresh()


class RankingTab(GroupTab):
    def __init__(self, window: "Window", title: str) -> None:
        commands = {"add_systems": _("Add files…"), "add_system_folder": _("Add a folder…")}
        super().__init__(window, title, ranked(window.workspace), commands)

    def prepare(self) -> tuple[Words, Work[Blocks]]:
        workspace, layers = self.workspace, self.snapshots()
        corpus, rules, reference = (
            workspace.project.corpus,
            workspace.rules,
            snapshot(workspace.layer, workspace.rules),
        )
        if len(layers) < 2:
            return self.saying(_("To rank systems, tag the text with another pipeline, or add tagged files."))

        def work(progress: Progress) -> Blocks:
            evaluations = sit_exam(corpus, reference, layers, rules, progress)
            first = evaluations[0]
            blocks: Blocks = [] if first.is_accuracy else [Paragraph(overview.verdict(first))]
            blocks += [systems.ranking_table(evaluations), systems.duel_table(evaluations)]
            if first.comparison.common.through_upos:
                blocks.append(Paragraph(provenance.describe_tagset(first.comparison.common)))
            cautions = (caution for each in evaluations for caution in overview.cautions(each.comparison))
            return [*dict.fromkeys(cautions), *blocks]

        return reference.words, work


class AgreementTab(GroupTab):
    def __init__(self, window: "Window", title: str) -> None:
        commands = {"add_annotators": _("Add files…"), "adjudicate": _("Adjudicate…")}
        super().__init__(window, title, agreeing(window.workspace), commands)

    def prepare(self) -> tuple[Words, Work[Blocks]]:
        corpus, rules, layers = self.workspace.project.corpus, self.workspace.rules, self.snapshots()
        people = [layer for layer in layers if layer.info.kind is Kind.ANNOTATION]
        taggers = [layer for layer in layers if layer.info.kind is Kind.PREDICTION]
        if len(people) < 2:
            return self.saying(
                _("Agreement needs two annotators. Give each a copy, then add their files here.")
            )

        def work(progress: Progress) -> Blocks:
            agreement = Agreement(corpus, people, taggers, rules, progress)
            if agreement.observed is None:
                return [Paragraph(annotators.agreement_verdict(agreement))]
            return [*annotators.agreement_cautions(agreement), *annotators.agreement_tables(agreement)]

        return people[0].words, work
