import math

import krippendorff
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics as oracle
from statsmodels.stats import contingency_tables, proportion

from postille.core.evaluation import agreement, intervals, significance
from postille.core.evaluation.confusion import NOT_ALIGNED, UNKNOWN, Confusion, label_of
from postille.core.evaluation.metrics import Scores, total_cost

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
answers = st.lists(
    st.tuples(st.sampled_from("ABCDE"), st.sampled_from("BCDEF")), min_size=1, max_size=60
).map(lambda pairs: tuple(map(list, zip(*pairs, strict=True))))


def same(ours, theirs):
    return math.isnan(theirs) if ours is None else ours == pytest.approx(theirs)


@given(answers, st.sampled_from([0.5, 1, 2]), st.booleans())
def test_metrics_equal_scikit_learn(answers, beta, as_zero):
    confusion = Confusion.of(*answers)
    scores = Scores(confusion, beta, as_zero)
    assert scores.accuracy == pytest.approx(oracle.accuracy_score(*answers))
    assert (confusion.table(*confusion.axes()) == oracle.confusion_matrix(*answers)).all()
    by_class = oracle.precision_recall_fscore_support(*answers, beta=beta, zero_division=np.nan)
    for found, *expected in zip(scores.classes.values(), *by_class, strict=True):
        assert all(map(same, (found.precision, found.recall, found.f, found.support), expected))
    for kind in ("micro", "macro", "weighted"):
        expected = oracle.precision_recall_fscore_support(
            *answers, beta=beta, average=kind, zero_division=0 if as_zero else np.nan
        )
        found = getattr(scores, kind)
        # When no class with a precision has any support, scikit-learn drops the weights.
        assert found.precision is None or same(found.precision, expected[0])
        assert same(found.recall, expected[1])
        assert same(found.f, expected[2])


@given(answers)
def test_kappas_equal_scikit_learn(answers):
    assume(len({*answers[0], *answers[1]}) > 1)
    confusion = Confusion.of(*answers)
    assert same(agreement.cohen_kappa(confusion), oracle.cohen_kappa_score(*answers))
    for code in confusion.classes:
        binary = [np.equal(side, confusion.labels[code]) for side in answers]
        assert same(agreement.class_kappa(confusion, code), oracle.cohen_kappa_score(*binary))


@given(st.integers(2, 5), st.integers(0, 1000))
def test_alpha_equals_the_krippendorff_package(raters, seed):
    ratings = np.random.default_rng(seed).integers(-1, 4, (raters, 40), np.int32)
    expected = krippendorff.alpha(np.where(ratings < 0, np.nan, ratings), level_of_measurement="nominal")
    assert agreement.krippendorff_alpha(ratings) == pytest.approx(expected)


@given(st.integers(0, 900), st.integers(0, 900))
def test_mcnemar_equals_statsmodels(first, second):
    expected = contingency_tables.mcnemar([[0, first], [second, 0]], exact=True).pvalue
    assert significance.mcnemar(first, second) == pytest.approx(expected, rel=1e-6, abs=0)


@given(st.lists(st.integers(-4, 4), min_size=2, max_size=10))
def test_the_permutation_test_equals_scipy(differences):
    expected = stats.permutation_test((differences,), np.sum, permutation_type="samples", n_resamples=np.inf)
    assert significance.permutation_test(np.array(differences)) == pytest.approx(expected.pvalue)


@given(st.integers(0, 300), st.integers(1, 300))
def test_wilson_equals_statsmodels(correct, errors):
    expected = proportion.proportion_confint(correct, correct + errors, method="wilson")
    assert intervals.wilson(correct, correct + errors) == pytest.approx(expected)


def test_the_bootstrap_agrees_with_scipy_and_widens_when_errors_cluster():
    random = np.random.default_rng(1)
    words = random.integers(5, 40, 400)
    errors = np.where(random.random(400) < 0.1, words // 2, 0)
    found = intervals.accuracy_interval(words, errors)
    expected = stats.bootstrap(
        (words, errors),
        lambda w, e, axis: 1 - e.sum(axis) / w.sum(axis),
        paired=True,
        method="percentile",
        rng=1,
    ).confidence_interval
    assert (found.low, found.high) == pytest.approx(expected, abs=0.002)
    low, high = intervals.wilson((words - errors).sum(), words.sum())
    assert found.high - found.low > 2 * (high - low)
    assert found == intervals.accuracy_interval(words, errors)


@pytest.mark.parametrize(("sentences", "bootstrap"), [(29, False), (30, True)])
def test_a_flawless_sample_does_not_claim_certainty(sentences, bootstrap):
    found = intervals.accuracy_interval(np.full(sentences, 3), np.zeros(sentences, int))
    assert (found.bootstrap, found.low < 0.97) == (bootstrap, True)


def test_the_unknown_row_counts_against_precision_and_leaves_recall_undefined():
    scores = Scores(Confusion.of(["A", "A", UNKNOWN], ["A", "A", "A"]), undefined_as_zero=True)
    assert scores.accuracy == scores.macro.precision == pytest.approx(2 / 3)
    assert (scores.classes["A"].recall, scores.macro.f, scores.f_of_means, scores.baseline) == (None,) * 4


def test_a_word_not_aligned_lowers_recall_alone():
    scores = Scores(Confusion.of(["A", "A"], ["A", NOT_ALIGNED]))
    assert (scores.accuracy, scores.micro.precision, scores.macro.recall, list(scores.classes)) == (
        0.5,
        1,
        0.5,
        ["A"],
    )


def test_costs_apply_in_one_direction():
    confusion = Confusion.of(list("AABB"), list("ABAB"))
    assert total_cost(confusion, [("A", "B", 0.25)]) == 1.25


def test_thousands_of_classes_show_the_worst_and_a_lemma_may_be_a_question_mark():
    lemmas = [label_of("?"), *map(str, range(20_000))]
    confusion = Confusion.of(lemmas, [*lemmas[:-1], "x"])
    assert {"x", "19999"} <= {confusion.labels[code] for code in confusion.rows}
    assert (len(confusion.rows), Scores(confusion).unknown) == (400, 0)


def test_classes_come_in_dictionary_order():
    labels = ["culture", "économie", "Europe", "santé"]
    confusion = Confusion.of(labels[::-1], labels)
    assert [confusion.labels[code] for code in confusion.classes] == list(Scores(confusion).classes) == labels
