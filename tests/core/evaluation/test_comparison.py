from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from postille.core.corpus.columns import Route, Status
from postille.core.corpus.layer import Document, Layer, as_reference, layer_to_review
from postille.core.corpus.text import Text
from postille.core.corpus.words import Words
from postille.core.evaluation.comparison import Comparison
from postille.core.evaluation.confusion import NOT_ALIGNED, UNKNOWN
from postille.core.evaluation.evaluation import Evaluation
from postille.core.evaluation.ranking import duel, ranked, sit_exam
from postille.core.evaluation.representative import run_edges
from postille.core.evaluation.rules import Rules
from postille.core.project import review
from postille.core.project.edits import Change, Splice
from tests.builders import tagged

SPLIT = "Il/PRON parle/VERB du=de/ADP+le/DET ciel/NOUN auquel=à/ADP+lequel/PRON ./PUNCT"
WHOLE = "Il/PRON parle/VERB du/ADP ciel/NOUN auquel/PRON ./PUNCT"


def layer(listing, name="tagger", **info):
    found = tagged(listing, name).layers[0]
    return Layer(replace(found.info, **info), found.words)


def compare(reference, system, tagset="upos", **rules):
    return Comparison(
        tagged(reference).corpus, as_reference(layer(reference)), layer(system, tagset=tagset), Rules(**rules)
    )


@pytest.mark.parametrize(("reference", "system", "scored"), [(SPLIT, WHOLE, 8), (WHOLE, SPLIT, 6)])
def test_a_whole_contraction_is_no_error_unless_strict(reference, system, scored):
    found = compare(reference, system)
    assert (found.scores.correct, found.scores.scored, found.coverage.contractions) == (scored, scored, 2)
    assert Evaluation(found).segmentation.words.f == 1
    strict = compare(reference, system, strict=True)
    assert strict.scores.not_aligned == scored - 4 == len(strict.error_words())


def test_a_contraction_taken_for_an_article_is_an_error_either_way():
    article = WHOLE.replace("du/ADP", "du/DET")
    assert compare(SPLIT, article).confusion.errors() == [("ADP", "DET", 1)]
    assert compare(article, SPLIT).confusion.errors() == [("DET", "ADP", 1)]


def test_a_tagger_that_splits_is_charged_for_the_one_it_misses():
    found = compare(SPLIT, SPLIT.replace("du=de/ADP+le/DET", "du/ADP"))
    assert found.words_in([("ADP", NOT_ALIGNED), ("DET", NOT_ALIGNED)]).tolist() == [2, 3]
    assert found.outcomes(slice(1, 3))[0] == ["VERB", "[du]"]


def test_cells_are_not_crossed_with_each_other():
    found = compare("a/X b/X c/SYM d/SYM", "a/ADJ b/ADV c/ADJ d/ADV")
    assert found.words_in([("X", "ADJ"), ("SYM", "ADV"), ("none", "X")]).tolist() == [0, 3]
    assert found.system_words(np.array([3, 0, 3])).tolist() == [3, 0, 3]


def test_merges_costs_and_punctuation():
    pair = "a/AUX b/VERB c/NOUN ./PUNCT", "a/VERB b/VERB c/ADJ ./NOUN"
    found = compare(*pair, merges=(("VERB", "AUX"),), costs=(("NOUN", "ADJ", 0.5),))
    assert (found.plain_accuracy, found.scores.accuracy, found.weighted_accuracy) == (0.25, 0.5, 0.625)
    assert found.words_in([("AUX+VERB", "AUX+VERB")]).tolist() == [0, 1]
    assert compare(*pair, merges=(("ADJ", "ADV"),), costs=(("NOUN", "ADJ", 0.5),)).cost == 2.5
    assert compare(*pair, punctuation=False).scores.scored == 3


def test_a_distinction_that_a_tagset_cannot_make_is_no_error_for_anyone():
    reference = "et/CCONJ que/SCONJ est/AUX ce/DET du=de/ADP+le/DET la/PRON"
    treetagger = "et/KON que/KON est/VER:pres ce/PRO:DEM du/PRP:det la/DET:ART"
    found = compare(reference, treetagger, "treetagger")
    assert (found.confusion.errors(), found.coverage.ambiguous) == ([("PRON", "DET", 1)], 1)
    assert found.common.groups == [("AUX", "VERB"), ("CCONJ", "SCONJ")]
    systems = [
        layer(reference.replace("AUX", "VERB").replace("ce/DET", "ce/PRON")),
        layer(treetagger, tagset="treetagger"),
    ]
    together = sit_exam(found.corpus, found.reference, systems, Rules())
    assert [evaluation.scores.correct for evaluation in together] == [7, 6]
    assert sit_exam(found.corpus, found.reference, systems[:1], Rules())[0].scores.correct == 5


