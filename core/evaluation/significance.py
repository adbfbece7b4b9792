"""Exact two-sided tests of whether two systems differ on the same words."""

import numpy as np

from postille.core.corpus.words import Indices

LEVEL = 0.05
# Below this, the Fourier transform's rounding is all that is left of the tail.
_SMALLEST_P = 1e-12


def mcnemar(only_first: int, only_second: int) -> float:
    """McNemar's exact test, from the words that only one system gets right. It takes words as independent."""
    tosses, fewer = only_first + only_second, min(only_first, only_second)
    heads = np.arange(1, fewer + 1)
    log_choices = np.append(0, np.log((tosses - heads + 1) / heads).cumsum())
    return min(1.0, 2 * float(np.exp(log_choices - tosses * np.log(2)).sum()))


def permutation_test(differences: Indices) -> float:
    """The paired permutation test, from each sentence's difference in errors.

    It is the share of all the ways to swap the two systems' sentences that give a gap at least as wide.
    """
    sizes, counts = np.unique(np.abs(differences[differences != 0]), return_counts=True)
    observed, widest = abs(int(differences.sum())), int(sizes @ counts)
    if not observed:
        return 1.0
    # A sum of random signs has a product of cosines as its characteristic function.
    length = 2 << widest.bit_length()
    angles = 2 * np.pi * np.arange(length // 2 + 1) / length
    characteristic = np.ones(len(angles))
    for size, count in zip(sizes.tolist(), counts.tolist(), strict=True):
        characteristic *= np.cos(size * angles) ** count
    tail = np.fft.irfft(characteristic, length)[observed : widest + 1].sum()
    return float(np.clip(2 * tail, _SMALLEST_P, 1))
