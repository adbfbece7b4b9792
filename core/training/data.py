"""Sentences of surface tokens to learn from: treebanks, and untagged texts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from postille.core.tagging.builtin.labels import LABEL_CODES, LABELS
from postille.core.tagging.builtin.sentences import sentence_starts
from postille.core.tagging.builtin.tokenizer import tokenize

UNKNOWN = -100
"""A label that teaches nothing; torch's losses ignore it."""

# The features on which the treebanks agree. Each has others of its own.
_FEATURES = frozenset(
    {"Definite", "Foreign", "Gender", "Mood", "NumType", "Number", "Person", "Polarity", "Poss"}
    | {"PronType", "Reflex", "Tense", "VerbForm", "Voice"}
)
_SPOKEN = ("parisstories", "rhapsodie")
_BLOCK = 20
_LABELLED = re.compile(r"(.+)_([A-Z+]+)")


@dataclass
class Sentence:
    forms: list[str]
    gaps: list[int]
    labels: list[int]
    features: list[str]
    lemmas: list[str]
    source: str


@dataclass
class Example:
    """A sentence as the student sees it."""

    forms: list[str]
    gaps: list[int]
    targets: NDArray[np.float16]  # a distribution over the labels for each token, or zeros
    features: list[str]

    @classmethod
    def of(cls, sentence: Sentence) -> "Example":
        targets = np.equal.outer(sentence.labels, range(len(LABELS))).astype(np.float16)
        return cls(sentence.forms, sentence.gaps, targets, sentence.features)

    def take(self, tokens: list[int]) -> "Example":
        forms, gaps = [self.forms[token] for token in tokens], [self.gaps[token] for token in tokens]
        return Example(forms, gaps, self.targets[tokens], [self.features[token] for token in tokens])

    def relabel(self, token: int, label: str) -> None:
        if LABELS[self.targets[token].argmax()] != label:
            self.features[token] = ""
        self.targets[token] = np.equal(LABELS, label)


def read_treebank(path: Path) -> Iterator[Sentence]:
    """Yield surface tokens; a contraction has its second word's features and lemma."""
    source = path.name.removeprefix("fr_").split("-")[0]
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if line[:1].isdigit()]
        sentence = Sentence([], [], [], [], [], source)
        glued = False
        while rows:
            token = word = rows.pop(0)
            label = token[3]
            if "-" in token[0]:
                first, word = rows.pop(0), rows.pop(0)
                label = f"{first[3]}+{word[3]}"
            sentence.forms.append(token[1])
            sentence.gaps.append(int(glued))
            sentence.labels.append(LABEL_CODES.get(label, UNKNOWN))
            sentence.features.append(_harmonised_features(word, source))
            sentence.lemmas.append(word[2])
            glued = "SpaceAfter=No" in token[9]
        if sentence.forms:
            yield sentence


def _harmonised_features(word: list[str], source: str) -> str:
    """One convention for all the treebanks, or the tagger would guess features from the genre."""
    lemma, tag = word[2:4]
    features = {name: value for name, value in re.findall(r"([^|=]+)=([^|]+)", word[5]) if name in _FEATURES}
    if source in _SPOKEN and tag in ("NOUN", "ADJ", "VERB"):
        # These keep in MISC what is written but not heard.
        unheard = dict(re.findall(r"(Gender|Number|Tense)\[\w+\]=([^|]+)", word[9]))
        features |= {name: value for name, value in unheard.items() if (tag, name) != ("ADJ", "Gender")}
    if features.get("Voice") == "Act":
        del features["Voice"]
    if tag == "NUM":
        features = {"NumType": "Card"}
    elif tag == "DET" and "Poss" in features:
        features["PronType"] = "Prs"
    elif tag == "PRON" and lemma == "soi":
        features["Reflex"] = "Yes"
    return "|".join(f"{name}={features[name]}" for name in sorted(features, key=str.lower)) or "_"


def read_treebanks(folder: Path) -> tuple[list[Sentence], list[Sentence]]:
    """Return the sentences to train on, and a quarter of each dev file to choose settings by."""
    training: list[Sentence] = []
    held_out: list[Sentence] = []
    for path in sorted(folder.glob("*.conllu")):
        if "-test" not in path.name:
            for index, sentence in enumerate(read_treebank(path)):
                is_held = "-dev" in path.name and index // _BLOCK % 4 == 3
                (held_out if is_held else training).append(sentence)
    return training, held_out


def read_text(path: Path) -> Iterator[Sentence]:
    tokens = tokenize(path.read_text(encoding="utf-8"))
    forms, gaps = tokens.forms, tokens.gaps
    starts = sentence_starts(forms, gaps)
    for start, end in zip(starts, [*starts[1:], len(forms)], strict=True):
        yield Sentence(forms[start:end], gaps[start:end], [], [], [], path.stem)


def read_written_examples() -> Iterator[Example]:
    """The model-labelled sentences of `examples.txt`, once for each of their `{a|b}` alternatives."""
    for line in Path(__file__).with_name("examples.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            choices = [
                [option + label for option in options.split("|")] if options else [token]
                for options, label, token in re.findall(r"\{(.*?)\}(\S*)|(\S+)", line)
            ]
            for turn in range(max(map(len, choices))):
                tokens = " ".join(options[turn % len(options)] for options in choices).split()
                pairs = [_LABELLED.fullmatch(token) for token in tokens]
                forms = [pair[1] if pair else token for pair, token in zip(pairs, tokens, strict=True)]
                labels = [LABEL_CODES[pair[2]] if pair else UNKNOWN for pair in pairs]
                yield Example.of(Sentence(forms, [0] * len(forms), labels, [""] * len(forms), [], "written"))
