"""The built-in tagger's accuracy, calibration, speed and adaptation.

python -m tests.benchmarks.tagging accuracy [--split dev|test] [--model NAME]...
python -m tests.benchmarks.tagging speed [--words N]
python -m tests.benchmarks.tagging adaptation [--split dev|test] [--model FOLDER]
"""

import argparse
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from postille.core.corpus.layer import Layer
from postille.core.corpus.text import Corpus
from postille.core.formats.reading import read_reference
from postille.core.tagging.adaptation import adapt
from postille.core.tagging.run import tag_corpus

SHARED = Path(__file__).parents[3] / "shared"
MEDIUM_SCRIPT = """
import sys, spacy
nlp = spacy.load("fr_core_news_md", exclude=["parser", "ner", "lemmatizer"])
paragraphs = [" ".join(p.split()) for p in open(sys.argv[1], encoding="utf-8").read().split("\\n\\n")]
with open(sys.argv[2], "w", encoding="utf-8") as out:
    for doc in nlp.pipe(paragraphs, batch_size=128, n_process=int(sys.argv[3])):
        out.writelines(f"{token.text}\\t{token.pos_}\\n" for token in doc)
"""


def treebank(name):
    """Running text, with nothing to show where a sentence ends, and its reference words."""
    document = read_reference(SHARED / "treebanks" / name)
    return Corpus.of([(name, document.corpus.content.replace("\n", " "))]), document.layers[0]


def measure(corpus, reference, model):
    """Surface tokens from raw text. A contraction has its first word's tag; a bad cut is wrong."""
    system = tag_corpus(corpus, model).words
    ours, theirs = (words.take(words["part"] == 0) for words in (reference.words, system))
    partner = theirs["start"].searchsorted(ours["start"]).clip(max=len(theirs) - 1)
    theirs = theirs.take(partner)
    cut_alike = (theirs["start"] == ours["start"]) & (theirs["end"] == ours["end"])

    def wrong(column):
        return ~cut_alike | np.not_equal(ours.strings(column), theirs.strings(column))

    errors = wrong("tag")
    least_sure = theirs["probabilities"][:, 0].argsort(kind="stable")[: len(ours) // 10]
    sureness = theirs["probabilities"][cut_alike, 0].astype(float)
    bins = (sureness * 10).astype(int).clip(max=9)
    openers = [set(words["start"][words["opens"]].tolist()) for words in (reference.words, system)]
    is_simple = ours["token"] == 0
    return {
        "tags wrong": errors.mean(),
        "cut wrong": 1 - cut_alike.mean(),
        "errors in least sure 10%": errors[least_sure].sum() / errors.sum(),
        "calibration error": np.abs(np.bincount(bins, sureness - ~errors[cut_alike])).sum() / len(bins),
        "lemmas wrong": wrong("lemma")[is_simple].mean(),
        "features wrong": wrong("feats")[is_simple].mean(),
        "sentence F": 2 * len(openers[0] & openers[1]) / sum(map(len, openers)),
        "seen": theirs["seen"].mean(),
    }


def accuracy(arguments):
    for path in sorted((SHARED / "treebanks").glob(f"*-{arguments.split}.conllu")):
        corpus, reference = treebank(path.name)
        for model in arguments.model or ["builtin", "fr_core_news_md"]:
            figures = measure(corpus, reference, model)
            print(path.stem, model, *(f"{name} {value:.2%}" for name, value in figures.items()), sep=" | ")


def speed(arguments):
    text = (SHARED / "texts" / "novels.txt").read_text(encoding="utf-8")
    text = text[: [found.end() for found in re.finditer(r"\S+", text)][arguments.words - 1]]
    with tempfile.TemporaryDirectory() as folder:
        prose, flat, output = (Path(folder) / name for name in ("prose.txt", "flat.txt", "out.conllu"))
        prose.write_text(text, encoding="utf-8")
        flat.write_text(" ".join(re.findall(r"\w+", text)), encoding="utf-8")
        ours = [Path(sys.executable).with_name("postille-cli"), "tag", "-o", output]
        medium = [sys.executable, "-c", MEDIUM_SCRIPT, prose, output]
        commands = {
            "builtin": [*ours, prose],
            "builtin, one unpunctuated paragraph": [*ours, flat],
            "fr_core_news_md, one process": [*medium, "1"],
            "fr_core_news_md, two processes": [*medium, "2"],
        }
        for name, command in commands.items():
            start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
            subprocess.run(command, check=True)
            seconds, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
            processor = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
            print(
                f"{name}: {seconds:.1f} s ({processor:.1f} s of processor), {arguments.words / seconds:,.0f} "
                f"words/s, largest process so far {after.ru_maxrss >> 10} MB"
            )


def adaptation(arguments):
    """Learn from Rhapsodie's training file. For a genre left out, give a pipeline trained with --without."""
    (base,) = arguments.model or ["builtin"]
    corpus, reviewed = treebank("fr_rhapsodie-ud-train.conllu")
    test = treebank(f"fr_rhapsodie-ud-{arguments.split}.conllu")
    print(f"before: {measure(*test, base)['tags wrong']:.2%} wrong")
    for size in (1_000, 3_000, 10_000):
        words = reviewed.words.take(slice(reviewed.words.sentence_of(size).start))
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            result = adapt(corpus, Layer(reviewed.info, words), Path(folder) / "adapted", base=base)
            seconds = time.perf_counter() - start
            wrong = measure(*test, result.pipeline)["tags wrong"]
        print(f"{size:,} words: {seconds:.1f} s, {wrong:.2%} wrong. {result.summary()}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["accuracy", "speed", "adaptation"])
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--model", action="append")
    parser.add_argument("--words", type=int, default=500_000)
    given = parser.parse_args()
    globals()[given.what](given)
