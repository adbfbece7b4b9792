"""What the headline says: the accuracy with its coverage, or the reason why there is none to give."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from postille.core.corpus.columns import Route
from postille.core.corpus.layer import Kind
from postille.core.corpus.words import Indices
from postille.core.correction.sampling import Estimate
from postille.core.evaluation import explanations
from postille.core.evaluation.adjudication import is_unfinished
from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.explanations import Explanation
from postille.core.evaluation.intervals import Interval
from postille.core.evaluation.metrics import Scores
from postille.core.evaluation.ranking import why_unscorable
from postille.core.evaluation.rules import COLUMNS, Rules
from postille.core.evaluation.standing import REVIEWED, Standing, Trait
from postille.core.i18n import _, ngettext, number, percent
from postille.gui.review.key_bar import key_name
from postille.gui.scores.choice import Choice
from postille.gui.scores.link_line import Link
from postille.gui.selection import Selection
from postille.gui.shell.commands import Commands
from postille.gui.workspace import Workspace

Lines = tuple[Link, list[Link], list[Link]]  # the score, its detail, its caveat


def is_scattered(comparison: Comparison | None) -> bool:
    """Whether some words are scored, but do not stand for the text."""
    return bool(comparison and comparison.coverage.scored and not comparison.coverage.representative)


@dataclass
class Wording:
    workspace: Workspace
    commands: Commands
    explain: Callable[[Choice, Explanation], object]  # shows the words behind a figure, and its formula
    interval: tuple[Interval, int] | None = None  # with its number of sentences
    sampled: Estimate | None = None
    skipping: Route | None = None  # that of the queue under way, if it skips words

    def lines(self) -> Lines:
        comparison = self.workspace.comparison
        if not len(self.workspace.words):
            advice = _("You can start correcting as soon as the first sentences are tagged.")
            return (_("Not tagged yet"), None), [(advice, None)], []
        return self._describe(comparison) if comparison else self._without_comparison()

    def apart(self) -> list[Link]:
        """Unusual rules, and the words that are left out."""
        comparison = self.workspace.comparison
        return self._departures(self.workspace.rules) + (self._left_out(comparison) if comparison else [])

    def invites_confirming(self) -> bool:
        """True for someone who seems to read in order, and to touch only the errors."""
        layer = self.workspace.layer
        return (
            is_scattered(self.workspace.comparison)
            and self.skipping is None
            and not self.sampled
            and layer.editable
            and not is_unfinished(layer)
        )

    def _without_comparison(self) -> Lines:
        if self.workspace.system:
            return (_("Comparing…"), None), [], []
        if is_unfinished(self.workspace.layer):
            return self._adjudicating()
        words = self.workspace.words
        # An annotator's blind copy: the advice below would make them run a tagger.
        if blank := int(np.count_nonzero((words["tag"] == 0) & (words["status"] == 0))):
            left = ngettext("{count} word to tag", "{count} words to tag", blank).format(count=number(blank))
            return (
                (left, None),
                [(_("Press the key of each word's tag. The bar below lists them."), None)],
                [],
            )
        return (
            (_("Nothing to score"), None),
            [(_("Tag the text, or choose a layer to compare with."), None)],
            [],
        )

    def _adjudicating(self) -> Lines:
        advice = _("Give each disputed word its tag: press its key, or click it under the text.")
        return (_("Adjudication"), None), [(advice, None)], []

    def _describe(self, comparison: Comparison) -> Lines:
        coverage = comparison.coverage
        reviewed = _("{reviewed} of {total} words reviewed").format(
            reviewed=number(coverage.reviewed), total=number(coverage.total)
        )
        covered = [self._link(reviewed, partial(comparison.words_standing, *REVIEWED))]
        if coverage.unsure:
            unsure = _("{count} unsure, left out").format(count=number(coverage.unsure))
            covered.append(self._link(unsure, partial(comparison.words_standing, Standing.UNSURE)))
        if not coverage.scored:
            advice = _("Press Space if the tag is right, or the key of the right tag.")
            if coverage.seen:
                advice = _("The tagger was trained on these sentences, so they cannot measure it.")
            elif coverage.reviewed and not len(comparison.system.words):
                advice = _("“{name}” has not tagged any word yet.").format(name=comparison.system.info.name)
            elif coverage.reviewed:
                advice = _("None of the reviewed words can be scored under these rules.")
            return (_("No score yet"), None), [(advice, None)], covered
        # Only a very low score can be meaningless, and finding out reads both layers.
        if 2 * comparison.confusion.correct < coverage.scored and (problem := why_unscorable(comparison)):
            return (_("Nothing to score"), None), [(problem, self.commands["rules"].trigger)], covered
        if coverage.representative:
            return self._scored(comparison, comparison.scores, covered)
        return (
            self._adjudicating()
            if is_unfinished(self.workspace.layer)
            else self._scattered(comparison, covered)
        )

    def _scattered(self, comparison: Comparison, covered: list[Link]) -> Lines:
        count, sample = comparison.coverage.corrections, self.commands["random_sample"]
        title = ngettext("{count} correction", "{count} corrections", count).format(count=number(count))
        corrections = self._link(title, partial(comparison.words_with, Trait.CORRECTION))
        if found := self.sampled:
            score = _("Accuracy about {value}").format(value=percent(found.accuracy))
            source = ngettext(
                "from {count} sampled sentence", "from {count} sampled sentences", found.sentences
            )
            span = _("95% interval: {span}").format(span=explanations.span(found.interval, 1))
            basis: list[Link] = [(source.format(count=number(found.sentences)), sample.trigger), (span, None)]
            return (score, sample.trigger), basis, [corrections, *covered]
        if self.skipping is Route.SAMPLE:
            return corrections, covered, [(_("The accuracy appears once a sampled sentence is whole."), None)]
        if self.skipping is not None:
            advice = _("No accuracy from picked words. To estimate it, draw a sample ({key}).")
            return corrections, covered, [(advice.format(key=key_name(sample)), sample.trigger)]
        advice = _("No accuracy from scattered words. If you read the others, press {key}.")
        return (
            corrections,
            covered,
            [(advice.format(key=key_name(self.commands["confirm_up_to_here"])), None)],
        )

    def _scored(self, comparison: Comparison, scores: Scores, covered: list[Link]) -> Lines:
        rules, info = comparison.rules, comparison.system.info
        wording = _("Accuracy {value}")
        if rules.seen:
            wording = _("{value} on training data")
        elif comparison.reference.info.kind is Kind.PREDICTION:
            wording, covered = _("Agreement {value}"), [(_("nobody reviewed this reference"), None)]

        def explaining(text: str, choice: Choice, explain: Callable[[], Explanation]) -> Link:
            return text, lambda: self.explain(choice, explain())

        errors, accuracy = Choice(errors=True), partial(explanations.accuracy, scores)
        right = _("{correct} of {scored} right").format(
            correct=number(scores.correct), scored=number(scores.scored)
        )
        # A few errors in a long text must not be rounded away.
        decimals = 2 if 0 < scores.scored - scores.correct < scores.scored / 1000 else 1
        beside = []
        if rules.merges:
            explain = partial(
                explanations.plain_accuracy, scores.correct - comparison.coverage.merged, scores.scored
            )
            beside.append(
                explaining(
                    _("plain {value}").format(value=percent(comparison.plain_accuracy)), errors, explain
                )
            )
        if rules.costs:
            weigh = partial(explanations.weighted_accuracy, comparison.cost, scores.scored)
            beside.append(
                explaining(
                    _("weighted {value}").format(value=percent(comparison.weighted_accuracy)), errors, weigh
                )
            )
        if self.interval and not rules.seen:
            span = _("95% interval: {span}").format(
                span=explanations.span(self.interval[0], 2 if self.interval[0].low > 0.999 else 1)
            )
            beside.append(
                explaining(
                    span, Choice(errors=True, right=True), partial(explanations.interval, *self.interval)
                )
            )
            if info.announced_accuracy is not None and rules.column == "tag":
                beside.append(
                    (
                        _("announced {value}").format(value=percent(info.announced_accuracy)),
                        self.commands["why"].trigger,
                    )
                )
        title = explaining(wording.format(value=percent(scores.accuracy, decimals)), errors, accuracy)
        return title, [explaining(right, Choice(right=True), accuracy), *covered], beside

    def _departures(self, rules: Rules) -> list[Link]:
        """The rules that change what the score is about."""
        notes = [
            _(COLUMNS[rules.column]) * (rules.column != "tag"),
            _("without punctuation") * (not rules.punctuation),
            _("strict") * rules.strict,
            rules.text,
            *map("+".join, rules.merges),
        ]
        links: list[Link] = [(note, self.commands["rules"].trigger) for note in notes if note]
        if rules.seen:
            links.append((_("Not an accuracy. Click to go back."), partial(self._show_training, False)))
        return links

    def _left_out(self, comparison: Comparison) -> list[Link]:
        coverage, links = comparison.coverage, list[Link]()
        if coverage.seen:
            seen = _("{count} in training sentences, scored apart").format(count=number(coverage.seen))
            links.append((seen, partial(self._show_training, True)))
        if coverage.skipped:
            skipped = _("{count} missing from the system, left out").format(count=number(coverage.skipped))
            links.append(self._link(skipped, partial(comparison.words_standing, Standing.SKIPPED)))
        if coverage.undecided:
            undecided = _("{count} with no answer in the reference, left out").format(
                count=number(coverage.undecided)
            )
            links.append(self._link(undecided, partial(comparison.words_standing, Standing.UNDECIDED)))
        if comparison.rules.column != "tag" and comparison.reference.info.saw:
            links.append(
                (_("the tagger's own values, unless you edited them"), self.commands["metrics"].trigger)
            )
        return links

    def _show_training(self, seen: bool) -> None:
        self.workspace.set_rules(replace(self.workspace.rules, seen=seen))

    def _link(self, text: str, words: Callable[[], Indices]) -> Link:
        return text, lambda: self.workspace.select(Selection(text, words()))
