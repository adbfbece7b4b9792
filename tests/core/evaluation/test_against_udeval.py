"""With --strict, every count equals that of the official UD scorer."""

import io
import json
import random

import pytest
from udtools import udeval

from postille.core.cli.main import main

FORMS = ["de", "le", "les", "à", "a", "du", "des", "-", "x"]
COLUMNS = {"tag": "UPOS", "xpos": "XPOS", "lemma": "Lemmas", "feats": "UFeats"}


def write(path, sentences):
    """A sentence is a list of (token, words); a word is its form, lemma, UPOS, XPOS and features."""
    lines = []
    for sentence in sentences:
        rank = 1
        for token, words in sentence:
            if len(words) > 1:
                lines.append(f"{rank}-{rank + len(words) - 1}\t{token}" + "\t_" * 8)
            for word in words:
                lines.append("\t".join([str(rank), *word, "1\tdep" if rank > 1 else "0\troot", "_", "_"]))
                rank += 1
        lines.append("")
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def assert_same_counts(capsys, reference, system, columns=("tag",)):
    files = (io.StringIO(path.read_text(encoding="utf-8")) for path in (reference, system))
    expected = udeval.evaluate(*(udeval.load_conllu(file, "", {}) for file in files))
    for column in columns:
        assert main(["evaluate", str(reference), str(system), "--strict", "--json", "--column", column]) == 0
        (found,) = json.loads(capsys.readouterr().out)["systems"]
        score = expected[COLUMNS[column]]
        assert (found["correct"], found["scored"]) == (score.correct, score.gold_total), column
    cut = found["segmentation"]
    for name, counts in (("Tokens", cut), ("Words", cut["words"]), ("Sentences", cut["sentences"])):
        score = expected[name]
        assert (counts["correct"], counts["expected"], counts["predicted"]) == (
            score.correct,
            score.gold_total,
            score.system_total,
        ), name


def segmented(pieces, chance):
    """The same letters cut at random, with contractions of every shape."""
    sentences, pending = [[]], ""
    for piece in pieces:
        pending += piece
        if chance.random() < 0.75 or piece == ".":
            forms = chance.choices(FORMS, k=chance.choice([2, 2, 3])) if chance.random() < 0.3 else [pending]
            sentences[-1].append(
                (pending, [(form, "_", chance.choice(["ADP", "DET"]), "_", "_") for form in forms])
            )
            pending = ""
            if chance.random() < 0.1:
                sentences.append([])
    return list(filter(None, sentences))


@pytest.mark.parametrize("seed", range(25))
def test_tangled_segmentations(tmp_path, capsys, seed):
    chance = random.Random(seed)
    pieces = [*chance.choices(FORMS, k=300), "."]
    assert_same_counts(
        capsys, *(write(tmp_path / f"{name}.conllu", segmented(pieces, chance)) for name in "ab")
    )


def retokenised(path, chance):
    """A treebank as another tagger might give it: contractions whole, hyphens cut, tokens glued."""
    sentences = [[]]
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if line[0] != "#"]
        rows = [row for row in rows if "." not in row[0]]
        while rows:
            row = rows.pop(0)
            first, _dash, last = row[0].partition("-")
            words = (
                [tuple(rows.pop(0)[1:6]) for _ in range(int(last) - int(first) + 1)]
                if last
                else [tuple(row[1:6])]
            )
            luck = chance.random()
            if last and luck < 0.5:
                tokens = [(row[1], [(row[1], *words[0][1:])])]
            elif "-" in row[1].strip("-") and " " not in row[1]:
                tokens = [(piece, [(piece, *words[0][1:])]) for piece in row[1].partition("-") if piece]
            elif luck < 0.03 and sentences[-1]:
                glued = sentences[-1].pop()[0] + row[1]
                tokens = [(glued, [(glued, *words[0][1:])])]
            elif luck < 0.1 and not last:
                tokens = [(row[1], [(row[1], "x", "NOUN", "N", "Number=Sing|Typo=Yes")])]
            else:
                tokens = [(row[1], words)]
            sentences[-1] += tokens
        if chance.random() < 0.9:
            sentences.append([])
    return list(filter(None, sentences))


@pytest.mark.parametrize("treebank", ["gsd", "sequoia", "rhapsodie"])
def test_treebanks_tokenised_differently(shared, tmp_path, capsys, treebank):
    reference = shared / "treebanks" / f"fr_{treebank}-ud-test.conllu"
    system = write(tmp_path / "system.conllu", retokenised(reference, random.Random(0)))
    assert_same_counts(capsys, reference, system, ["tag", "lemma", "feats"])
    assert_same_counts(capsys, system, reference)
