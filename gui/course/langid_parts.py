"""The settings of language identification, and its chart."""

from math import log2

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from postille.core.course.langid.experiment import LENGTHS, Experiment
from postille.core.course.langid.methods import LONGEST_NGRAM, MOST_FEATURES, Bayes, Settings, Unit
from postille.core.i18n import _, number
from postille.gui.charts.chart import Chart
from postille.gui.course.inputs import whole_box
from postille.gui.course.pens import pen_for
from postille.gui.theme import colours
from postille.gui.widgets.forms import choice_box
from postille.gui.widgets.labels import Label
from postille.gui.widgets.layouts import column, row


class SettingsForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        usual = Settings()
        self.seed = whole_box(_("Seed"), 0, 9999, usual.seed)
        self.share = whole_box(_("Test share (%)"), 1, 99, round(100 * usual.test_share), 5)
        self.words = whole_box(_("Frequent words"), 1, MOST_FEATURES, usual.frequent_words, 10)
        self.ngrams = whole_box(_("Frequent n-grams"), 1, MOST_FEATURES, usual.frequent_ngrams, 50)
        kinds = {Bayes.MULTINOMIAL.value: _("multinomial"), Bayes.GAUSSIAN.value: _("Gaussian")}
        self.bayes = choice_box(_("Naive Bayes"), kinds, usual.bayes.value)
        units = {Unit.CHARACTERS.value: _("characters"), Unit.WORDS.value: _("words")}
        self.unit = choice_box(_("Counts of"), units, usual.unit.value)
        self.shortest = whole_box(_("Shortest n-gram"), 1, LONGEST_NGRAM, usual.ngram_range[0])
        self.longest = whole_box(_("Longest n-gram"), 1, LONGEST_NGRAM, usual.ngram_range[1])
        self.features = whole_box(_("Number of features"), 1, MOST_FEATURES, usual.features, 1000)
        lines = (
            (self.seed, self.share, self.words, self.ngrams),
            (self.bayes, self.unit, self.shortest, self.longest, self.features),
        )
        rows = [
            row(*(row(Label(box.accessibleName()), box) for box in line), None, spacing=18) for line in lines
        ]
        self.setLayout(column(*rows, spacing=4))
        for box in (*lines[0], self.shortest, self.longest, self.features):
            box.valueChanged.connect(self.changed)
        for choice in (self.bayes, self.unit):
            choice.setMinimumContentsLength(10)
            choice.currentIndexChanged.connect(self.changed)

    def read(self) -> Settings:
        return Settings(
            seed=self.seed.value(),
            test_share=self.share.value() / 100,
            frequent_words=self.words.value(),
            frequent_ngrams=self.ngrams.value(),
            unit=Unit(self.unit.currentData()),
            ngram_range=(self.shortest.value(), self.longest.value()),
            features=self.features.value(),
            bayes=Bayes(self.bayes.currentData()),
        )


class LengthChart(Chart):
    def __init__(self) -> None:
        super().__init__(_("Accuracy against length"))
        self._experiment: Experiment | None = None
        self._legend = self.addLegend(offset=(-10, -10))
        self.getAxis("bottom").setTicks([[(log2(length), number(length)) for length in LENGTHS]])
        self.setXRange(log2(LENGTHS[0]), log2(LENGTHS[-1]), padding=0.05)
        self.use_percent_axis("left")
        self.showGrid(y=True, alpha=0.5)

    def show_experiment(self, experiment: Experiment | None) -> None:
        self._experiment = experiment
        self.redraw()

    def draw(self) -> None:
        theme = colours()
        self.setLabel("bottom", _("Characters"), color=theme.muted.name())
        self._legend.setLabelTextColor(theme.ink)
        if experiment := self._experiment:
            lengths = [log2(at.characters) for at in experiment.by_length]
            for rank, (ink, symbol) in enumerate(
                ((theme.muted, "s"), (theme.error, "t1"), (theme.accent, "o"))
            ):
                accuracies = [at.accuracies[rank] for at in experiment.by_length]
                marks = {"symbol": symbol, "symbolSize": 8, "symbolBrush": ink, "symbolPen": None}
                pen, name = pen_for(self, ink, 2), experiment.methods[rank].title
                self.plot(lengths, accuracies, pen=pen, name=name, antialias=True, **marks)