def test_training_sentences_are_scored_apart_and_left_out_for_every_system():
    document = tagged("a/X b/X\nc/X d/X")
    reference, trained, other = (
        as_reference(document.layers[0]),
        layer("a/X b/X\nc/X d/SYM"),
        layer("a/SYM b/SYM\nc/X d/X"),
    )
    trained.words.assign(np.array([0, 1]), Words.of(seen=[True]))
    first, second = sit_exam(document.corpus, reference, [trained, other], Rules())
    assert (first.accuracy, first.coverage.seen, first.on_training_sentences.scores.accuracy) == (0.5, 2, 1)
    assert (second.accuracy, second.coverage.not_shared) == (1, 2)
    assert [evaluation for _rank, evaluation in ranked([first, second])] == [second, first]
    assert duel(second, first).only_first.tolist() == [3]
    assert (first.flawless_sentences, second.flawless_sentences) == ((0, 1), (1, 1))


def test_one_text_and_excluded_passages():
    document = tagged("a/X b/X\nc/X d/X")
    corpus = replace(document.corpus, texts=(Text("one", 0, 3), Text("two", 4, 7)), excluded=((6, 7),))
    found = Comparison(corpus, as_reference(document.layers[0]), document.layers[0], Rules(text="two"))
    assert (np.flatnonzero(found.scored).tolist(), found.coverage.total) == ([2], 1)


class Review:
    """A person at work on a long text, with a comparison that follows each gesture."""

    def __init__(self):
        document = tagged("le/DET chat/NOUN du=de/ADP+le/DET roi/NOUN ./PUNCT\n" * 60)
        self.system = document.layers[0]
        self.mine = layer_to_review(self.system, "mine")
        self.mine.id = 1
        self.document = Document(document.corpus, [self.system, self.mine])
        self.live = self.recount()

    def recount(self):
        return Comparison(self.document.corpus, self.mine, self.system)

    def do(self, edits):
        self.live.update(
            Change("", tuple(edit.apply(self.document)[1] for edit in edits)), self.document.corpus
        )

    def confirm(self, first, stop, route=Route.IN_ORDER):
        self.do(review.confirm(self.mine, np.arange(first, stop), route))

    def correct(self, *words, route=Route.IN_ORDER):
        self.do(review.set_tag(self.mine, np.array(words), "X", route))


def test_only_unbroken_runs_and_samples_are_representative():
    work = Review()
    assert (work.live.scores.accuracy, work.live.coverage.representative) == (None, False)
    work.correct(0, 7, 100)
    assert (work.live.coverage.corrections, work.live.coverage.representative) == (3, False)
    assert Evaluation(work.live).accuracy is Evaluation(work.live).interval is None
    work.confirm(0, 101)
    assert work.live.coverage.representative
    work.confirm(120, 126, Route.SAMPLE)
    work.confirm(200, 260)
    assert work.live.coverage.representative
    work.confirm(300, 301, Route.PICKED)
    assert not work.live.coverage.representative


def test_unsure_words_are_counted_and_wrong_ones_sit_in_the_unknown_row():
    work = Review()
    work.do(review.mark_unsure(work.mine, np.array([0]), Route.IN_ORDER))
    work.do(review.mark_wrong(work.mine, np.array([1]), Route.IN_ORDER))
    assert (work.live.coverage.unsure, work.live.confusion.errors()) == (1, [(UNKNOWN, "NOUN", 1)])
    # Another tagger's different answer is neither right nor wrong.
    work.system.words.assign(np.array([1]), Words.of(tag=["ADJ"]))
    assert (work.recount().scores.scored, work.recount().coverage.undecided) == (0, 1)


def test_words_that_the_tagger_has_not_reached_are_not_errors():
    work = Review()
    work.confirm(0, 360)
    rest = work.system.words.take(slice(6, None))
    work.do([Splice(0, 6, 360, Words())])
    assert (work.live.scores.accuracy, work.live.coverage.skipped) == (1, 354)
    work.do([Splice(0, 6, 6, rest)])
    assert work.live.scores.correct == 360


def merged(work, layer, word):
    """A token and the next one as a single word."""
    words = layer.words
    first = words.token_of(word % (len(words) - 4))
    stop = words.token_of(first.stop).stop
    row = words.take(slice(first.start, first.start + 1))
    row.assign(
        slice(None), Words.of(end=words["end"][stop - 1 : stop], form=["de"], status=[Status.CONFIRMED])
    )
    return Splice(layer.id, first.start, stop, row)


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 300)), max_size=15))
def test_live_counts_equal_a_recount(gestures):
    work = Review()
    for kind, word in gestures:
        if kind == 0:
            work.confirm(0, word)
        elif kind == 1:
            work.correct(word)
        elif kind == 2:
            work.do(review.unreview(work.mine, np.array([word])))
        elif kind == 5:
            edits = (merged(work, work.mine, place) for place in (word, word // 3, word + 70))
            work.do(edits)
        else:
            work.do([merged(work, work.document.layers[kind - 3], word)])
        assert work.live.coverage == work.recount().coverage
        assert work.live._edges is None or work.live._edges.tolist() == run_edges(work.mine.words).tolist()
    fresh = work.recount()
    assert (work.live.coverage, work.live.confusion.errors()) == (fresh.coverage, fresh.confusion.errors())
    assert work.live.scores.classes == fresh.scores.classes
    assert work.live.outcomes(slice(None))[0] == fresh.outcomes(slice(None))[0]
