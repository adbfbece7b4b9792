"""The network that ships, in torch. `core/tagging/builtin/network.py` runs it in NumPy."""

import json
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from postille.core.tagging.builtin.labels import LABELS
from postille.core.training.lexicon import VECTOR_WIDTH

WIDTH = 128
LAYERS = ("convolution", "lstm", "convolution", "lstm")
_DROPOUT = 0.1


class Student(nn.Module):
    def __init__(self, clues: list[str], features: list[str]) -> None:
        super().__init__()
        self.clue_names, self.feature_names = clues, features
        # Not a parameter: only the rows in a batch are updated, by the training loop itself.
        self.clues = nn.Buffer(torch.zeros(len(clues), WIDTH))
        self.line = nn.Parameter(torch.zeros(WIDTH))
        self.vectors = nn.Linear(2 * VECTOR_WIDTH, WIDTH)
        self.form_in = nn.Linear(WIDTH, 2 * WIDTH)
        self.form_out = nn.Linear(2 * WIDTH, WIDTH)
        self.layers = nn.ModuleList(
            nn.Linear(3 * WIDTH, WIDTH)
            if kind == "convolution"
            else nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
            for kind in LAYERS
        )
        self.output = nn.Linear(WIDTH, len(LABELS) + len(features))

    def forward(
        self, summed_clues: torch.Tensor, vectors: torch.Tensor, forms: torch.Tensor, heads_line: torch.Tensor
    ) -> torch.Tensor:
        """Score sentences of one length. `forms` holds rows of the first two arguments."""
        embedded = summed_clues + self.vectors(vectors)
        embedded = embedded + self.form_out(self.form_in(embedded).relu())
        states = nn.functional.embedding(forms, embedded) + heads_line[..., None] * self.line
        for layer in self.layers:
            inputs = self._dropped(states)
            if isinstance(layer, nn.LSTM):
                states = states + layer(inputs)[0]
            else:
                padded = nn.functional.pad(inputs, (0, 0, 1, 1))
                states = states + layer(torch.cat([padded[:, :-2], inputs, padded[:, 2:]], 2)).relu()
        return self.output(states).flatten(0, 1).float()

    def _dropped(self, states: torch.Tensor) -> torch.Tensor:
        if not self.training:
            return states
        # One mask a sentence: drawing one a token would take as long as the layer itself.
        return states * nn.functional.dropout(torch.ones_like(states[:, :1]), _DROPOUT)

    def export(self, folder: Path, feature_mask: NDArray[np.float32], temperature: float) -> None:
        state = {name: value.numpy().copy() for name, value in self.state_dict().items()}
        clues = state.pop("clues")
        scales = np.maximum(np.abs(clues).max(1), 1e-6) / 63
        for name in ("output.weight", "output.bias"):
            state[name] /= temperature
        arrays = {name: value.T for name, value in state.items() if "_l0" not in name}
        for depth, kind in enumerate(LAYERS):
            if kind == "lstm":
                arrays[f"layers.{depth}"] = _gates(state, f"layers.{depth}")
        arrays |= {"feature_mask": feature_mask, "clue_scales": scales}
        np.savez_compressed(
            folder / "network.npz",
            allow_pickle=False,
            clues=(clues / scales[:, None]).round().astype(np.int8),
            **{name: np.ascontiguousarray(value, np.float16) for name, value in arrays.items()},
        )
        description = {
            "layers": LAYERS,
            "features": self.feature_names,
            "learned": {},
            "clues": self.clue_names,
        }
        (folder / "network.json").write_text(json.dumps(description, ensure_ascii=False), encoding="utf-8")


def _gates(state: dict[str, NDArray[np.float32]], layer: str) -> NDArray[np.float32]:
    """An LSTM's weights by gate, direction, input and output. sigmoid(x) is (1 + tanh(x / 2)) / 2."""
    directions = []
    for suffix in ("_l0", "_l0_reverse"):
        token, last, token_bias, last_bias = (
            state[f"{layer}.{name}{suffix}"] for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        entry, forget, candidate, output = np.split(np.c_[token, last, token_bias + last_bias].T, 4, axis=1)
        directions.append([entry / 2, forget / 2, output / 2, candidate])
    return np.array(directions).swapaxes(0, 1)
