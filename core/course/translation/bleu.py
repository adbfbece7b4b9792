"""BLEU and chrF, for a corpus and for each segment."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics.bleu import BLEUScore

from postille.core.course.translation.metrics import Bleu, Chrf
from postille.core.course.translation.overlap import Counts
from postille.core.course.translation.segments import Normalisation, Segments, mismatches, read_parallel
from postille.core.progress import Progress, no_progress, stage

_SEGMENTS_PER_STEP = 200


@dataclass(frozen=True)
class ScoredTranslation:
    segments: Segments
    references: Sequence[Segments]
    given_rank: int
    bleu: BLEUScore
    chrf: float
    signature: str
    chrf_signature: str
    segment_bleu: NDArray[np.float64]
    segment_chrf: NDArray[np.float64]
    worst_first: NDArray[np.intp]
    notes: list[str]

    @property
    def name(self) -> str:
        return self.segments.name

    def summary(self, *, segments: bool = False) -> dict[str, Any]:
        each = {"segment_bleu": self.segment_bleu.tolist(), "segment_chrf": self.segment_chrf.tolist()}
        return {
            "name": self.name,
            "bleu": min(self.bleu.score, 100.0),  # rounding takes a perfect score just above
            "signature": self.signature,
            "precisions": self.bleu.precisions,
            "matches": self.bleu.counts,
            "totals": self.bleu.totals,
            "brevity_penalty": self.bleu.bp,
            "system_length": self.bleu.sys_len,
            "reference_length": self.bleu.ref_len,
            "chrf": self.chrf,
            "chrf_signature": self.chrf_signature,
            "notes": self.notes,
        } | (each if segments else {})


def score_files(
    references: Sequence[Path], systems: Sequence[Path], normalisation: Normalisation, progress: Progress
) -> list[ScoredTranslation]:
    return score_translations(*read_parallel(references, systems), normalisation, progress)


def score_translations(
    references: Sequence[Segments],
    systems: Sequence[Segments],
    normalisation: Normalisation,
    progress: Progress = no_progress,
) -> list[ScoredTranslation]:
    """The systems, best BLEU first."""
    bleu = Bleu(len(references), lowercase=normalisation.lowercase)
    chrf = Chrf(len(references), lowercase=normalisation.lowercase)
    expected = [normalisation.unify(reference.lines()) for reference in references]
    scored = []
    for rank, system in enumerate(systems):
        given = normalisation.unify(system.lines())
        sides, step = [given, *expected], partial(stage, stage(progress, rank, len(systems)), count=2)
        bleu_totals, segment_bleu = _measure(bleu, sides, normalisation, step(0))
        chrf_totals, segment_chrf = _measure(chrf, sides, normalisation, step(1))
        scored.append(
            ScoredTranslation(
                system,
                references,
                rank,
                bleu.of_corpus(bleu_totals),
                chrf.of_corpus(chrf_totals),
                normalisation.sign(bleu.signature),
                normalisation.sign(chrf.signature),
                segment_bleu,
                segment_chrf,
                np.lexsort((segment_chrf, segment_bleu)),
                mismatches(given, [line for lines in expected for line in lines]),
            )
        )
    return sorted(scored, key=lambda system: -system.bleu.score)


def _measure(
    metric: Bleu | Chrf, sides: list[list[str]], normalisation: Normalisation, progress: Progress
) -> tuple[Counts, NDArray[np.float64]]:
    """The corpus's counts and each segment's score. `sides` are the system, then the references."""
    totals, scores = [], []
    for first in range(0, len(sides[0]), _SEGMENTS_PER_STEP):
        progress(first / len(sides[0]))
        given, *expected = (normalisation.fold(lines[first : first + _SEGMENTS_PER_STEP]) for lines in sides)
        counts = metric.count(given, expected)
        totals.append(counts.sum(axis=0))
        scores += metric.of_segments(counts)
    return np.sum(totals, axis=0), np.array(scores)
