"""The network's forward pass: form embeddings under residual convolutions and two-way LSTMs.

`core/training/student.py` is the same network in torch.
"""

import json
from itertools import chain, pairwise, repeat
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.words import Indices, Mask
from postille.core.tagging.probabilities import Floats

# Rows that go through a layer together, few enough to stay in the processor's cache.
_BLOCK = 1024


class Network:
    def __init__(self, folder: Path) -> None:
        description = json.loads((folder / "network.json").read_bytes())
        self.layers: list[str] = description["layers"]
        self.features: list[str] = description["features"]
        # What adaptation adds to the logits of a form.
        self.learned: dict[str, list[float]] = description["learned"]
        self._clue_rows = {clue: row for row, clue in enumerate(description["clues"])}
        with np.load(folder / "network.npz") as arrays:
            self._clue_table: NDArray[np.int8] = arrays["clues"]
            self.weights: dict[str, Floats] = {
                name: arrays[name].astype(np.float32) for name in arrays if name != "clues"
            }

    def save_learning(self, folder: Path) -> None:
        """Write the network over a copy of its own folder, with what adaptation changed."""
        description = json.loads((folder / "network.json").read_bytes()) | {"learned": self.learned}
        (folder / "network.json").write_text(json.dumps(description, ensure_ascii=False), encoding="utf-8")
        np.savez(folder / "network.npz", allow_pickle=False, clues=self._clue_table, **self.weights)

    def embed(self, clues: list[list[str]], vectors: Floats) -> Floats:
        """One row a form. It depends on no context, so a caller keeps it."""
        flat = list(chain.from_iterable(clues))
        known = np.fromiter(map(self._clue_rows.get, flat, repeat(0)), np.int32, len(flat))
        counts = np.fromiter(map(len, clues), np.int32, len(clues))
        # Row 0 is blank. It stands for unknown clues, and pads the table.
        rows = np.zeros((len(clues), counts.max()), np.int32)
        rows[np.arange(rows.shape[1]) < counts[:, None]] = known
        summed = self._linear("vectors", vectors)
        for column in rows.T:
            summed += self._clue_table[column] * self.weights["clue_scales"][column, None]
        summed += self._linear("form_out", np.maximum(self._linear("form_in", summed), 0))
        return summed

    def encode(self, embedded: Floats, heads_line: Mask, openers: Indices) -> Floats:
        """Each token's state within its sentence; sentences start at `openers`. Overwrites `embedded`."""
        states = embedded
        states[heads_line] += self.weights["line"]
        packing = _Packing(openers, len(states))
        for depth, kind in enumerate(self.layers):
            if kind == "convolution":
                self._convolve(f"layers.{depth}", states, openers)
            else:
                self._recur(f"layers.{depth}", states, packing)
        return states

    def scores(self, states: Floats) -> Floats:
        """The logits of the labels, then those of the features."""
        return self._linear("output", states)

    def _linear(self, name: str, inputs: Floats) -> Floats:
        outputs = inputs @ self.weights[f"{name}.weight"]
        outputs += self.weights[f"{name}.bias"]
        return outputs

    def _convolve(self, name: str, states: Floats, openers: Indices) -> None:
        count, width = states.shape
        padded = np.concatenate([states, np.zeros((1, width), np.float32)])
        around = np.arange(count)[:, None] + np.arange(-1, 2)
        around[openers, 0] = around[openers - 1, 2] = count
        for first in range(0, count, _BLOCK):
            block = slice(first, first + _BLOCK)
            outputs = self._linear(name, padded.take(around[block], 0).reshape(-1, 3 * width))
            states[block] += np.maximum(outputs, 0, out=outputs)

    def _recur(self, name: str, states: Floats, packing: "_Packing") -> None:
        """Gates come as input, forget, output, candidate; the first three are halved, so tanh serves all."""
        weights = self.weights[name]
        width = states.shape[1]
        size = width // 2
        # A step's input is the token, the last output, and 1 for the bias.
        inputs = np.zeros((2, packing.sentences, width + size + 1), np.float32)
        inputs[:, :, -1] = 1
        cells = np.zeros((2, packing.sentences, size), np.float32)
        outputs = np.empty((2, len(states), size), np.float32)
        for first, stop in pairwise(packing.steps):
            live = stop - first
            inputs[:, :live, :width] = states[packing.tokens[:, first:stop]]
            gates = np.matmul(inputs[None, :, :live], weights)
            np.tanh(gates, out=gates)
            gates[:3] *= 0.5
            gates[:3] += 0.5
            cell = cells[:, :live]
            cell *= gates[1]
            cell += np.multiply(gates[0], gates[3], out=gates[0])
            output = np.multiply(np.tanh(cell, out=gates[3]), gates[2], out=outputs[:, first:stop])
            inputs[:, :live, width:-1] = output
        states[:, :size] += outputs[0].take(packing.places[0], 0)
        states[:, size:] += outputs[1].take(packing.places[1], 0)


class _Packing:
    """All the sentences read in step, longest first, forwards and backwards."""

    def __init__(self, openers: Indices, count: int) -> None:
        lengths = np.diff(openers, append=count)
        self.sentences = len(lengths)
        rank = np.repeat(np.argsort(np.argsort(-lengths, kind="stable")), lengths)
        forwards = np.arange(count) - np.repeat(openers, lengths)
        backwards = np.repeat(lengths, lengths) - 1 - forwards
        steps = np.concatenate([[0], np.cumsum(np.bincount(forwards))])
        self.steps: list[int] = steps.tolist()
        self.places = np.stack([steps[forwards] + rank, steps[backwards] + rank])
        self.tokens = np.empty_like(self.places)
        np.put_along_axis(self.tokens, self.places, np.arange(count)[None], 1)
