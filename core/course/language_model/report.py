"""A text's perplexity, as a report."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from postille.core.course.language_model.perplexity import ScoredText
from postille.core.course.reporting import decimal, reproduction
from postille.core.i18n import _, number, percent
from postille.core.reports.model import Cell, Report, Section, Table, share


def verdict(scored: ScoredText) -> str:
    message = _("Perplexity {perplexity} over {words} words, of which {unknown} are unknown.")
    return message.format(
        perplexity=number(scored.perplexity, 2),
        words=number(len(scored.words)),
        unknown=percent(scored.unknown_rate),
    )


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
    training = _("{words} words, {distinct} of them distinct")
    options = ["--order", ngrams.order, "--discount", ngrams.discount, *["--lowercase"] * model.lowercase]
    facts = [
        (_("Model"), smoothing.format(order=ngrams.order, discount=number(ngrams.discount, 2))),
        (
            _("Training"),
            training.format(words=number(model.word_count), distinct=number(len(model.vocabulary) - 1)),
        ),
        *reproduction(
            "perplexity", [text, *(word for path in corpus for word in ("--train", path)), *options]
        ),
    ]

    def data() -> dict[str, Any]:
        return scored.summary() | {"sentences": list(scored.sentences()), "samples": list(samples)}

    return Report(_("Perplexity of “{name}”").format(name=text.stem), verdict(scored), facts, sections, data)


def _sentence_table(scored: ScoredText, most: int | None) -> Table:
    title, listed = _("Sentences"), np.arange(len(scored.ends))
    if most is not None and len(listed) > most:
        title, listed = _("Most surprising sentences"), np.argsort(-scored.sentence_perplexities)[:most]
    rows: list[list[Cell]] = [
        [
            rank + 1,
            decimal(scored.sentence_perplexities[rank]),
            int(scored.sentence_unknowns[rank]),
            " ".join(scored.forms(rank)),
        ]
        for rank in listed.tolist()
    ]
    return Table(title, [_("No."), _("Perplexity"), _("Unknown words"), _("Sentence")], rows)
