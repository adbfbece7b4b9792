"""Scored translations, as a report."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from postille.core.course.reporting import LazyRows, decimal, reproduction
from postille.core.course.translation.bleu import ScoredTranslation
from postille.core.course.translation.segments import Normalisation
from postille.core.i18n import _, number
from postille.core.reports.model import Block, Cell, Paragraph, Report, Section, Table, share


def verdict(system: ScoredTranslation) -> str:
    message = _("{name}: BLEU {bleu}, chrF {chrf}")
    return message.format(name=system.name, bleu=number(system.bleu.score, 4), chrf=number(system.chrf, 4))


def score_table(systems: Sequence[ScoredTranslation]) -> Table:
    precisions = [_("{n}-grams").format(n=n) for n in range(1, 5)]
    headers = [
        _("System"),
        "BLEU",
        "chrF",
        *precisions,
        _("Brevity penalty"),
        _("Tokens"),
        _("In the reference"),
    ]
    rows: list[list[Cell]] = [
        [
            system.name,
            decimal(system.bleu.score),
            decimal(system.chrf),
            *(share(precision / 100) for precision in system.bleu.precisions),
            decimal(system.bleu.bp),
            system.bleu.sys_len,
            system.bleu.ref_len,
        ]
        for system in systems
    ]
    note = _("BLEU is the geometric mean of the four n-gram precisions, times the brevity penalty.")
    return Table(_("Scores"), headers, rows, note)


def bleu_report(
    systems: Sequence[ScoredTranslation],
    references: Sequence[Path],
    files: Sequence[Path],
    normalisation: Normalisation,
    *,
    segments: bool = True,
) -> Report:
    """`systems` come best first, and `files` are theirs in the order given."""
    best = systems[0]
    blocks: list[Block] = [score_table(systems)]
    blocks += [
        Paragraph(f"{system.name} · {note}", warning=True) for system in systems for note in system.notes
    ]
    sections = [Section(_("Scores"), blocks)]
    if segments:
        sections += [Section(_("Segments"), [_segment_table(system)], system.name) for system in systems]
    options = ["--lowercase"] * normalisation.lowercase + ["--unify-typography"] * normalisation.typography
    facts = [
        (_("BLEU signature"), best.signature),
        (_("chrF signature"), best.chrf_signature),
        *reproduction(
            "bleu", [*references, *(word for path in files for word in ("--system", path)), *options]
        ),
    ]

    def data() -> dict[str, Any]:
        given = sorted(systems, key=lambda system: system.given_rank)
        return given[0].summary() | {"systems": [system.summary(segments=segments) for system in given]}

    return Report(_("BLEU and chrF"), verdict(best), facts, sections, data)


def _segment_table(system: ScoredTranslation) -> Table:
    def row(line: int) -> list[Cell]:
        scores = decimal(system.segment_bleu[line]), decimal(system.segment_chrf[line])
        return [line + 1, *scores, *(side.line(line) for side in (system.segments, *system.references))]

    headers = [_("Line"), "BLEU", "chrF", system.name, *(reference.name for reference in system.references)]
    return Table(_("Segments, worst first"), headers, LazyRows(system.worst_first, row))
