"""A text's perplexity, as a report."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from postille.core.corpus.words import Indices
from postille.core.course.language_model.perplexity import LanguageModel, ScoredText
from postille.core.course.reporting import LazyRows, decimal, reproduction
from postille.core.i18n import _, number, percent
from postille.core.reports.model import Cell, Report, Section, Table, Value, share


def verdict(scored: ScoredText) -> str:
    message = _("Perplexity {perplexity} over {words} words, of which {unknown} are unknown.")
    return message.format(
        perplexity=number(scored.perplexity, 2),
        words=number(len(scored.words)),
        unknown=percent(scored.unknown_rate),
    )


def training_sentence(model: LanguageModel) -> str:
    message = _("Trained on {words} words, {distinct} of them distinct.")
    return message.format(words=number(model.word_count), distinct=number(len(model.vocabulary) - 1))


def surprise_table(scored: ScoredText, sentence: int) -> Table:
    rows: list[list[Cell]] = [
        [
            each.form or _("¶ (end)"),
            Value(each.bits, written=number(each.bits, 1)),
            Value(each.probability, written=f"1/{number(1 / each.probability, int(each.probability > 0.1))}"),
            each.ngram or Value(None, written=_("unknown")),
        ]
        for each in scored.surprises(sentence)
    ]
    headers = [_("Word"), _("Bits"), _("Probability"), _("N-gram")]
    note = _("N-gram: the length of the longest one that ends on this word and was seen in training.")
    return Table(_("Sentence {rank}").format(rank=number(sentence + 1)), headers, rows, note)


def perplexity_report(
    scored: ScoredText,
    text: Path,
    corpus: Sequence[Path],
    samples: Sequence[str] = (),
    most: int | None = None,
) -> Report:
    """With `most`, only so many sentences are listed: the most surprising."""
    model, ngrams = scored.model, scored.model.ngrams
    figures: list[list[Cell]] = [
        [_("Perplexity"), decimal(scored.perplexity)],
        [_("Perplexity without the unknown words"), decimal(scored.perplexity_of_known)],
        [_("Mean surprise, in bits"), decimal(scored.entropy)],
        [_("Words"), len(scored.words)],
        [_("Sentences"), len(scored.ends)],
        [_("Unknown words"), scored.unknown_count],
        [_("Unknown-word rate"), share(scored.unknown_rate)],
    ]
    note = _("Punctuation and the end of each sentence are predicted too.")
    sections = [
        Section(_("Summary"), [Table(_("Summary"), ["", _("Value")], figures, note)]),
        Section(_("Sentences"), [_sentence_table(scored, most)]),
    ]
    if samples:
        title = _("Generated sentences")
        sections.append(Section(title, [Table(title, [_("Sentence")], [[sample] for sample in samples])]))
    smoothing = _("Interpolated Kneser-Ney, order {order}, discount {discount}")
    options = ["--order", ngrams.order, "--discount", ngrams.discount, *["--lowercase"] * model.lowercase]
    facts = [
        (_("Model"), smoothing.format(order=ngrams.order, discount=number(ngrams.discount, 2))),
        (_("Training"), training_sentence(model)),
        *reproduction(
            "perplexity", [text, *(word for path in corpus for word in ("--train", path)), *options]
        ),
    ]

    def data() -> dict[str, Any]:
        return scored.summary() | {"sentences": list(scored.sentences()), "samples": list(samples)}

    return Report(_("Perplexity of “{name}”").format(name=text.stem), verdict(scored), facts, sections, data)


def _sentence_table(scored: ScoredText, most: int | None) -> Table:
    title = _("Sentences")
    listed: Indices = np.arange(len(scored.ends))
    if most is not None and len(listed) > most:
        title, listed = _("Most surprising sentences"), scored.worst_first[:most]

    def row(sentence: int) -> list[Cell]:
        figures = decimal(scored.sentence_perplexities[sentence]), int(scored.sentence_unknowns[sentence])
        return [sentence + 1, *figures, " ".join(scored.forms(sentence))]

    return Table(title, [_("No."), _("Perplexity"), _("Unknown words"), _("Sentence")], LazyRows(listed, row))
