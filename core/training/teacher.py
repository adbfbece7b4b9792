"""The teacher: fr_dep_news_trf, fine-tuned to today's treebanks, labels the untagged texts."""

import json
import logging
import random
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import spacy
import torch
from spacy.tokens import Doc
from torch.nn.functional import cross_entropy

from postille.core.tagging.builtin.labels import LABELS
from postille.core.tagging.builtin.sentences import LINE
from postille.core.training.data import UNKNOWN, Example, Sentence, read_text
from postille.core.training.variation import varied

log = logging.getLogger(__name__)

_FROZEN_LAYERS = 4
_EPOCHS = 3
_PADDING, _BEGIN, _END = 1, 5, 6
_LONGEST = 120
# Tokens taken from each text for one shard. The short Wikipedia text runs out first.
_SHARE = {"novels": 20_000, "verse": 11_000, "theatre": 7_000, "parliament": 6_000}
_OTHER_SHARE = 9_000


class Teacher(torch.nn.Module):
    def __init__(self, pipeline: Path, features: list[str]) -> None:
        super().__init__()
        nlp = spacy.load(pipeline, exclude=["parser", "lemmatizer"])
        model = nlp.get_pipe("transformer").model  # type: ignore[attr-defined]
        piecer = model.get_ref("piece_encoder")

        @cache
        def pieces(form: str) -> list[int]:
            doc = Doc(nlp.vocab, words=[re.sub("[’\x92]", "'", form)])
            return list(piecer.predict([doc])[0].dataXd[1:-1][:8]) or [_PADDING + 2]

        self.pieces = pieces
        self.features = features
        self.encoder = model.get_ref("transformer").shims[0]._model.curated_encoder
        self.output = torch.nn.Linear(768, len(LABELS) + len(features))

    def forward(self, batch: list[list[str]]) -> tuple[torch.Tensor, torch.Tensor]:
        """Return label and feature logits for every token, from the mean of its pieces."""
        sizes = [[len(self.pieces(form)) for form in forms] for forms in batch]
        ids = torch.full((len(batch), max(map(sum, sizes)) + 2), _PADDING)
        inside = torch.zeros_like(ids, dtype=torch.bool)
        for row, forms in enumerate(batch):
            pieces = [piece for form in forms for piece in self.pieces(form)]
            ids[row, : len(pieces) + 2] = torch.tensor([_BEGIN, *pieces, _END])
            inside[row, 1 : len(pieces) + 1] = True
        with torch.autocast("cpu", torch.bfloat16, enabled=self.output.weight.requires_grad):
            states = self.encoder(ids).all_outputs[-1][inside]
            logits = self.output(states).float()
        lengths = torch.tensor([size for row in sizes for size in row])
        logits = torch.segment_reduce(logits, "mean", lengths=lengths)
        return logits[:, : len(LABELS)], logits[:, len(LABELS) :]

    def batches(self, sentences: list[list[str]], size: int) -> list[list[int]]:
        """Group sentences of like length, so that little is padding."""
        lengths = [sum(len(self.pieces(form)) for form in forms) + 2 for forms in sentences]
        groups: list[list[int]] = [[]]
        for index in sorted(range(len(sentences)), key=lambda i: lengths[i] + random.random()):
            if groups[-1] and (len(groups[-1]) + 1) * lengths[index] > size:
                groups.append([])
            groups[-1].append(index)
        return groups

    def fine_tune(self, examples: list[Example]) -> None:
        self.eval().requires_grad_(True)  # no dropout: slow on a CPU, and so few epochs need none
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.layers[:_FROZEN_LAYERS].requires_grad_(False)
        codes = {features: code for code, features in enumerate(self.features)}
        steps = []
        for _epoch in range(_EPOCHS):
            drawn = list(map(varied, examples))
            groups = self.batches([example.forms for example in drawn], 800)
            steps += [[drawn[index] for index in group] for group in random.sample(groups, len(groups))]
        body = [weight for weight in self.encoder.parameters() if weight.requires_grad]
        optimizer = torch.optim.AdamW(
            [{"params": body, "lr": 1e-4}, {"params": self.output.parameters(), "lr": 3e-3}],
            fused=True,
        )
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / 25, 1 - step / len(steps))
        )
        for step, chosen in enumerate(steps):
            labels, features = self([example.forms for example in chosen])
            targets = torch.from_numpy(np.concatenate([example.targets for example in chosen])).float()
            wanted = torch.tensor([codes.get(name, UNKNOWN) for e in chosen for name in e.features])
            loss = cross_entropy(labels, targets, reduction="sum")
            loss = (loss + 0.4 * cross_entropy(features, wanted, reduction="sum")) / len(targets)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(body, 1.0)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
            if step % 20 == 0:
                log.info("teacher step %d of %d: loss %.3f", step, len(steps), loss.item())

    def freeze(self) -> None:
        self.eval().requires_grad_(False).bfloat16()

    def predict(self, sentences: list[list[str]]) -> tuple[torch.Tensor, torch.Tensor]:
        """Return each token's label logits and likeliest features, in text order."""
        firsts = np.cumsum([0, *map(len, sentences)])
        logits = torch.empty(firsts[-1], len(LABELS))
        features = torch.empty(firsts[-1], dtype=torch.int64)
        for group in self.batches(sentences, 1500):
            rows = np.concatenate([np.arange(firsts[i], firsts[i + 1]) for i in group])
            logits[rows], scores = self([sentences[index] for index in group])
            features[rows] = scores.argmax(1)
        return logits, features


def _shards(texts: Path) -> Iterator[tuple[list[Sentence], Counter[str]]]:
    pools = {path.stem: list(read_text(path)) for path in sorted(texts.glob("*.txt"))}
    inner = Counter(
        form
        for pool in pools.values()
        for sentence in pool
        for form, gap in zip(sentence.forms[1:], sentence.gaps[1:], strict=True)
        if gap < LINE
    )
    for pool in pools.values():
        random.shuffle(pool)
    while any(pools.values()):
        shard = []
        for name, pool in pools.items():
            wanted = _SHARE.get(name, _OTHER_SHARE)
            while pool and wanted > 0:
                sentence = pool.pop()
                if len(sentence.forms) <= _LONGEST:
                    shard.append(sentence)
                    wanted -= len(sentence.forms)
        yield shard, inner


def _as_prose(sentence: Sentence, inner: Counter[str]) -> list[str]:
    """Lower the capital at the head of a verse, which the teacher would take for a name. A may be À."""
    return [
        form.lower() if index and gap == LINE and form != "A" and inner[form.lower()] >= inner[form] else form
        for index, (form, gap) in enumerate(zip(sentence.forms, sentence.gaps, strict=True))
    ]


def label_texts(teacher: Teacher, texts: Path, folder: Path, shards: int) -> None:
    """Write shards that each mix all the genres, so that labelling may stop at any time."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, (shard, inner) in zip(range(shards), _shards(texts), strict=False):
        path = folder / f"{number:03}.npz"
        if not path.exists():
            logits, features = teacher.predict([_as_prose(s, inner) for s in shard])
            np.savez(
                path,
                sentences=json.dumps([[s.source, s.forms, s.gaps] for s in shard]).encode(),
                logits=logits.half().numpy(),
                features=features.short().numpy(),
                feature_names=np.array(teacher.features),
            )
            log.info("labelled shard %d: %d tokens", number, len(logits))
