"""Refitting the last layer, and a bias for each form, to a few thousand labels.

The rest of the network is frozen, so the problem is convex and takes seconds. Both parts are pulled towards
the pipeline's own weights, which keeps a handful of corrections from undoing its training.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from postille.core.corpus.words import Indices
from postille.core.progress import Progress
from postille.core.tagging.probabilities import Floats, softmax

_STATE_PENALTY = 30.0
_FORM_PENALTY = 0.2
_STEPS = 80


@dataclass
class Refit:
    weights: Floats  # to add to the last layer: one row a dimension of the state
    bias: Floats
    form_biases: Floats  # one row a form

    def shift(self, states: Floats, forms: Indices) -> Floats:
        shifts: Floats = states @ self.weights + self.bias + self.form_biases[forms]
        return shifts


def refit(
    states: Floats, logits: Floats, forms: Indices, targets: Floats, form_count: int, progress: Progress
) -> Refit:
    """`targets` holds a distribution for each token; its sum is the token's weight."""
    mean, spread = states.mean(0), float(states.std(0).mean()) + 1e-3
    inputs = (states - mean) / spread
    width, labels = inputs.shape[1], logits.shape[1]
    count = len(forms)
    of_form = csr_array((np.ones(count, np.float32), (forms, np.arange(count))), (form_count, count))
    # Scaled so that one penalty serves both parts, which also suits the optimiser.
    scales = np.repeat([_STATE_PENALTY**-0.5, _FORM_PENALTY**-0.5], [width, form_count])[:, None]
    weights = targets.sum(1, keepdims=True)
    calls = 0

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        nonlocal calls
        calls += 1
        progress(min(calls / _STEPS, 1))
        matrix = (flat.reshape(-1, labels) * scales).astype(np.float32)
        probabilities = softmax(logits + inputs @ matrix[:width] + matrix[width:][forms])
        errors = probabilities * weights - targets
        gradient = np.vstack([inputs.T @ errors, of_form @ errors]) * scales
        surprise = -np.sum(targets * np.log(probabilities), dtype=np.float64)
        return float(surprise + flat @ flat / 2), gradient.ravel() + flat

    start = np.zeros(len(scales) * labels)
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxfun": _STEPS, "maxcor": 5}).x
    matrix = (best.reshape(-1, labels) * scales).astype(np.float32)
    return Refit(matrix[:width] / spread, -mean @ matrix[:width] / spread, matrix[width:])
