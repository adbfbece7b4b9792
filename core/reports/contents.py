"""Puts the chosen sections together into a report."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

from postille.core.corpus.words import Indices
from postille.core.evaluation.agreement import Agreement
from postille.core.evaluation.evaluation import Evaluation
from postille.core.evaluation.ranking import ranked
from postille.core.evaluation.summary import agreement_json, exam_json
from postille.core.i18n import N_, _, number
from postille.core.progress import Progress, no_progress
from postille.core.reports import classes, overview, provenance, why
from postille.core.reports.annotators import agreement_cautions, agreement_tables, agreement_verdict
from postille.core.reports.formulas import formulas
from postille.core.reports.listing import contrast_listing, disagreement_listing, error_listing
from postille.core.reports.model import Block, Matrix, Paragraph, Report, Section, Table
from postille.core.reports.systems import duel_table, ranking_table

SECTIONS = {
    "ranking": N_("Ranking"),
    "contrasts": N_("Right for one system, wrong for another"),
    "summary": N_("Summary"),
    "classes": N_("Scores by class"),
    "formulas": N_("The metrics explained"),
    "analysis": N_("Why this score?"),
    "charts": N_("Charts"),
    "matrix": N_("Confusion matrix"),
    "errors": N_("Errors in context"),
}
_MOST_CHARTED = 4
OF_SEVERAL = ("ranking", "contrasts")


@dataclass(frozen=True)
class Selected:
    """The words to list, in place of all the errors."""

    name: str
    words: Indices


def evaluation_report(
    evaluations: Sequence[Evaluation],
    command: str,
    sections: Collection[str] = SECTIONS,
    selected: Selected | None = None,
    progress: Progress = no_progress,
) -> Report:
    """For one system, or for several that sat the same exam."""
    order = [evaluation for _rank, evaluation in ranked(evaluations)]
    several, best = len(order) > 1, order[0]
    found = []
    if several and "ranking" in sections:
        found.append(Section(_("Ranking"), [ranking_table(order), duel_table(order)]))
    if several and "contrasts" in sections:
        title, leaders = _(SECTIONS["contrasts"]), [each.comparison for each in order[:_MOST_CHARTED]]
        found.append(Section(title, [contrast_listing(title, leaders)]))
    for rank, evaluation in enumerate(order):
        for key in SECTIONS:
            progress(rank / len(order))
            wanted = key in sections and rank < {"charts": _MOST_CHARTED, "formulas": 1}.get(key, len(order))
            if wanted and (blocks := section_blocks(evaluation, key, selected)):
                found.append(Section(_(SECTIONS[key]), blocks, evaluation.name if several else ""))
    if several:
        title = _("{count} systems against “{reference}”")
        lead = _("First: {name}.").format(name=best.name) + " " + overview.verdict(best)
    else:
        title, lead = _("“{system}” against “{reference}”"), overview.verdict(best)
    title = title.format(count=len(order), system=best.name, reference=best.comparison.reference.info.name)
    facts = provenance.comparison_facts([evaluation.comparison for evaluation in order], command)
    notes = (caution.text for evaluation in order for caution in overview.cautions(evaluation.comparison))
    if cautions := "\n".join(dict.fromkeys(notes)):
        facts.insert(0, (_("Caution"), cautions))
    if selected:
        facts.insert(0, (_("Words listed"), selected.name))
    return Report(title, lead, facts, found, partial(exam_json, evaluations))


def section_blocks(evaluation: Evaluation, key: str, selected: Selected | None = None) -> list[Block]:
    comparison, scores = evaluation.comparison, evaluation.scores
    blocks: list[Block | None] = []
    if key == "summary":
        blocks = [overview.summary_table(evaluation), overview.apart_table(evaluation)]
        if selected:
            blocks.insert(0, overview.selection_table(comparison, selected.name, selected.words))
        if evaluation.is_accuracy:
            blocks.append(classes.average_table(scores, comparison))
        if scores.scored:
            blocks.append(overview.segmentation_table(evaluation))
        blocks.append(overview.differences_table(comparison))
    elif not scores.scored:
        return []
    elif key == "classes":
        blocks = [classes.class_table(comparison.confusion, scores, comparison)]
    elif key == "formulas":
        blocks = [*formulas(evaluation)]
    elif key == "matrix":
        blocks = [Matrix(_("Confusion matrix"), comparison.confusion)]
    elif key == "analysis":
        blocks = [why.form_table(comparison, selected.words)] if selected else [*why.why_tables(evaluation)]
    elif key == "charts":
        blocks = [classes.class_bars(comparison.confusion, scores, comparison), why.calibration(evaluation)]
    elif key == "errors":
        return _listed_words(evaluation, selected)
    return [block for block in blocks if block and not (isinstance(block, Table) and not block.rows)]


def agreement_report(agreement: Agreement, command: str, sections: Collection[str] = SECTIONS) -> Report:
    found = [Section(_("Agreement"), [*agreement_tables(agreement)])] if "summary" in sections else []
    names = [layer.info.name for layer in agreement.annotators]
    if "matrix" in sections and len(names) == 2 and agreement.observed is not None:
        axes = _("Rows: {first}; columns: {second}").format(first=names[0], second=names[1])
        found.append(
            Section(
                _("Confusion matrix"), [Matrix(_("Confusion matrix"), agreement.pairs[0].confusion, axes)]
            )
        )
    if "errors" in sections:
        found.append(Section(_("Disagreements"), [disagreement_listing(agreement)]))
    cautions = "\n".join(caution.text for caution in agreement_cautions(agreement))
    column, compared = agreement.rules.column, agreement.size
    covered = _("{compared} of {total} words reviewed by at least two annotators")
    facts = [
        *[(_("Caution"), cautions)] * bool(cautions),
        *(
            (provenance.describe_layer(layer), "sha256:" + provenance.checksum(layer, column))
            for layer in agreement.layers
        ),
        (_("Tagset"), provenance.describe_tagset(agreement.common)),
        (_("Coverage"), covered.format(compared=number(compared), total=number(len(agreement.compared)))),
        *provenance.method_facts(agreement.rules, command),
    ]
    title = _("Agreement between {names}").format(names=", ".join(names))
    return Report(title, agreement_verdict(agreement), facts, found, partial(agreement_json, agreement))


def _listed_words(evaluation: Evaluation, selected: Selected | None) -> list[Block]:
    comparison = evaluation.comparison
    if selected is None:
        listing = error_listing(comparison, _("Errors in context"), comparison.error_words())
        return [listing] if listing.rows else [Paragraph(_("There is no error.")), listing]
    return [error_listing(comparison, selected.name, selected.words[comparison.scored[selected.words]])]
