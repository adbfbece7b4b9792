"""The scoring rules: what is scored, how it is averaged, and which errors count for less."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QDialogButtonBox, QDoubleSpinBox, QListWidget

from postille.core.evaluation.common_tagset import join_groups
from postille.core.evaluation.confusion import NOT_ALIGNED, title_of
from postille.core.evaluation.rules import COLUMNS, Rules
from postille.core.i18n import _, language, number
from postille.gui.widgets.buttons import button
from postille.gui.widgets.forms import FormDialog, choice_box, tick_box
from postille.gui.widgets.labels import Label
from postille.gui.widgets.layouts import column, row
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.window import Window

_ERRORS_TRIED = 50


def edit_rules(window: "Window") -> None:
    RulesDialog(window).open()


class RulesDialog(FormDialog):
    def __init__(self, window: "Window") -> None:
        workspace = window.workspace
        super().__init__(window, _("Scoring rules"), _("Apply"), lambda: workspace.set_rules(self.rules()))
        self._rules = workspace.rules
        texts = {"": _("all the texts")} | {text.name: text.name for text in workspace.project.corpus.texts}
        self.column = choice_box(_("What is scored"), {name: _(title) for name, title in COLUMNS.items()})
        self.text = choice_box(_("Texts"), texts)
        self.punctuation = tick_box(_("Count punctuation"))
        self.strict = tick_box(_("Strict: leave contractions as they are, as the UD scorer does"))
        self.zero = tick_box(_("In averages, count an undefined ratio as 0"))
        self.beta = _decimal_box(_("β of the F score"), 0.01, 1000)
        hint = Label(_("above 1 favours recall, below 1 precision"), muted=True)

        tags = {label: title_of(label) for label in _labels(workspace)}
        errors = workspace.comparison.confusion.errors(_ERRORS_TRIED) if workspace.comparison else []
        pairs = (error[:2] for error in errors if error[0] in tags and error[1] in tags)
        expected, predicted = next(pairs, ("AUX", "VERB"))
        self.expected = choice_box(_("Reference"), tags, expected)
        self.predicted = choice_box(_("Prediction"), tags | {NOT_ALIGNED: title_of(NOT_ALIGNED)}, predicted)
        self.cost = _decimal_box(_("Cost"), 0, 1000)
        self.cost.setValue(0.5)
        self.merge_button = button(_("Merge the two"), self._merge)
        self.cost_button = button(_("Set this cost"), self._set_cost)
        self.remove_button = button(_("Remove"), self._remove)
        self.listed = QListWidget()
        self.listed.setAccessibleName(_("Merges and costs"))
        self.listed.setFixedHeight(5 * self.fontMetrics().height())
        self.listed.currentRowChanged.connect(lambda rank: self.remove_button.setEnabled(rank >= 0))

        self.form.addRow(_("What is scored"), row((self.column, 1), (self.text, 1)))
        self.form.addRow("", column(self.punctuation, self.strict, self.zero, spacing=2))
        self.form.addRow(_("β of the F score"), row(self.beta, (hint, 1)))
        self.form.addRow(
            Label(
                _("Errors are not all equal: merge two tags, or give a confusion a cost other than 1."),
                muted=True,
                wrap=True,
            )
        )
        self.form.addRow(_("Confusion"), row((self.expected, 1), Label(_("tagged")), (self.predicted, 1)))
        self.form.addRow("", row(self.merge_button, None, self.cost, self.cost_button))
        self.form.addRow(_("Merges and costs"), row((self.listed, 1), column(self.remove_button, None)))
        reset = self.buttons.addButton(_("Usual rules"), QDialogButtonBox.ButtonRole.ResetRole)
        reset.setAutoDefault(False)
        reset.clicked.connect(lambda: self._show(Rules()))
        for box in (self.expected, self.predicted):
            box.currentIndexChanged.connect(self._follow_pair)
        self._follow_pair()
        self._show(self._rules)

    def rules(self) -> Rules:
        return replace(
            self._rules,
            column=self.column.currentData(),
            text=self.text.currentData(),
            punctuation=self.punctuation.isChecked(),
            strict=self.strict.isChecked(),
            undefined_as_zero=self.zero.isChecked(),
            beta=self.beta.value(),
        )

    def _show(self, rules: Rules) -> None:
        self._rules = rules
        for box, value in ((self.column, rules.column), (self.text, rules.text)):
            box.setCurrentIndex(max(box.findData(value), 0))
        self.punctuation.setChecked(rules.punctuation)
        self.strict.setChecked(rules.strict)
        self.zero.setChecked(rules.undefined_as_zero)
        self.beta.setValue(rules.beta)
        self.listed.clear()
        self.listed.addItems([" + ".join(group) for group in rules.merges])
        self.listed.addItems(
            [f"{row} → {title_of(column)} · {number(cost, 2)}" for row, column, cost in rules.costs]
        )
        self.remove_button.setEnabled(False)

    def _pair(self) -> tuple[str, str]:
        return self.expected.currentData() or "", self.predicted.currentData()

    def _follow_pair(self) -> None:
        expected, predicted = self._pair()
        self.merge_button.setEnabled(predicted not in (expected, NOT_ALIGNED))
        self.cost_button.setEnabled(predicted != expected)

    def _merge(self) -> None:
        self._show(replace(self.rules(), merges=tuple(join_groups([*self._rules.merges, self._pair()]))))

    def _set_cost(self) -> None:
        others = [cost for cost in self._rules.costs if cost[:2] != self._pair()]
        self._show(replace(self.rules(), costs=(*others, (*self._pair(), self.cost.value()))))

    def _remove(self) -> None:
        rank, merges, costs = self.listed.currentRow(), list(self._rules.merges), list(self._rules.costs)
        if rank < len(merges):
            del merges[rank]
        else:
            del costs[rank - len(merges)]
        self._show(replace(self.rules(), merges=tuple(merges), costs=tuple(costs)))


def _labels(workspace: Workspace) -> list[str]:
    """The labels of the matrix as it would be with nothing merged."""
    comparison = workspace.comparison
    if comparison is None or (comparison.rules.column == "tag" and not comparison.common.through_upos):
        theirs = workspace.system.words.vocabulary("tag").strings[1:] if workspace.system else []
        return sorted({*workspace.tagset.names, *theirs})
    groups = {"+".join(group): group for group in join_groups(comparison.rules.merges)}
    shown = [comparison.confusion.labels[code] for code in comparison.confusion.shown()]
    return sorted({member for label in shown for member in groups.get(label, [label])})


def _decimal_box(name: str, low: float, high: float) -> QDoubleSpinBox:
    box = QDoubleSpinBox(minimum=low, maximum=high, singleStep=0.25)
    box.setAccessibleName(name)
    box.setLocale(QLocale(language()))
    return box
