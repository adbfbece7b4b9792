"""Each metric in plain words, with its formula filled in with the user's own counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from postille.core.evaluation.intervals import ENOUGH_SENTENCES, RESAMPLES, Interval
from postille.core.evaluation.metrics import ClassScores, Scores, ratio
from postille.core.i18n import _, number, percent

_TERMS_SHOWN = 18


@dataclass(frozen=True)
class Explanation:
    title: str
    meaning: str
    formula: str = ""


def fraction(part: float, whole: float) -> str:
    if not whole:
        return _("{part} / 0 is undefined").format(part=_short(part))
    return f"{_short(part)} / {number(whole)} = {percent(ratio(part, whole), 2)}"


def f_name(beta: float) -> str:
    return "F" if beta == 1 else f"F{_short(beta)}"


def accuracy(scores: Scores) -> Explanation:
    meaning = _("The share of right answers among all that were scored.")
    return Explanation(_("Accuracy"), meaning, fraction(scores.correct, scores.scored))


def interval(found: Interval, sentences: int) -> Explanation:
    meaning = _("Where the accuracy is likely to lie on other text of the same kind.")
    if found.bootstrap:
        method = _("The middle 95% of {draws} seeded resamples of the {sentences} scored sentences: {span}")
    else:
        method = _("Wilson's interval, as there are fewer than {enough} scored sentences: {span}")
    formula = method.format(
        draws=number(RESAMPLES), sentences=number(sentences), enough=ENOUGH_SENTENCES, span=span(found)
    )
    return Explanation(_("95% interval"), meaning, formula)


def span(found: Interval | None, decimals: int = 1) -> str:
    if found is None:
        return percent(None)
    return _("{low} to {high}").format(low=percent(found.low, decimals), high=percent(found.high, decimals))


def of_class(metric: str, label: str, found: ClassScores, scores: Scores) -> Explanation:
    """`metric` is precision, recall, f, noise or silence."""
    hits, beta = found.correct, scores.beta
    weight = "" if beta == 1 else f"{_short(beta**2)} × "
    answers = f"{weight}{number(found.support)} + {number(found.predicted)}"
    f = f"{_short(1 + beta**2)} × {number(hits)} / ({answers})"
    title, meaning, formula = {
        "precision": (
            _("Precision"),
            _("Of all that were predicted {label}, the share that really are {label}."),
            fraction(hits, found.predicted),
        ),
        "recall": (
            _("Recall"),
            _("Of all that are {label} in the reference, the share that were found."),
            fraction(hits, found.support),
        ),
        "noise": (
            _("Noise"),
            _("Of all that were predicted {label}, the share that are something else: 1 − precision."),
            fraction(found.predicted - hits, found.predicted),
        ),
        "silence": (
            _("Silence"),
            _("Of all that are {label} in the reference, the share that were missed: 1 − recall."),
            fraction(found.support - hits, found.support),
        ),
        "f": (
            f_name(beta),
            _(
                "The harmonic mean of precision and recall, where recall weighs β times as much: "
                "(1 + β²) × right / (β² × expected + predicted)."
            ),
            f"{f} = {number(found.f, 4)}",
        ),
    }[metric]
    if getattr(found, metric) is None and (
        found.predicted if metric in ("precision", "noise") else found.support
    ):
        formula = _("Undefined until the other items are checked.")
    if scores.unknown and metric not in ("precision", "noise"):
        formula = _while_unknown()
    return Explanation(f"{title} · {label}", meaning.format(label=label), formula)


def of_average(kind: str, metric: str, scores: Scores) -> Explanation:
    """`kind` is macro, weighted or micro; `metric` is precision, recall, f, noise or silence."""
    names = {"precision": _("Precision"), "recall": _("Recall"), "noise": _("Noise"), "silence": _("Silence")}
    title, meaning = (
        average_names()[kind],
        {
            "macro": _("The mean over the classes: a rare one counts as much as a common one."),
            "weighted": _("The mean over the classes, each weighted by its support."),
            "micro": _("All the answers pooled. It equals the accuracy when every word is aligned."),
        }[kind],
    )
    average = getattr(scores, kind)
    result = number(average.f, 4) if metric == "f" else percent(getattr(average, metric), 2)
    if scores.unknown and getattr(average, metric) is None:
        formula = _while_unknown()
    elif metric in ("noise", "silence"):
        formula = f"1 − {percent(average.precision if metric == 'noise' else average.recall, 2)} = {result}"
    elif kind != "micro":
        formula = f"{_mean_of(list(scores.classes.values()), metric, kind == 'weighted', scores)} = {result}"
    elif metric == "f":
        formula = f"{_harmonic(average.precision, average.recall, scores.beta)} = {result}"
    else:
        formula = fraction(scores.correct, scores.scored - scores.not_aligned * (metric == "precision"))
    return Explanation(f"{names.get(metric, f_name(scores.beta))} · {title}", meaning, formula)


def average_names() -> dict[str, str]:
    return {"macro": _("Macro average"), "weighted": _("Weighted average"), "micro": _("Micro average")}


def f_of_means(scores: Scores) -> Explanation:
    meaning = _(
        "The F of macro precision and macro recall. Some papers call this macro F, and others the mean of "
        "the classes' F: say which one you give."
    )
    harmonic = _harmonic(scores.macro.precision, scores.macro.recall, scores.beta)
    formula = f"{harmonic} = {number(scores.f_of_means, 4)}"
    return Explanation(_("F of the macro averages"), meaning, _while_unknown() if scores.unknown else formula)


def baseline(scores: Scores) -> Explanation:
    label, support = scores.majority or ("?", 0)
    meaning = _("The accuracy of always answering {label}, the commonest class. A system has to beat it.")
    formula = _while_unknown() if scores.unknown else fraction(support, scores.scored)
    return Explanation(_("Majority baseline"), meaning.format(label=label), formula)


def sentence_accuracy(flawless: int, sentences: int) -> Explanation:
    meaning = _("The share of wholly reviewed sentences that hold no error at all.")
    return Explanation(_("Sentence accuracy"), meaning, fraction(flawless, sentences))


def weighted_accuracy(cost: float, scored: int) -> Explanation:
    meaning = _("Merged tags count as one, and each error counts for its cost, which is 1 unless you set it.")
    return Explanation(_("Weighted accuracy"), meaning, fraction(scored - cost, scored))


def plain_accuracy(correct: int, scored: int) -> Explanation:
    meaning = _("The accuracy when no tag is merged and every error counts for 1.")
    return Explanation(_("Plain accuracy"), meaning, fraction(correct, scored))


def segmentation(units: str, correct: int, expected: int, predicted: int) -> Explanation:
    meaning = _("A unit is found when the system gives it the same start and end as the reference.")
    f = number(ratio(2 * correct, expected + predicted), 4)
    formula = _("precision {precision}; recall {recall}; F {f}").format(
        precision=fraction(correct, predicted),
        recall=fraction(correct, expected),
        f=f"2 × {number(correct)} / {number(expected + predicted)} = {f}",
    )
    return Explanation(f"{_('Segmentation')} · {units}", meaning, formula)


def of_group(name: str, correct: int, scored: int) -> Explanation:
    meaning = _("The share of right answers among these words alone.")
    return Explanation(f"{_('Accuracy')} · {name}", meaning, fraction(correct, scored))


def paired_test(only_first: int, only_second: int, p: str, *, by_sentence: bool) -> Explanation:
    if by_sentence:
        title = _("Paired permutation test")
        meaning = _(
            "The chance of a gap this wide if the two systems were equally good, found by swapping their "
            "answers sentence by sentence. Below 0.05, the gap is called significant."
        )
    else:
        title = _("McNemar's test")
        meaning = _(
            "The same chance, with each word taken as a toss of a coin. Errors cluster in sentences, so "
            "this test is the less cautious of the two."
        )
    formula = _("{first} words against {second}; p: {p}").format(
        first=number(only_first), second=number(only_second), p=p
    )
    return Explanation(title, meaning, formula)


def kappa(observed: float | None, chance: float | None, value: float | None) -> Explanation:
    meaning = _(
        "How far the agreement exceeds what chance would give: 1 is perfect, 0 is no better than chance."
    )
    formula = (
        f"({number(observed, 4)} − {number(chance, 4)}) / (1 − {number(chance, 4)}) = {number(value, 3)}"
    )
    return Explanation(_("Cohen's kappa"), meaning, formula)


def alpha(observed: float | None, expected: float | None, value: float | None) -> Explanation:
    meaning = _(
        "1 − observed disagreement / disagreement by chance, for any number of annotators, who need not "
        "have reviewed the same words. From 0.8 up, an annotation is usually held to be reliable."
    )
    formula = f"1 − {number(observed, 4)} / {number(expected, 4)} = {number(value, 3)}"
    return Explanation(_("Krippendorff's alpha"), meaning, formula)


def mean_of_pairs(title: str, meaning: str, values: Sequence[float | None]) -> Explanation:
    defined = [value for value in values if value is not None]
    terms = _sum_of([number(value, 3) for value in defined])
    mean = number(ratio(sum(defined), len(defined)), 3)
    return Explanation(title, meaning, f"{terms} / {len(defined)} = {mean}" if len(defined) > 1 else mean)


def _mean_of(classes: list[ClassScores], metric: str, weighted: bool, scores: Scores) -> str:
    counted = [found for found in classes if getattr(found, metric) is not None or scores.undefined_as_zero]
    terms = [
        (f"{number(found.support)} × " if weighted else "") + _short(getattr(found, metric) or 0)
        for found in counted[: _TERMS_SHOWN + 1]
    ]
    return (
        f"{_sum_of(terms)} / {number(sum(found.support for found in counted) if weighted else len(counted))}"
    )


def _sum_of(terms: list[str]) -> str:
    return "(" + " + ".join(terms[:_TERMS_SHOWN] + ["…"] * (len(terms) > _TERMS_SHOWN)) + ")"


def _harmonic(precision: float | None, recall: float | None, beta: float) -> str:
    p, r, weight = number(precision, 4), number(recall, 4), "" if beta == 1 else f"{_short(beta**2)} × "
    return f"{_short(1 + beta**2)} × {p} × {r} / ({weight}{p} + {r})"


def _while_unknown() -> str:
    return _("Undefined until every word marked wrong has been given its right tag.")


def _short(value: float) -> str:
    return number(value, len(f"{value:.3f}".rstrip("0").partition(".")[2]))
