"""A language identification experiment, as a report."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path

from postille.core.course.classifier.outcome import Outcome, judge
from postille.core.course.classifier.report import outcome_sections, ranking_table, verdict
from postille.core.course.classifier.summary import Json, outcomes_json
from postille.core.course.langid.experiment import Experiment, Verdict
from postille.core.course.reporting import reproduction
from postille.core.i18n import _, number, percent
from postille.core.reports.classes import confusion_table
from postille.core.reports.model import Cell, Report, Section, Table, share


def outcomes_of(experiment: Experiment) -> list[Outcome]:
    return [judge(experiment.items, system) for system in experiment.items.systems]


def split_sentence(experiment: Experiment) -> str:
    message = _(
        "{languages} languages; {training} passages for training, {test} for the test; "
        "repeats left out: {repeats}."
    )
    return message.format(
        languages=number(len(experiment.languages)),
        training=number(experiment.training_passages),
        test=number(len(experiment.items)),
        repeats=number(experiment.repeats),
    )


def length_table(experiment: Experiment) -> Table:
    rows: list[list[Cell]] = [
        [at.characters, at.passages, *map(share, at.accuracies)] for at in experiment.by_length
    ]
    headers = [_("Characters"), _("Passages"), *(method.title for method in experiment.methods)]
    note = _("Each test passage that is long enough is cut to its first characters.")
    return Table(_("Accuracy against length"), headers, rows, note)


def verdict_table(passage: str, verdicts: list[Verdict]) -> Table:
    rows: list[list[Cell]] = [
        [
            found.method,
            found.language or _("(no answer)"),
            " · ".join(f"{language} {percent(score, 0)}" for language, score in found.best),
        ]
        for found in verdicts
    ]
    return Table(passage, [_("Method"), _("Verdict"), _("Best scores")], rows)


def langid_report(
    experiment: Experiment, folder: Path, passages: list[str], *, brief: bool = False
) -> Report:
    """`passages` are the user's own, to identify. A brief report has no matrix and lists no passage."""
    outcomes, settings = outcomes_of(experiment), experiment.settings
    verdicts = {passage: experiment.identify(passage) for passage in passages}
    sections = [Section(_("Ranking"), [ranking_table(outcomes), length_table(experiment)])]
    if brief:
        mistaken = (outcome for outcome in outcomes if outcome.wrong.any())
        sections += [Section("", [confusion_table(each.confusion)], each.system.name) for each in mistaken]
    else:
        sections += outcome_sections(outcomes)[1:]
    if verdicts:
        sections.append(Section(_("Verdicts"), [verdict_table(*pair) for pair in verdicts.items()]))
    options: list[object] = []
    for name, value in asdict(settings).items():
        options += ["--" + name.replace("_", "-"), *(value if isinstance(value, tuple) else [value])]
    facts = [(_("Split"), split_sentence(experiment)), *reproduction("langid", [folder, *options])]

    title = _("Language identification on “{name}”").format(name=experiment.items.name)
    return Report(
        title, verdict(outcomes), facts, sections, partial(_as_json, experiment, outcomes, verdicts)
    )


def _as_json(experiment: Experiment, outcomes: list[Outcome], verdicts: dict[str, list[Verdict]]) -> Json:
    systems = outcomes_json(outcomes)["systems"]
    for rank, system in enumerate(systems):
        system["name"] = experiment.methods[rank].name
        system["by_length"] = [
            {"characters": at.characters, "passages": at.passages, "accuracy": at.accuracies[rank]}
            for at in experiment.by_length
        ]
        system["misclassified"] = list(_misclassified(outcomes[rank]))
        system["verdicts"] = {passage: found[rank].language for passage, found in verdicts.items()}
    return {
        "systems": systems,
        "languages": experiment.languages,
        "training_passages": experiment.training_passages,
        "test_passages": len(experiment.items),
        "repeats": experiment.repeats,
        "settings": asdict(experiment.settings),
    }


def _misclassified(outcome: Outcome) -> Iterator[Json]:
    for row in outcome.wrong.nonzero()[0].tolist():
        reference, predicted = outcome.labels_of(row)
        yield {"text": outcome.items.text(row), "reference": reference, "predicted": predicted}
