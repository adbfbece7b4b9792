"""Building the lexicon from the Lefff, a spaCy pipeline's word vectors and the treebanks' lemmas."""

import re
from collections import Counter, defaultdict
from itertools import takewhile
from operator import eq
from pathlib import Path

import numpy as np
import spacy
from numpy.typing import NDArray

from postille.core.accents import unaccented
from postille.core.tagging.builtin.labels import LABELS
from postille.core.tagging.builtin.lexicon import KEY, Lexicon, listing_key, plain
from postille.core.training.data import UNKNOWN, Sentence

VECTOR_WIDTH = 96
_TAGS = {"nc": "NOUN", "adj": "ADJ", "v": "VERB"}
_VECTOR_FORM = re.compile(r"[^\W\d_]+(?:[-'][^\W\d_]+)*'?")
_Entry = tuple[str, str, str]  # category, lemma, morphology


def build_lexicon(lefff: Path, vectors: str, treebanks: list[Sentence], counts: Counter[str]) -> Lexicon:
    """`counts` holds the frequency of plain lower-case forms in running text."""
    entries: defaultdict[str, list[_Entry]] = defaultdict(list)
    for line in lefff.read_text(encoding="utf-8").splitlines():
        form, category, lemma, morphology = line.split("\t")[:4]
        if " " not in form and not form.startswith("_"):
            entries[plain(form).lower()].append((category, plain(lemma).lower(), morphology))
    lemma_counts: Counter[tuple[str, str]] = Counter()
    for form, analyses in entries.items():
        lemmas = {analysis[:2] for analysis in analyses}
        for lemma_of_category in lemmas:
            # A form with one reading is the better witness of its lemma's frequency.
            lemma_counts[lemma_of_category] += 1 + counts[form] * (10 if len(lemmas) == 1 else 1)

    codes: dict[str, int] = {}
    paradigms: list[tuple[list[str], dict[str, tuple[int, str]]]] = [([], {})]
    form_codes = {}
    for form, analyses in entries.items():
        paradigm = _clues(analyses), _lemma_rules(form, analyses, lemma_counts)
        form_codes[form] = codes.setdefault(repr(paradigm), len(paradigms))
        if form_codes[form] == len(paradigms):
            paradigms.append(paradigm)

    accented = {}
    for form, count in reversed(counts.most_common()):
        bare = unaccented(form)
        if form in entries and bare not in entries and count > max(2, counts[bare]):
            accented[bare] = form
    rows, table = _vectors(vectors)
    lexicon = Lexicon(*_sorted_table(form_codes), *_sorted_table(rows), table, paradigms, accented, {})
    lexicon.lemmas = _listed_lemmas(lexicon, treebanks)
    return lexicon


def _clues(analyses: list[_Entry]) -> list[str]:
    categories = sorted({category for category, _lemma, _morphology in analyses})
    inflections = sorted({f"{category}:{morphology}" for category, _lemma, morphology in analyses})
    return [f"is={'+'.join(categories)}", *(f"may={item}" for item in categories + inflections)]


def _lemma_rules(
    form: str, analyses: list[_Entry], counts: Counter[tuple[str, str]]
) -> dict[str, tuple[int, str]]:
    rules = {}
    for category, tag in _TAGS.items():
        if fitting := [analysis for analysis in analyses if analysis[0] == category]:
            _category, lemma, morphology = max(fitting, key=lambda analysis: counts[analysis[:2]])
            if tag == "ADJ" and morphology.startswith("K"):
                # The Lefff gives a participle its verb; the treebanks, its masculine singular.
                lemma = re.sub(
                    r"es?$" if "f" in morphology else r"s$" if "p" in morphology else "$", "", form
                )
            elif tag == "NOUN" and ("nc", form, "m") in fitting:
                lemma = form  # "vers" is seldom the plural of "ver"
            elif tag == "NOUN" and "f" in morphology and lemma != form.removesuffix("x"):
                lemma = form.removesuffix("s") if "p" in morphology else form  # "chanteuse", not "chanteur"
            kept = sum(takewhile(bool, map(eq, form, lemma)))
            rules[tag] = (len(form) - kept, lemma[kept:])
    return rules


def _sorted_table(values: dict[str, int]) -> tuple[NDArray[np.bytes_], NDArray[np.uint16]]:
    width = np.dtype(KEY).itemsize
    pairs = sorted((form.encode(), value) for form, value in values.items() if len(form.encode()) < width)
    return np.array([form for form, _value in pairs], KEY), np.array([pair[1] for pair in pairs], np.uint16)


def _vectors(pipeline: str) -> tuple[dict[str, int], NDArray[np.int8]]:
    """Each form's row, and the principal components of the rows. Row 0 is blank."""
    vocabulary = spacy.load(pipeline).vocab
    rows = {vocabulary.strings[key]: row + 1 for key, row in vocabulary.vectors.key2row.items()}
    table = np.array(vocabulary.vectors.data, np.float32)
    table /= np.linalg.norm(table, axis=1, keepdims=True) + 1e-6
    table -= table.mean(0)
    table = table @ np.linalg.svd(table, full_matrices=False)[2][:VECTOR_WIDTH].T
    table = np.vstack([np.zeros(VECTOR_WIDTH), table / np.sqrt(table.std(0) * table.std())])
    kept = {form: row for form, row in rows.items() if _VECTOR_FORM.fullmatch(form)}
    return kept, (table * 24).round().clip(-127, 127).astype(np.int8)


def _listed_lemmas(lexicon: Lexicon, treebanks: list[Sentence]) -> dict[str, str]:
    tokens = [
        (form, LABELS[label], lemma)
        for sentence in treebanks
        for form, label, lemma in zip(sentence.forms, sentence.labels, sentence.lemmas, strict=True)
        if label != UNKNOWN and lemma != "_"
    ]
    forms = sorted({form for form, _tag, _lemma in tokens})
    described = lexicon.describe(forms)
    known = dict(zip(forms, zip(described.keys, described.paradigms, strict=True), strict=True))
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for form, tag, lemma in tokens:
        # The empty lemma stands for the rules' own answer.
        is_regular = lexicon.lemma(form, *known[form], tag) == lemma
        if not any(map(str.isdigit, form)):
            votes[listing_key(known[form][0], tag)]["" if is_regular else lemma] += 1
    best = {key: max(lemmas, key=lambda lemma: (lemmas[lemma], not lemma)) for key, lemmas in votes.items()}
    return {key: lemma for key, lemma in sorted(best.items()) if lemma}
