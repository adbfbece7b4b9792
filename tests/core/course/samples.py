"""Small inputs for the tests of the core and of the window."""

import random

WORDS = {
    "eng": "the cat sleeps in house with of and that which",
    "fra": "le chat dort dans la maison avec et que où",
}
CLAUSES = """text,reference,probability
late fee,1,0.9
damages,1,0.6
forfeit,1,0.3
notice,0,0.7
address,0,0.55
title,0,0.2
date,0,0.1
law,0,0.05
"""


def passages(language, count, draw):
    return [" ".join(draw.choices(WORDS[language].split(), k=14)) for _rank in range(count)]


def language_folder(parent):
    (folder := parent / "languages").mkdir()
    for language in WORDS:
        lines = passages(language, 30, random.Random(0))
        (folder / f"{language}.txt").write_text("\n".join(lines), encoding="utf-8")
    return folder
