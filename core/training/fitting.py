"""The student's training loop."""

import logging
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from postille.core.corpus.vocabulary import Vocabulary
from postille.core.tagging.builtin.labels import LABELS
from postille.core.tagging.builtin.lexicon import Lexicon
from postille.core.tagging.builtin.sentences import LINE
from postille.core.training.data import UNKNOWN, Example
from postille.core.training.student import Student

log = logging.getLogger(__name__)

_BATCH_TOKENS = 2000
_LONGEST = 64
_MOST_CLUES = 48
_LEAST_CLUE_COUNT = 3
_CLUE_DROPOUT = 0.08
_RARE_COUNT = 2.0  # a clue seen this often is dropped half the time, so that unknown words are rehearsed
_VECTOR_DROPOUT = 0.1
_FEATURE_WEIGHT = 0.3
_MATRIX_RATE, _OTHER_RATE, _CLUE_RATE = 4e-3, 3e-3, 0.1


@dataclass
class Batch:
    forms: torch.Tensor  # sentences by tokens
    heads_line: torch.Tensor
    targets: torch.Tensor  # one distribution a token
    features: torch.Tensor


class Trainer:
    def __init__(self, lexicon: Lexicon, sample: list[Example], features: list[str]) -> None:
        """`sample` is one pass over the data, from which the clues worth a row are chosen."""
        self._lexicon = lexicon
        forms = Counter(form for example in sample for form in example.forms)
        counts: Counter[str] = Counter()
        for clues, count in zip(lexicon.describe(list(forms)).clues, forms.values(), strict=True):
            counts.update(dict.fromkeys(clues, count))
        kept = ["", *sorted(clue for clue, count in counts.items() if count >= _LEAST_CLUE_COUNT)]
        self._clue_rows = {clue: row for row, clue in enumerate(kept)}
        frequency = torch.tensor([counts[clue] for clue in kept])
        self._keep_chance = (1 - _CLUE_DROPOUT) * frequency / (frequency + _RARE_COUNT)
        self._feature_codes = {name: code for code, name in enumerate(features)}
        self._forms = Vocabulary()
        self._form_clues = torch.zeros(1, _MOST_CLUES, dtype=torch.int32)
        self._form_vectors = np.zeros((1, 2), np.uint16)
        self.student = Student(kept, features)

    def fit(self, draw: Callable[[], list[Example]], epochs: int, report: Callable[[], str]) -> None:
        """`draw` gives the examples of one epoch, varied anew."""
        matrices = [w for name, w in self.student.named_parameters() if w.ndim == 2 and "output" not in name]
        others = [w for w in self.student.parameters() if not any(w is matrix for matrix in matrices)]
        optimizers = [
            (torch.optim.Muon(matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"), _MATRIX_RATE),
            (torch.optim.AdamW(others, betas=(0.9, 0.98), fused=True), _OTHER_RATE),
        ]
        squares = torch.full((len(self.student.clues), 1), 1e-2)
        for epoch in range(epochs):
            self.student.train()
            batches = list(self._batches(draw(), _LONGEST))
            random.shuffle(batches)
            for step, batch in enumerate(batches):
                done = (epoch + step / len(batches)) / epochs
                pace = min((epoch * len(batches) + step + 1) / 100, 1, (1 - done) / 0.8)
                scores, rows, clues = self._score(batch)
                loss = functional.cross_entropy(scores[:, : len(LABELS)], batch.targets, reduction="sum")
                loss += _FEATURE_WEIGHT * functional.cross_entropy(
                    scores[:, len(LABELS) :], batch.features, reduction="sum"
                )
                torch.autograd.backward(loss)
                for optimizer, rate in optimizers:
                    optimizer.param_groups[0]["lr"] = rate * pace
                    optimizer.step()
                    optimizer.zero_grad()
                # Adagrad with one accumulator a row.
                assert clues.grad is not None
                squares[rows] += clues.grad.square().mean(1, keepdim=True)
                self.student.clues[rows] = clues.detach() - clues.grad * (
                    _CLUE_RATE * pace / squares[rows].sqrt()
                )
            log.info("epoch %d of %d: %s", epoch + 1, epochs, report())

    def predict(self, examples: list[Example]) -> tuple[torch.Tensor, torch.Tensor]:
        """The logits and the right labels of these examples' tokens, in an order of its own."""
        self.student.eval()
        with torch.no_grad():
            batches = list(self._batches(examples, 10_000))
            logits = torch.cat([self._score(batch)[0][:, : len(LABELS)] for batch in batches])
        return logits, torch.cat([batch.targets for batch in batches]).argmax(1)

    def _score(self, batch: Batch) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """The scores, then the rows of the clue table that they depend on, and a copy of those rows."""
        forms, form_of_token = batch.forms.unique(return_inverse=True)
        table = self._form_clues[forms]
        vector_rows = self._form_vectors[forms.numpy()]
        kept = table > 0
        if self.student.training:
            kept &= torch.rand(table.shape) < self._keep_chance[table]
            vector_rows = vector_rows * (torch.rand(vector_rows.shape) > _VECTOR_DROPOUT).numpy()
        rows, row_of_clue = table[kept].long().unique(return_inverse=True)
        clues = self.student.clues[rows].requires_grad_()
        counts = kept.sum(1)
        summed = functional.embedding_bag(row_of_clue, clues, counts.cumsum(0) - counts, mode="sum")
        vectors = torch.from_numpy(self._lexicon.vectors_at(vector_rows))
        with torch.autocast("cpu", torch.bfloat16):
            return self.student(summed, vectors, form_of_token, batch.heads_line), rows, clues

    def _batches(self, examples: list[Example], longest: int) -> Iterator[Batch]:
        """Sentences of one length go together, so there is no padding. Long ones are cut."""
        forms = self._encode([form for example in examples for form in example.forms])
        heads_line = torch.tensor([gap for example in examples for gap in example.gaps]) >= LINE
        targets = torch.from_numpy(np.concatenate([example.targets for example in examples]))
        features = torch.tensor(
            [self._feature_codes.get(name, UNKNOWN) for example in examples for name in example.features]
        )
        by_length = defaultdict(list)
        first = 0
        for example in examples:
            left = len(example.forms)
            while left:
                length = left if left <= longest else random.randint(longest // 2, longest - 8)
                by_length[length].append(first)
                first, left = first + length, left - length
        heads_line[[first for firsts in by_length.values() for first in firsts]] = False
        for length, firsts in by_length.items():
            random.shuffle(firsts)
            for group in torch.tensor(firsts).tensor_split(1 + len(firsts) * length // _BATCH_TOKENS):
                tokens = group[:, None] + torch.arange(length)
                flat = tokens.flatten()
                yield Batch(forms[tokens], heads_line[tokens], targets[flat].float(), features[flat])

    def _encode(self, forms: list[str]) -> torch.Tensor:
        first = len(self._forms)
        codes = self._forms.encode(forms)
        if new := self._forms.strings[first:]:
            described = self._lexicon.describe(new)
            table = np.zeros((len(new), _MOST_CLUES), np.int32)
            for row, clues in zip(table, described.clues, strict=True):
                row[: len(clues)] = [self._clue_rows.get(clue, 0) for clue in clues]
            self._form_clues = torch.cat([self._form_clues, torch.from_numpy(table)])
            self._form_vectors = np.concatenate([self._form_vectors, described.vectors])
        return torch.from_numpy(codes).long()
