"""A report asked for in the window, as a value that a child process can carry out."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from postille.core.corpus.layer import Kind, Layer
from postille.core.corpus.text import Corpus
from postille.core.evaluation.agreement import Agreement
from postille.core.evaluation.ranking import sit_exam
from postille.core.evaluation.representative import DISPUTED
from postille.core.evaluation.rules import Rules
from postille.core.progress import Progress, portion
from postille.core.reports.contents import Selected, agreement_report, evaluation_report
from postille.core.reports.provenance import command_line
from postille.core.reports.writing import write_report

_SEGMENTATION = ("start", "end", "part", "opens")
_NEEDED = (*_SEGMENTATION, "form", "tag", "suggested", "status", "route", "probabilities", "seen", DISPUTED)


def snapshot(layer: Layer, rules: Rules) -> Layer:
    """A copy with only the columns that scoring reads."""
    columns = [column for column in layer.words.columns if column in (*_NEEDED, rules.column)]
    return Layer(layer.info, layer.words.copy(columns), layer.id)


@dataclass(frozen=True)
class ReportRequest:
    """Scores `layers` against `reference`; with no reference, measures their agreement."""

    path: Path
    project: str  # the name of its file, for the command that the report quotes
    corpus: Corpus
    reference: Layer | None
    layers: list[Layer]
    rules: Rules
    sections: list[str]
    selected: Selected | None = None

    def __call__(self, progress: Progress) -> Path:
        stage = partial(portion, progress)
        named = [word for layer in self.layers for word in ("--layer", layer.info.name)]
        if self.reference is None:
            people = [layer for layer in self.layers if layer.info.kind is Kind.ANNOTATION]
            taggers = [layer for layer in self.layers if layer.info.kind is Kind.PREDICTION]
            agreement = Agreement(self.corpus, people, taggers, self.rules, stage(0, 0.3))
            report = agreement_report(
                agreement, command_line("agree", [self.project, *named], self.rules), self.sections
            )
        else:
            evaluations = sit_exam(self.corpus, self.reference, self.layers, self.rules, stage(0, 0.15))
            arguments = [self.project, "--reference-layer", self.reference.info.name, *named]
            command = command_line("evaluate", arguments, self.rules)
            report = evaluation_report(evaluations, command, self.sections, self.selected, stage(0.15, 0.3))
        write_report(self.path, report, stage(0.3, 1))
        return self.path
