"""A system's headline figures, and what a reader must know before quoting them."""

from functools import partial

import numpy as np

from postille.core.corpus.layer import Kind
from postille.core.corpus.words import Indices
from postille.core.evaluation import explanations
from postille.core.evaluation.anchoring import differences_of
from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.evaluation import Evaluation
from postille.core.evaluation.ranking import why_unscorable
from postille.core.evaluation.standing import Standing, Trait
from postille.core.i18n import _, ngettext, number, percent
from postille.core.reports.model import Cell, Paragraph, Table, Value, measure, of_errors, share


def verdict(evaluation: Evaluation) -> str:
    """The result in a sentence, or the reason why there is none."""
    coverage, scores = evaluation.coverage, evaluation.scores
    if not scores.scored and coverage.seen:
        return _("No accuracy: the tagger was trained on all of the reviewed sentences.")
    if not scores.scored:
        return _("No accuracy yet: no reviewed word can be scored.")
    if evaluation.comparison.rules.seen:
        message = _("No accuracy: these are training sentences. Right answers: {correct} of {scored}.")
        return message.format(correct=number(scores.correct), scored=number(scores.scored))
    if sample := evaluation.sample:
        return _(
            "Accuracy estimated from the random sample: {accuracy} (95% interval: {span}), on {scored} "
            "words. The other reviewed words were picked out, and count only in the matrix."
        ).format(
            accuracy=percent(sample.accuracy, 2),
            span=explanations.span(sample.interval),
            scored=number(sample.words),
        )
    if not coverage.representative:
        return _(
            "No accuracy yet: the reviewed words were picked out, not read in unbroken runs or drawn at "
            "random. Corrections so far: {corrections}."
        ).format(corrections=number(coverage.corrections))
    return _("Accuracy {accuracy} (95% interval: {span}), {correct} right out of {scored}.").format(
        accuracy=percent(scores.accuracy, 2),
        span=explanations.span(evaluation.interval),
        correct=number(scores.correct),
        scored=number(scores.scored),
    )


def accuracy_value(evaluation: Evaluation) -> Value:
    explain = partial(explanations.accuracy, evaluation.scores)
    return of_errors(share(evaluation.accuracy, evaluation.comparison.error_words, explain))


def interval_value(evaluation: Evaluation) -> Value:
    found, sentences = evaluation.interval, int(np.count_nonzero(evaluation.sentence_words))
    explain = partial(explanations.interval, found, sentences) if found else None
    scored = partial(evaluation.comparison.words_standing, Standing.SCORED)
    return Value(None, words=scored, explain=explain, written=explanations.span(found))


def summary_table(evaluation: Evaluation) -> Table:
    comparison, scores, rules = evaluation.comparison, evaluation.scores, evaluation.comparison.rules
    errors, honest = comparison.error_words, evaluation.honest
    rows: list[list[Cell]] = [
        [_("Accuracy"), accuracy_value(evaluation)],
        [_("95% interval"), interval_value(evaluation)],
    ]
    if rules.merges:
        explain = partial(
            explanations.plain_accuracy, scores.correct - evaluation.coverage.merged, scores.scored
        )
        merged = partial(comparison.words_with, Trait.MERGED)
        rows.append([_("Plain accuracy"), share(honest(comparison.plain_accuracy), merged, explain)])
    if rules.costs:
        explain = partial(explanations.weighted_accuracy, comparison.cost, scores.scored)
        rows.append(
            [_("Weighted accuracy"), of_errors(share(honest(comparison.weighted_accuracy), errors, explain))]
        )
    by_sentence = partial(explanations.sentence_accuracy, *evaluation.flawless_sentences)
    majority = partial(comparison.words_labelled, scores.majority[0]) if scores.majority else None
    rows += [
        [_("Sentence accuracy"), of_errors(share(evaluation.sentence_accuracy, errors, by_sentence))],
        [_("Majority baseline"), share(scores.baseline, majority, partial(explanations.baseline, scores))],
        [_("Words scored"), Value(scores.scored, words=partial(comparison.words_standing, Standing.SCORED))],
        [_("Errors"), Value(scores.scored - scores.correct, words=errors)],
    ]
    return Table(_("Scores"), ["", _("Value")], rows)


def selection_table(comparison: Comparison, name: str, words: Indices) -> Table:
    scored, wrong = int(comparison.scored[words].sum()), int(comparison.wrong[words].sum())
    rows: list[list[Cell]] = [[_("Words"), len(words)], [_("Words scored"), scored], [_("Errors"), wrong]]
    return Table(name, ["", _("Value")], rows, _("The scores below are those of the whole comparison."))


