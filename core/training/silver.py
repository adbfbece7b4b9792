"""Reading the teacher's labels, and mending its known blind spots with rules and the lexicon."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from postille.core.tagging.builtin.labels import LABELS
from postille.core.tagging.builtin.lexicon import Lexicon, plain
from postille.core.tagging.probabilities import softmax
from postille.core.training.data import Example

_ALWAYS = {
    form: label
    for label, forms in {
        "INTJ": "ô oh ah eh hé ho ha hélas holà ohé hein hum heu euh chut zut aïe ouf bah peuh pouah fi "
        "parbleu morbleu corbleu sacrebleu ventrebleu palsambleu pardieu mordieu pardi sapristi saperlotte "
        "diantre fichtre ouais",
        "PRON": "-je -tu -il -elle -on -nous -vous -ils -elles -ce -t-il -t-elle -t-on -moi -toi -lui -leur "
        "-le -la -les -en -y -t' -m' t' j' dont",
        "ADV": "-là -ci çà encor guère",
        "ADP": "jusques ès",
        "PUNCT": '- -- — ... " ! ? ; : , . ( )',
    }.items()
    for form in forms.split()
}
_CALLS = frozenset(["adieu", "bonjour", "bonsoir", "bravo", "merci", "diable"])
_INFLECTION = re.compile(r"may=(?:v|auxAvoir|auxEtre):([PFIJCYST]+)([123]+)([sp])")
_TENSES = {
    "P": ("Ind", "Pres"),
    "F": ("Ind", "Fut"),
    "I": ("Ind", "Imp"),
    "J": ("Ind", "Past"),
    "C": ("Cnd", "Pres"),
    "Y": ("Imp", "Pres"),
    "S": ("Sub", "Pres"),
    "T": ("Sub", "Imp"),
}
_PERSONS = {"je": "1", "j'": "1", "tu": "2"}
_BEFORE_A_VERB = re.compile("[nmtsl][e']|la|les|lui|leur|nous|vous|y|en")


def read_labelled(folder: Path, lexicon: Lexicon) -> Iterator[Example]:
    @cache
    def entries(key: str) -> list[str]:
        return lexicon.paradigms[lexicon.describe([key]).paradigms[0]][0]

    for path in sorted(folder.glob("*.npz")):
        with np.load(path) as shard:
            targets = softmax(shard["logits"].astype(np.float32)).astype(np.float16)
            features = np.array(shard["feature_names"].tolist(), object)[shard["features"]].tolist()
            sentences = json.loads(shard["sentences"].item())
        first = 0
        for _source, forms, gaps in sentences:
            rows = slice(first, first + len(forms))
            example = Example(forms, gaps, targets[rows], features[rows])
            keys = [plain(form).lower() for form in forms]
            _mend(example, keys, [entries(key) for key in keys])
            first = rows.stop
            yield example


def _mend(example: Example, keys: list[str], entries: list[list[str]]) -> None:
    # Padded, so that the token before the first and the one after the last are punctuation.
    labels = [*(LABELS[code] for code in example.targets.argmax(1).tolist()), "PUNCT"]
    for token in range(len(keys)):
        if label := _better_label(keys, labels, entries, token):
            labels[token] = label
            example.relabel(token, label)
        if labels[token] in ("VERB", "AUX") and (readings := _finite_readings(tuple(entries[token]))):
            example.features[token] = _nearest_reading(readings, example.features[token], keys, token)


def _better_label(keys: list[str], labels: list[str], entries: list[list[str]], token: int) -> str:
    key, label = keys[token], labels[token]
    following = keys[token + 1] if token + 1 < len(keys) else "."
    if key in _ALWAYS and (key, label) != ("fi", "PROPN"):
        return _ALWAYS[key]
    if label == "ADV" and entries[token][:1] == ["is=nc"]:
        return "NOUN"  # as in "tour à tour"
    is_call = (key == "o" and following.isalpha()) or (key in _CALLS and following in ("!", ",", ".", "..."))
    if is_call and labels[token - 1] == "PUNCT":
        return "INTJ"
    if label not in ("VERB", "AUX") and _finite_readings(tuple(entries[token])):
        has_clitic = following[0] == "-" and _ALWAYS.get(following) == "PRON"
        is_only_a_verb = entries[token][0] == "is=v" and (token == 0 or label != "PROPN") and label != "X"
        if has_clitic or (is_only_a_verb and labels[token - 1] != "DET" and label != "INTJ"):
            return "VERB"
    if key == "point" and labels[token - 1] in ("VERB", "AUX", "PRON") and {"ne", "n'"} & set(keys[:token]):
        return "ADV"
    if label == "VERB" and key.startswith(("eus", "eut", "eût", "eur")) and "may=auxAvoir" in entries[token]:
        after = next(index for index in range(token + 1, len(labels)) if labels[index] not in ("ADV", "PRON"))
        if labels[after] in ("VERB", "AUX") and any(":K" in entry for entry in entries[after]):
            return "AUX"
    return ""


@cache
def _finite_readings(entries: tuple[str, ...]) -> list[frozenset[str]]:
    return [
        frozenset(
            [
                f"Mood={_TENSES[tense][0]}",
                f"Number={'Sing' if found[3] == 's' else 'Plur'}",
                f"Person={person}",
                f"Tense={_TENSES[tense][1]}",
                "VerbForm=Fin",
            ]
        )
        for found in map(_INFLECTION.fullmatch, entries)
        if found
        for tense in found[1]
        for person in found[2]
    ]


def _nearest_reading(readings: list[frozenset[str]], features: str, keys: list[str], token: int) -> str:
    """The treebanks hardly show `tu`, imperatives or the simple past: the lexicon knows them better."""
    if "VerbForm=Part" in features or "VerbForm=Inf" in features:
        return features
    subject = token - 1
    while subject > 0 and _BEFORE_A_VERB.fullmatch(keys[subject]):
        subject -= 1
    following = keys[token + 1] if token + 1 < len(keys) else ""
    person = _PERSONS.get(following[1:] if following[:1] == "-" else keys[subject] if token else "")
    is_order = following in ("-moi", "-toi", "-le", "-la", "-les", "-lui", "-leur", "-en", "-y", "-t'", "-m'")
    is_order |= token == 0 and following[:1] != "-"
    guessed = set(features.split("|"))

    def fitness(reading: frozenset[str]) -> float:
        is_imperative = "Mood=Imp" in reading
        has_subject = f"Person={person}" in reading and not is_imperative
        return len(reading & guessed) + 5 * has_subject + 4 * (is_order and is_imperative)

    return "|".join(sorted(max(readings, key=fitness)))
