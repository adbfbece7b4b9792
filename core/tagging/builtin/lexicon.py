"""What is known of a form out of context: its spelling, its entries in the Lefff, and its word vector."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from postille.core.corpus.contractions import CONTRACTIONS
from postille.core.tagging.probabilities import Floats

KEY = "S24"
"""Forms are kept as sorted byte strings: half a million load at once, as no dictionary would."""

_PLAIN = str.maketrans(
    dict.fromkeys("’ʼ‘´`\x92", "'")
    | dict.fromkeys("«»“”„", '"')
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("\u00a0\u202f\u2009", " ")
    | {"œ": "oe", "Œ": "Oe", "ﬁ": "fi", "ﬂ": "fl", "ſ": "s", "\u00ad": "", "…": "...", "–": "—"}
)
_DIGITS = re.compile(r"\d")
_REPEATS = re.compile(r"(.)\1\1+")
_ROMAN_ORDINAL = re.compile("[IVX]+(?:e|er|ème)")
_LONGEST_FORM = 40


def plain(form: str) -> str:
    """One spelling for each apostrophe, quotation mark and ligature."""
    if form.isascii() and "`" not in form:
        return form or "_"
    return unicodedata.normalize("NFC", form).translate(_PLAIN) or "_"


def _shape(form: str) -> str:
    if form.isalpha() and form[1:].islower():
        return "Xx" if form[0].isupper() else "x"
    signs = (
        "X" if sign.isupper() else "x" if sign.isalpha() else "0" if sign.isdigit() else sign for sign in form
    )
    return _REPEATS.sub(r"\1\1", "".join(signs))


def _look_up(
    keys: NDArray[np.bytes_], values: NDArray[np.uint16], forms: Sequence[str]
) -> NDArray[np.uint16]:
    wanted = np.array([form.encode(errors="replace") for form in forms], KEY)
    places = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    return np.where(keys[places] == wanted, values[places], 0).astype(np.uint16)


@dataclass
class Descriptions:
    keys: list[str]  # in lower case, with a capital's missing accents restored
    paradigms: list[int]
    clues: list[list[str]]
    vectors: NDArray[np.uint16]  # two rows of the vector table a form: in lower case, and with a capital


@dataclass
class Lexicon:
    forms: NDArray[np.bytes_]
    form_paradigms: NDArray[np.uint16]
    vector_forms: NDArray[np.bytes_]
    vector_rows: NDArray[np.uint16]
    vectors: NDArray[np.int8]
    # A paradigm has its clues, and for each tag the letters to cut and to add to get the lemma.
    paradigms: list[tuple[list[str], dict[str, tuple[int, str]]]]
    accented: dict[str, str]
    lemmas: dict[str, str]  # "key TAG", where the treebanks differ from the rules

    @classmethod
    def load(cls, folder: Path) -> "Lexicon":
        with np.load(folder / "lexicon.npz") as arrays:
            return cls(**arrays, **json.loads((folder / "lexicon.json").read_bytes()))

    def save(self, folder: Path) -> None:
        arrays = {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}
        others = {name: value for name, value in vars(self).items() if name not in arrays}
        np.savez_compressed(folder / "lexicon.npz", allow_pickle=False, **arrays)
        (folder / "lexicon.json").write_text(json.dumps(others, ensure_ascii=False), encoding="utf-8")

    def describe(self, forms: Sequence[str]) -> Descriptions:
        spelled = [plain(form) for form in forms]
        keys = [self.accented.get(key, key) for key in map(str.lower, spelled)]
        paradigms = _look_up(self.forms, self.form_paradigms, keys).tolist()
        # An unknown compound is mostly what its last part is.
        tails = _look_up(self.forms, self.form_paradigms, [key.rpartition("-")[2] for key in keys]).tolist()
        clues = []
        for form, key, paradigm, tail in zip(spelled, keys, paradigms, tails, strict=True):
            word = key if key.isalpha() else _DIGITS.sub("0", key)
            known, rules = self.paradigms[paradigm or tail]
            shape = _shape(form[:_LONGEST_FORM])
            own = [f"w={word}", f"shape={shape}", f"p={word[:3]}", *known]
            own += [f"s{size}={word[-size:]}" for size in (1, 2, 3, 4) if len(word) > size]
            own += [f"{tag}={_edited(key, rule)}" for tag, rule in rules.items() if tag != "NOUN"]
            if not paradigm:
                own += [f"unknown={unicodedata.category(form[0])}"]
                own += [f"head={word.partition('-')[0]}"] * ("-" in word)
            own += [f"cased={form}"] * (shape == "Xx")
            clues.append(own)
        cased = [
            "" if form.islower() else form.title() if len(form) > 4 and form.isupper() else form
            for form in spelled
        ]
        vectors = [_look_up(self.vector_forms, self.vector_rows, variant) for variant in (keys, cased)]
        return Descriptions(keys, paradigms, clues, np.stack(vectors, 1))

    def vectors_at(self, rows: NDArray[np.uint16]) -> Floats:
        return self.vectors[rows].reshape(len(rows), -1) * np.float32(1 / 64)

    def lemma(self, form: str, key: str, paradigm: int, tag: str) -> str:
        if "+" in tag:
            return "le" if tag == "ADP+DET" else "lequel"
        if tag in ("PROPN", "X", "PUNCT", "SYM") or (tag == "ADJ" and _ROMAN_ORDINAL.fullmatch(form)):
            return form
        if listed := self.lemmas.get(listing_key(key, tag)):
            return listed
        rules = self.paradigms[paradigm][1]
        if rule := rules.get("VERB" if tag == "AUX" else tag):
            lemma = _edited(key, rule)
        elif tag in ("NOUN", "NUM") and not paradigm and not form[1:].islower():
            return form  # an acronym, a unit or a Roman numeral
        elif tag in ("NOUN", "ADJ") and (rule := rules.get("NOUN") or rules.get("ADJ")):
            lemma = _edited(key, rule)
        else:
            lemma = _guessed_lemma(key, tag)
        return lemma.replace("oe", "œ") if "œ" in form.lower() else lemma


def listing_key(key: str, tag: str) -> str:
    """Where the treebanks' lemma is listed. `-t-il` shares that of `il`."""
    return f"{_guessed_lemma(key, tag) if tag == 'PRON' else key} {tag}"


def may_contract(key: str) -> str:
    """The label that splits this form, or nothing."""
    return "" if key not in CONTRACTIONS else "ADP+PRON" if "quel" in key else "ADP+DET"


def _edited(form: str, rule: tuple[int, str]) -> str:
    return form[: len(form) - rule[0]] + rule[1]


_GUESSES = {
    "NOUN": (re.compile(r"(?<=\w{2}[^suoia])s$"), ""),
    "ADJ": (re.compile(r"(?<=é)e?s?$|(?<=ien)nes?$|(?<=ais|ois)es?$|(?<=\w{2}[^suoia])s$"), ""),
    "VERB": (
        re.compile(r"(?<=\w{3})(?:ée?s?|es?|ent|ez|ons|a|ai[st]|aient|ant|èrent|er(?:a|ait|ont))$"),
        "er",
    ),
    "PRON": (re.compile(r"^-(?:t-)?"), ""),
    "ADV": (re.compile(r"^-"), ""),
}


def _guessed_lemma(key: str, tag: str) -> str:
    if tag not in _GUESSES:
        return key
    ending, replacement = _GUESSES[tag]
    return ending.sub(replacement, key, count=1) or key
