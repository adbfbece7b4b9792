"""BLEU and chrF, for a corpus and for each segment. sacreBLEU does all the counting."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.bleu import BLEU, BLEUScore
from sacrebleu.metrics.chrf import CHRF

from postille.core.course.translation.segments import Normalisation, Segments, mismatches, read_parallel
from postille.core.progress import Progress, no_progress

_SEGMENTS_PER_STEP = 100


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
    notes: list[str]

    @property
    def name(self) -> str:
        return self.segments.name

    def worst_first(self) -> NDArray[np.intp]:
        return np.lexsort((self.segment_chrf, self.segment_bleu))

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
    normalisation: Normalisation = Normalisation(),  # noqa: B008
    progress: Progress = no_progress,
) -> list[ScoredTranslation]:
    """The systems, best BLEU first."""
    # `force` silences a log message about tokenised input; `mismatches` says it instead.
    bleu = BLEU(lowercase=normalisation.lowercase, force=True)
    sentence_bleu = BLEU(effective_order=True)
    chrf = CHRF(lowercase=normalisation.lowercase)
    expected = [normalisation.apply(reference.lines) for reference in references]
    scored = []
    for rank, system in enumerate(systems):
        given = normalisation.apply(system.lines)
        bleu_counts: list[list[int]] = []
        chrf_counts: list[list[int]] = []
        # The public calls would count everything twice, hold every n-gram at once and report no progress.
        for first in range(0, len(given), _SEGMENTS_PER_STEP):
            progress((rank + first / len(given)) / len(systems))
            step = slice(first, first + _SEGMENTS_PER_STEP)
            batch = given[step], [lines[step] for lines in expected]
            bleu_counts += bleu._extract_corpus_statistics(*batch)
            chrf_counts += chrf._extract_corpus_statistics(*batch)
        scored.append(
            ScoredTranslation(
                system,
                references,
                rank,
                bleu._aggregate_and_compute(bleu_counts),
                chrf._aggregate_and_compute(chrf_counts).score,
                normalisation.sign(bleu.get_signature().format()),
                normalisation.sign(chrf.get_signature().format()),
                _each_score(sentence_bleu, bleu_counts),
                _each_score(chrf, chrf_counts),
                mismatches(given, [line for lines in expected for line in lines]),
            )
        )
    return sorted(scored, key=lambda system: -system.bleu.score)


def _each_score(metric: Metric, counts: list[list[int]]) -> NDArray[np.float64]:
    return np.array([metric._compute_score_from_stats(segment).score for segment in counts])
