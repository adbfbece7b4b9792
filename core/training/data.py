"""Sentences of surface tokens to learn from: treebanks, and untagged texts."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from postille.core.tagging.builtin.labels import LABEL_CODES
from postille.core.tagging.builtin.sentences import sentence_starts
from postille.core.tagging.builtin.tokenizer import TOKEN, gaps_before

UNKNOWN = -100
"""A label that teaches nothing; torch's losses ignore it."""

# The features on which the treebanks agree. Each has others of its own.
_FEATURES = frozenset(
    {"Definite", "Foreign", "Gender", "Mood", "NumType", "Number", "Person", "Polarity", "Poss"}
    | {"PronType", "Reflex", "Tense", "VerbForm", "Voice"}
)
_BLOCK = 20


@dataclass
class Sentence:
    forms: list[str]
    gaps: list[int]
    labels: list[int]
    features: list[str]
    lemmas: list[str]
    source: str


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
            kept = [pair for pair in word[5].split("|") if pair.split("=")[0] in _FEATURES]
            sentence.features.append("|".join(kept) or "_")
            sentence.lemmas.append(word[2])
            glued = "SpaceAfter=No" in token[9]
        if sentence.forms:
            yield sentence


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
    text = path.read_text(encoding="utf-8")
    matches = list(TOKEN.finditer(text))
    forms = [match[0] for match in matches]
    gaps = gaps_before(text, [match.start() for match in matches], [m.end() for m in matches])
    starts = sentence_starts(forms, gaps)
    for start, end in zip(starts, [*starts[1:], len(forms)], strict=True):
        yield Sentence(forms[start:end], gaps[start:end], [], [], [], path.stem)
