import random
import re
import unicodedata

import pytest

from postille.core.corpus.text import Corpus
from postille.core.errors import InputError
from postille.core.evaluation.anchoring import anchor, differences_of
from tests.builders import tagged


def anchored(tokens, text):
    document = tagged(" ".join(f"{token}/X" for token in tokens))
    layer = anchor(document.layers[0], document.corpus, Corpus.of([("source", text)]))
    spans = zip(layer.words["start"], layer.words["end"], strict=True)
    return [text[start:end] for start, end in spans], layer


def test_what_taggers_rewrite_still_aligns():
    text = "Il y a « l’Œuvre » — été… 10\u202f000"
    summer = unicodedata.normalize("NFD", "été")
    tokens = ["il_y_a", '"', "l'", "oeuvre", '"', "-", summer, "...", "10000"]
    found, layer = anchored(tokens, text)
    assert found == ["Il y a", "«", "l’", "Œuvre", "»", "—", "été", "…", "10\u202f000"]
    assert differences_of(layer) == (0, [])


def test_passages_that_differ_are_skipped_counted_and_listed():
    text = "Les maisons de la ville sont très belles quand le soleil se couche sur la mer immense."
    tokens = "Les maison de la vile sont belles quand le soleil se couche enfin sur la mer immense .".split()  # noqa: SIM905
    found, layer = anchored(tokens, text)
    assert " ".join(found) == "Les de la sont belles quand le soleil se couche sur la mer immense ."
    count, passages = differences_of(layer)
    assert count == 4
    assert [passage[1:] for passage in passages] == [
        ("maisons", "maison"),
        ("ville", "vile"),
        ("très", ""),
        ("", "enfin"),
    ]


def test_a_contraction_printed_as_its_two_words_is_rejoined():
    found, layer = anchored(["Il", "va", "à", "le", "bord", "de", "les", "lacs"], "Il va au bord des lacs")
    assert found == ["Il", "va", "au", "au", "bord", "des", "des", "lacs"]
    assert layer.words["part"].tolist() == [0, 0, 0, 1, 0, 0, 1, 0]


def prose(seed, length):
    chance = random.Random(seed)
    return ["".join(chance.choices("bcfghimnoprt", k=chance.randint(2, 8))) for _ in range(length)]


def test_long_omissions_and_many_slips_lose_only_their_own_words():
    words = prose(0, 6000)
    theirs = ["zz" if rank % 97 == 0 else word for rank, word in enumerate(words)]
    theirs = theirs[500:2000] + theirs[3500:5800]
    assert anchored(theirs, " ".join(words))[0] == [word for word in theirs if word != "zz"]


@pytest.mark.parametrize("shared_words", [0, 100])
def test_another_text_is_refused_with_the_place(shared_words):
    ours, theirs = prose(0, 600), prose(0, shared_words) + prose(1, 500)
    place = f"line {shared_words + 1} .* reads “{ours[shared_words]} .* reads “{theirs[shared_words]} "
    with pytest.raises(InputError, match=re.compile(place)):
        anchored(theirs, "\n".join(ours))


def test_a_short_extract_is_found_in_the_middle_of_its_text():
    words = prose(0, 3000)
    assert anchored(words[1500:1505], " ".join(words))[0] == words[1500:1505]
