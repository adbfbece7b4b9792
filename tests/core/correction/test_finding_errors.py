from dataclasses import replace

import numpy as np
import pytest

from postille.core.corpus.columns import Route, Status
from postille.core.corpus.layer import Document, Layer, LayerInfo, layer_to_review
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.correction import doubt
from postille.core.correction.consistency import inconsistencies
from postille.core.correction.everywhere import by_likeness, lookalikes, retag_unreviewed
from postille.core.correction.naming import tags_matching
from postille.core.correction.sampling import draw, estimate
from postille.core.evaluation.comparison import Comparison
from postille.core.project.review import confirm, set_tag
from postille.core.tagsets.catalogue import tagset_named
from tests.builders import tagged, to_correct
from tests.core.correction.documents import doubting


def apply(layer, edits):
    for edit in edits:
        edit.apply(Document(Corpus(), [layer]))


def retag(layer, tags):
    for word, tag in tags.items():
        apply(layer, set_tag(layer, np.array([word]), tag, Route.IN_ORDER))


def test_the_queue_holds_unreviewed_words_least_sure_first():
    doubts = {0: (0.8, "NOUN"), 1: (0.5, "PRON"), 2: (0.97, "X"), 3: (0.6, "X")}
    prediction, mine = doubting("a/DET b/VERB c/ADJ d/ADV e/X", doubts).layers
    retag(mine, {3: "ADV"})
    assert doubt.doubtful(Corpus(), mine.words, prediction.words, 0.9).tolist() == [1, 0]
    assert doubt.doubtful(Corpus(), mine.words, prediction.words, 1).tolist() == [1, 0, 2, 4]
    assert doubt.doubtful(Corpus(excluded=((1, 5),)), mine.words, prediction.words, 1).tolist() == [0, 4]
    assert doubt.alternatives(mine.words, prediction.words, 1) == [("VERB", 0.5), ("PRON", 0.5)]


def test_someone_who_works_blind_is_shown_no_doubt():
    layers = prediction, mine = doubting("a/X", {}).layers
    assert doubt.source_of_doubt(mine, None, layers) is prediction
    for blind in (replace(mine.info, saw=""), replace(mine.info, details={"anonymous": True})):
        assert doubt.source_of_doubt(Layer(blind, mine.words), None, layers) is None
        assert doubt.source_of_doubt(Layer(blind, mine.words), prediction, layers) is prediction


def test_doubt_follows_the_words_through_a_merge():
    prediction, mine = doubting("a/X b/X c/X d/X", {3: (0.5, "SYM")}).layers
    mine.words.splice(0, 2, Words.of(start=[0], end=[3], form=["a b"], tag=["X"], opens=[True]))
    assert doubt.confidence(mine.words, prediction.words, np.array([2, 0, 1])).tolist() == [0.5, 0, 1]


def test_taggers_disagree_on_tags_and_on_tokens_but_not_on_a_whole_contraction():
    first, mine = to_correct("a/DET b/NOUN du=de/ADP+le/DET c/X d/X e/ADJ").layers
    second = tagged("a/DET b/VERB du/ADP c/X d/X e/ADV").layers[0]
    second.words.splice(3, 5, Words.of(start=[7], end=[10], form=["c d"], tag=["X"]))
    retag(mine, {6: "ADJ"})
    assert doubt.disagreements(Corpus(), mine.words, first.words, second.words).tolist() == [1, 4, 5]


def test_the_tagger_disputes_only_what_it_is_sure_of():
    prediction, mine = doubting("a/DET b/DET c/DET d/DET", {0: (0.95, "X"), 1: (0.6, "X")}).layers
    retag(mine, {0: "X", 1: "X", 2: "X", 3: "DET"})
    assert doubt.disputed(mine.words, prediction.words).tolist() == [2, 0]


def test_conflicts_need_the_same_neighbours_and_a_review():
    mine = to_correct("il/X la/DET voit/X\n" * 3 + "Il/X la/DET voit/X\nil/X la/DET prend/X").layers[1]
    assert inconsistencies(mine.words).tolist() == []
    retag(mine, {1: "PRON", 4: "PRON", 10: "DET", 13: "DET"})
    assert inconsistencies(mine.words).tolist() == [10, 1, 4]


