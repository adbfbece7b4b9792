"""The metrics explained with the user's own counts, for a reader who cannot click on them."""

from dataclasses import dataclass

from postille.core.evaluation.evaluation import Evaluation
from postille.core.evaluation.explanations import Explanation
from postille.core.reports import classes, overview
from postille.core.reports.model import Paragraph, Value


@dataclass(frozen=True, kw_only=True)
class Definition(Paragraph):
    """A paragraph whose name, meaning and formula a page may set apart."""

    parts: Explanation


def formulas(evaluation: Evaluation) -> list[Definition]:
    """Those of a class are worked out for the class that has the most errors."""
    confusion, scores = evaluation.comparison.confusion, evaluation.scores
    rows = [classes.class_row(confusion, scores, code) for code in confusion.shown(1)]
    if evaluation.is_accuracy:
        averages = (row[:4] for row in classes.average_table(scores).rows)
        rows = [*map(list, overview.summary_table(evaluation).rows), *rows, *map(list, averages)]
    found = (cell.explain() for row in rows for cell in row if isinstance(cell, Value) and cell.explain)
    return [Definition(f"{each.title}. {each.meaning} {each.formula}", parts=each) for each in found]