def apart_table(evaluation: Evaluation) -> Table:
    """The words that were left out of the score, or counted in a way of their own."""
    comparison, coverage = evaluation.comparison, evaluation.coverage
    unreviewed = coverage.total - coverage.reviewed - coverage.unsure
    left_out = [
        (_("Left out: not reviewed"), unreviewed, Standing.UNREVIEWED),
        (_("Left out: marked unsure"), coverage.unsure, Standing.UNSURE),
        (_("Left out: missing or written differently in the system"), coverage.skipped, Standing.SKIPPED),
        (_("Left out: in the tagger's training sentences"), coverage.seen, Standing.SEEN),
        (_("Left out: not scored for another system"), coverage.not_shared, Standing.NOT_SHARED),
        (_("Left out: punctuation"), coverage.punctuation, Standing.PUNCTUATION),
        (_("Left out: the reference gives no answer"), coverage.undecided, Standing.UNDECIDED),
    ]
    special = [
        (_("Whole contractions, expanded before scoring"), coverage.contractions, Trait.CONTRACTION),
        (_("Right because a tag has several meanings"), coverage.ambiguous, Trait.AMBIGUOUS),
    ]
    rows: list[list[Cell]] = [
        [name, Value(n, words=partial(comparison.words_standing, why))] for name, n, why in left_out if n
    ]
    rows += [[name, Value(n, words=partial(comparison.words_with, why))] for name, n, why in special if n]
    if seen := evaluation.on_training_sentences:
        fit = seen.scores.accuracy if seen.coverage.representative else None
        rows.append([_("Right in training sentences (not an accuracy)"), share(fit, seen.error_words)])
    return Table(_("Words counted apart"), ["", _("Words")], rows)


def segmentation_table(evaluation: Evaluation) -> Table:
    cut = evaluation.segmentation
    rows: list[list[Cell]] = []
    for name, found in ((_("Sentences"), cut.sentences), (_("Tokens"), cut.tokens), (_("Words"), cut.words)):

        def missed(words: Indices = found.missed) -> Indices:
            return words

        explain = partial(explanations.segmentation, name, found.correct, found.expected, found.predicted)
        ratios = [
            of_errors(measure(metric, getattr(found, metric), missed, explain))
            for metric in ("precision", "recall", "f")
        ]
        rows.append([name, *ratios, Value(len(found.missed), words=missed)])
    note = _("A word that the system cut differently counts as wrong, in the column “not aligned”.")
    return Table(_("Segmentation"), ["", _("Precision"), _("Recall"), "F", _("Missed")], rows, note)


def differences_table(comparison: Comparison) -> Table:
    count, passages = differences_of(comparison.system)
    corpus, words = comparison.corpus, comparison.reference.words
    rows: list[list[Cell]] = []
    counted, line = 0, 1
    for offset, ours, theirs in passages:
        found, text = words.between(offset, offset + max(len(ours), 1)), corpus.text_at(offset)
        if not text.start <= counted <= offset:
            counted, line = text.start, 1
        counted, line = offset, line + corpus.content.count("\n", counted, offset)
        rows.append([text.name, Value(line, words=partial(np.array, found, int)), ours, theirs])
    note = _("Passages skipped: {count}. The first {listed} are listed.").format(
        count=number(count), listed=number(len(rows))
    )
    headers = [_("Text"), _("Line"), _("In the reference"), _("In the system")]
    return Table(_("Passages that differ"), headers, rows, note * (count > len(rows)))


def cautions(comparison: Comparison) -> list[Paragraph]:
    """What makes this score mean less, or something other, than it seems."""
    reference, system, coverage = comparison.reference.info, comparison.system.info, comparison.coverage
    found = []
    if reference.kind is Kind.PREDICTION:
        found.append(
            _("Nobody reviewed the reference, “{name}”: this is agreement, not accuracy.").format(
                name=reference.name
            )
        )
    if reference.saw:
        message = _("The reference was made by correcting the tags of “{name}”, which favours that tagger.")
        if reference.source and not {"empty", "review"} & reference.details.keys():
            # Two full columns of a table do not say how the reference was made.
            message = _("If the reference was made by correcting “{name}”, it favours that tagger.")
        found.append(message.format(name=reference.saw))
    if reference.saw and comparison.rules.column != "tag":
        found.append(
            _("Review checks the tag. The other values are the tagger's own, unless they were edited.")
        )
    if coverage.undecided:
        message = _("Left out, because the reference gives no answer for them: {count}.")
        found.append(message.format(count=number(coverage.undecided)))
    if coverage.seen:
        message = ngettext(
            "{count} word is left out, because “{name}” was trained on its sentence.",
            "{count} words are left out, because “{name}” was trained on their sentences.",
            coverage.seen,
        )
        found.append(message.format(count=number(coverage.seen), name=system.name))
    if coverage.skipped:
        message = ngettext(
            "{count} word is left out, because “{name}” lacks it or writes it differently.",
            "{count} words are left out, because “{name}” lacks them or writes them differently.",
            coverage.skipped,
        )
        found.append(message.format(count=number(coverage.skipped), name=system.name))
    if count := comparison.unanswered():
        message = _("“{name}” is incomplete. Missing words, counted as wrong: {count}.")
        found.append(message.format(name=system.name, count=number(count)))
    if problem := why_unscorable(comparison):
        found.append(problem)
    if system.kind is Kind.ANNOTATION and not comparison.system.words["status"].all():
        found.append(
            _("“{name}” is not wholly reviewed: its tags are scored as they stand.").format(name=system.name)
        )
    common = comparison.common
    if comparison.rules.column == "tag" and len(common.tagsets) > 1 and common.unmapped:
        message = _("The tagset “{name}” has no mapping to UPOS, so tags are compared as they are written.")
        found.append(message.format(name=common.unmapped[0]))
    return [Paragraph(text, warning=True) for text in found]
