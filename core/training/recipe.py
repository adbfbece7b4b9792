"""Train the built-in pipeline: `python -m postille.core.training.recipe --help`.

Each stage keeps its result in the work folder, and is skipped when that result is there.
"""

import argparse
import logging
import random
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from postille.core.tagging.builtin.component import write_shell
from postille.core.tagging.builtin.folder import update_meta
from postille.core.tagging.builtin.labels import LABELS
from postille.core.tagging.builtin.lexicon import Lexicon, plain
from postille.core.tagging.catalogue import BUILTIN_FOLDER, COMPONENT
from postille.core.tagging.seen import TrainingRecord
from postille.core.training.data import Example, Sentence, read_text, read_treebanks, read_written_examples
from postille.core.training.fitting import Trainer
from postille.core.training.lexicon import build_lexicon
from postille.core.training.silver import read_labelled
from postille.core.training.teacher import Teacher, label_texts
from postille.core.training.variation import varied

log = logging.getLogger(__name__)

SEED = 0
SHARDS = 58
EPOCHS = 20
_LABELLED_TOKENS_AN_EPOCH = 900_000
_TREEBANK_COPIES = {"gsd": 2}
_OTHER_TREEBANK_COPIES = 1
_WRITTEN_COPIES = 3
_TEMPERATURE = 1.3  # of least loss on the held-out sentences, in a run without --final
_META = {
    "name": "postille_french",
    "version": "1.0.0",
    "description": "French parts of speech, lemmas and features in the manner of Universal Dependencies.",
    "spacy_version": ">=3.8.0,<3.9.0",
    "license": "LGPL-LR and CC BY-SA 4.0; see MODEL_CARD.md",
}


def seed() -> None:
    random.seed(SEED)
    torch.manual_seed(SEED)


def label(arguments: argparse.Namespace, treebanks: list[Sentence]) -> None:
    seed()
    counts = Counter(features for sentence in treebanks for features in sentence.features)
    teacher = Teacher(arguments.teacher, sorted(features for features in counts if counts[features] > 1))
    weights = arguments.work / "teacher.pt"
    if not weights.exists():
        teacher.fine_tune([*map(Example.of, treebanks), *read_written_examples()])
        torch.save(teacher.state_dict(), weights)
    teacher.load_state_dict(torch.load(weights))
    teacher.freeze()
    seed()
    label_texts(teacher, arguments.shared / "texts", arguments.work / "labelled", SHARDS)


def prepare_lexicon(arguments: argparse.Namespace, treebanks: list[Sentence]) -> Lexicon:
    if not (arguments.work / "lexicon.json").exists():
        texts = [read_text(path) for path in sorted((arguments.shared / "texts").glob("*.txt"))]
        forms = Counter(form for text in [treebanks, *texts] for sentence in text for form in sentence.forms)
        counts: Counter[str] = Counter()
        for form, count in forms.items():
            counts[plain(form).lower()] += count
        build_lexicon(arguments.lefff, "fr_core_news_md", treebanks, counts).save(arguments.work)
    return Lexicon.load(arguments.work)


def feature_table(examples: list[Example]) -> tuple[list[str], NDArray[np.float32]]:
    """The sets of features worth predicting, and a penalty for those that do not go with a label."""
    pairs = Counter(
        pair
        for example in examples
        for pair in zip(example.targets.argmax(1).tolist(), example.features, strict=True)
    )
    totals = Counter[int]()
    for (code, _features), count in pairs.items():
        totals[code] += count
    usual = [pair for pair, count in pairs.items() if pair[1] and count > 2 + totals[pair[0]] / 5000]
    rare_verbs = [pair for pair in pairs if LABELS[pair[0]] in ("VERB", "AUX") and "=Fin" in pair[1]]
    names = sorted({features for _code, features in usual + rare_verbs} | {"_"})
    mask = np.full((len(LABELS), len(names)), -1e4, np.float32)
    mask[:, names.index("_")] = -100
    for code, features in usual + rare_verbs:
        mask[code, names.index(features)] = 0
    return names, mask


def train(arguments: argparse.Namespace, treebanks: list[Sentence], held_out: list[Sentence]) -> None:
    lexicon = prepare_lexicon(arguments, treebanks)
    labelled = list(read_labelled(arguments.work / "labelled", lexicon))
    learned = treebanks + held_out if arguments.final else treebanks
    fixed = [*read_written_examples()] * _WRITTEN_COPIES
    for sentence in learned:
        fixed += [Example.of(sentence)] * _TREEBANK_COPIES.get(sentence.source, _OTHER_TREEBANK_COPIES)
    tokens = sum(len(example.forms) for example in labelled)
    log.info("%d model-labelled tokens, %d from treebanks", tokens, sum(len(s.forms) for s in learned))
    seed()
    waiting: list[Example] = []

    def draw() -> list[Example]:
        wanted = min(len(labelled), len(labelled) * _LABELLED_TOKENS_AN_EPOCH // tokens)
        if len(waiting) < wanted:
            waiting[:0] = random.sample(labelled, len(labelled))
        return [varied(example) for example in fixed + [waiting.pop() for _sentence in range(wanted)]]

    def report() -> str:
        scores = []
        for source in sorted({sentence.source for sentence in held_out}):
            logits, right = trainer.predict([Example.of(s) for s in held_out if s.source == source])
            loss = torch.nn.functional.cross_entropy(logits, right)
            scores.append(f"{source} {(logits.argmax(1) != right).float().mean():.2%} wrong, loss {loss:.4f}")
        return "; ".join(scores)

    features, feature_mask = feature_table(fixed + labelled)
    trainer = Trainer(lexicon, list(map(varied, fixed + labelled)), features)
    trainer.fit(draw, arguments.epochs, report)

    weights = arguments.output / COMPONENT
    weights.mkdir(parents=True, exist_ok=True)
    lexicon.save(weights)
    trainer.student.export(weights, feature_mask, _TEMPERATURE)
    TrainingRecord.of(" ".join(example.forms) for example in fixed + labelled).save(weights)
    write_shell(arguments.output)
    update_meta(arguments.output, **_META)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train Postille's built-in French pipeline.")
    parser.add_argument("--shared", type=Path, required=True, help="holds treebanks/ and texts/")
    parser.add_argument("--lefff", type=Path, required=True, help="lefff-3.4.mlex")
    parser.add_argument("--teacher", type=Path, help="the folder of fr_dep_news_trf; omit it once labelled")
    parser.add_argument("--work", type=Path, required=True, help="where stages keep their results")
    parser.add_argument("--output", type=Path, default=BUILTIN_FOLDER)
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    parser.add_argument("--final", action="store_true", help="also learn from the held-out dev sentences")
    parser.add_argument("--without", nargs="+", default=[], metavar="TREEBANK", help="such as rhapsodie")
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    arguments.work.mkdir(parents=True, exist_ok=True)
    treebanks, held_out = read_treebanks(arguments.shared / "treebanks")
    treebanks = [sentence for sentence in treebanks if sentence.source not in arguments.without]
    if arguments.teacher:
        label(arguments, treebanks)
    train(arguments, treebanks, held_out)


if __name__ == "__main__":
    main()