def test_lookalikes_are_ranked_by_context_and_reviewed_words_are_spared():
    listing = "il/PRON l'/DET a/AUX\nde/ADP l’/DET eau/NOUN\nil/PRON L'/DET a/AUX\nx/X l'/PRON x/X l'/DET"
    mine = to_correct(listing).layers[1]
    retag(mine, {1: "PRON", 12: "DET"})
    found = by_likeness(mine.words, 1, lookalikes(mine.words, 1, "DET"))
    assert found.tolist() == [7, 4]
    retag(mine, {4: "DET"})
    apply(mine, retag_unreviewed(mine, found, "PRON"))
    assert mine.words.strings("tag", found) == ["PRON", "DET"]
    assert mine.words["route"][7] == Route.PICKED


@pytest.mark.parametrize(("typed", "first"), [("ver:pres", "VER:pres"), ("pper", "VER:pper"), ("pro", "PRO")])
def test_a_tag_is_found_from_part_of_its_name(typed, first):
    assert tags_matching(tagset_named("treetagger"), typed)[0].name == first


class Corpus90:
    """600 sentences of ten words, whose errors cluster."""

    def __init__(self):
        chance, length = np.random.default_rng(0), 6000
        self.wrong = chance.random(length) < np.repeat(chance.choice([0.02, 0.18], 600), 10)
        starts = np.arange(length) * 2
        words = Words.of(
            start=starts, end=starts + 1, opens=starts % 20 == 0, form=["a"] * length, tag=["X"] * length
        )
        self.corpus, self.prediction = (
            Corpus.of([("text", "a " * length)]),
            Layer(LayerInfo("tagger"), words, 1),
        )
        self.mine = layer_to_review(self.prediction, "mine")

    def review(self, rows, route=Route.SAMPLE):
        rows = np.sort(rows)
        apply(self.mine, set_tag(self.mine, rows[self.wrong[rows]], "SYM", route))
        apply(self.mine, confirm(self.mine, rows, route))

    def estimate(self, seed):
        return estimate(Comparison(self.corpus, self.mine, self.prediction), seed)


def test_a_draw_depends_on_the_seed_alone_and_goes_on_where_it_stopped():
    sample = Corpus90()
    first = draw(sample.corpus, sample.mine.words, 7, 20)
    assert len(first) == 200
    assert not np.array_equal(first, draw(sample.corpus, sample.mine.words, 8, 20))
    assert sample.estimate(7) is None
    sample.review(first[:105])
    assert np.array_equal(draw(sample.corpus, sample.mine.words, 7, 10), first[105:])
    assert sample.estimate(7).sentences == 10


def test_the_interval_covers_the_truth_even_after_the_errors_were_picked():
    covered = 0
    for seed in range(40):
        sample = Corpus90()
        # The sentences with the most errors were reviewed first, through a queue.
        sample.review(np.flatnonzero(np.repeat(sample.wrong.reshape(-1, 10).sum(1) > 1, 10)), Route.PICKED)
        sample.review(draw(sample.corpus, sample.mine.words, seed, 50))
        interval = sample.estimate(seed).interval
        covered += interval.low <= 1 - sample.wrong.mean() <= interval.high
    assert covered >= 35


def test_the_sentences_asked_for_reach_the_margin():
    sample = Corpus90()
    sample.review(draw(sample.corpus, sample.mine.words, 1, 60))
    needed = sample.estimate(1).sentences_needed(0.015)
    sample.review(draw(sample.corpus, sample.mine.words, 1, needed))
    found = sample.estimate(1)
    assert (found.interval.high - found.interval.low) / 2 == pytest.approx(0.015, rel=0.2)
    assert (
        found.sentences_needed(0.0001)
        == np.count_nonzero(sample.mine.words["status"] == Status.UNREVIEWED) / 10
    )
