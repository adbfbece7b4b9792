"""The same sentences as people also write them: in capitals, in verse, unpunctuated, cut another way."""

from dataclasses import replace
from random import choice, randint, random

from postille.core.accents import unaccented
from postille.core.tagging.builtin.labels import LABEL_CODES
from postille.core.tagging.builtin.sentences import LINE, SPACE
from postille.core.training.data import Example

_DROPPED_SUBJECTS = ("je", "j'", "j’", "nous", "vous")


def varied(example: Example) -> Example:
    if random() < 0.15:
        example = _as_an_order(example)
    if random() < 0.15:
        example = _with_loose_hyphens(example)
    if LINE in example.gaps[1:]:
        if random() < 0.4:
            # Verse that lost its line breaks, as in a table of tokens, keeps its capitals.
            example = replace(example, gaps=[SPACE] * len(example.gaps))
    elif random() < 0.08:
        example = _in_lines(example, with_capitals=random() < 0.4)
    luck = random()
    if luck < 0.03:
        upper = [form.upper() for form in example.forms]
        return replace(example, forms=upper if random() < 0.6 else list(map(unaccented, upper)))
    if luck < 0.045:
        words = [token for token, form in enumerate(example.forms) if any(map(str.isalnum, form))]
        return example.take(words) if words else example
    if luck < 0.055:
        return replace(example, forms=[form.lower() for form in example.forms])
    if luck < 0.09 and len(example.forms) > 1 and example.forms[-1] == ".":
        return example.take(list(range(len(example.forms) - 1)))
    first, *rest = example.forms
    if luck < 0.3 and first.islower():
        return replace(example, forms=[_capitalised(first), *rest])
    return example


def _capitalised(form: str) -> str:
    capital = form[0].upper()
    return choice([capital, unaccented(capital)]) + form[1:]


def _in_lines(example: Example, with_capitals: bool) -> Example:
    """Prose set as verse, or wrapped at a margin."""
    forms, gaps = list(example.forms), list(example.gaps)
    token = randint(2, 10)
    while token < len(forms):
        if gaps[token] == SPACE and forms[token][0].isalpha():
            gaps[token] = LINE
            forms[token] = _capitalised(forms[token]) if with_capitals else forms[token]
        token += randint(6, 12)
    return replace(example, forms=forms, gaps=gaps)


def _as_an_order(example: Example) -> Example:
    """`Je ferme la porte` without its subject is an imperative."""
    if len(example.forms) < 3 or example.forms[0].lower() not in _DROPPED_SUBJECTS:
        return example
    verb, features = example.forms[1], example.features[1]
    if (
        not ("Mood=Ind" in features and "Tense=Pres" in features)
        or example.targets[1, LABEL_CODES["VERB"]] < 0.9
    ):
        return example
    if verb in ("ai", "suis", "vais", "sais", "veux", "peux", "dois") or verb.startswith(
        ("av", "sav", "pouv")
    ):
        return example
    order = example.take(list(range(1, len(example.forms))))
    order.forms[0] = _capitalised(verb)
    order.features[0] = features.replace("Mood=Ind", "Mood=Imp").replace("Sing|Person=1", "Sing|Person=2")
    return order


def _with_loose_hyphens(example: Example) -> Example:
    """Other tokenizers cut `viens-tu` in three."""
    tokens = [
        token
        for token, form in enumerate(example.forms)
        for _copy in range(2 if form[0] == "-" and form[1:].isalpha() else 1)
    ]
    if len(tokens) == len(example.forms):
        return example
    cut = example.take(tokens)
    for index in range(1, len(tokens)):
        if tokens[index] == tokens[index - 1]:
            cut.forms[index - 1 : index + 1] = "-", cut.forms[index][1:]
            cut.relabel(index - 1, "PUNCT")
    return cut
