import re
import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from postille.core.corpus.columns import Route
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.errors import InputError
from postille.core.progress import Cancelled
from postille.core.project.review import set_tag
from postille.core.search import finding
from postille.core.search.finding import search
from postille.core.search.plain import Spelling
from postille.core.search.sorting import Order, sort_by_context
from tests.builders import tagged, to_correct

LISTING = """
Que/PRON dis/VERB -tu/PRON du=de/ADP+le/DET ciel/NOUN ?/PUNCT
Il/PRON a/AUX vu/VERB que/SCONJ l’/DET été/NOUN à/ADP 30/NUM km/h/SYM (/PUNCT vraiment/ADV
Le/DET grand/ADJ beau/ADJ cœur/NOUN que/PRON tu/PRON as/VERB
"""


@pytest.fixture
def document():
    document = to_correct(LISTING)
    layer = document.layers[1]
    layer.id = 1
    layer.words.assign(np.array([8, 24]), Words.of(lemma=["avoir"], feats=["Mood=Ind|Tense=Pres"]))
    for edit in set_tag(layer, np.array([22]), "SCONJ", Route.PICKED):
        edit.apply(document)
    return document


def found(document, typed, spelling=None):
    return search(document.corpus, document.layers[-1].words, typed, spelling or Spelling()).tolist()


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("que", [0, 10, 22]),
        ("  ", []),
        ("absent", []),
        ("que/pron", [0]),
        ("que /PRON", [22]),
        ("que @/PRON", [23]),
        ("que @*", [1, 11, 23]),
        ("/ADJ /NOUN", [20]),
        ("*ment", [17]),
        ("ete", [12]),
        ("coeur", [21]),
        ("l'été", [11]),
        ("dis-tu", [1]),
        ("du ciel", [3]),
        ("du @ciel", [5]),
        ("de le ciel", [3]),
        ("km/h", [15]),
        ("(", [16]),
        ("?", [6]),
        ("[", []),
        ("lemma:avoir", [8, 24]),
        ("lemme:avoir/AUX", [8]),
        ("feats:Tense=Pres", [8, 24]),
        ("status:corrected", [22]),
        ("statut:corrigé", [22]),
        ("que/status:unreviewed", [0, 10]),
        ("predicted:PRON/SCONJ", [22]),
    ],
)
def test_plain_search(document, typed, expected):
    assert found(document, typed) == expected


def test_case_and_accents_can_be_required(document):
    assert found(document, "a") == [8, 13]
    assert found(document, "a", Spelling(match_accents=True)) == [8]
    assert found(document, "e\u0301te\u0301", Spelling(match_accents=True)) == [12]
    assert found(document, "Que", Spelling(match_case=True)) == [0]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ('[word="que"][pos="PRON"]', [22]),
        ('[word="que"] @[pos="PRON"];', [23]),
        ("[word=“que”][pos=« PRON »]", [22]),
        ('"que"%c', [0, 10, 22]),
        ('[word="ete"%d]', [12]),
        ('[word="?"%l]', [6]),
        ('[word="l\'"]', [11]),
        ('[word="que"%c & pos!="SCONJ"]', [0]),
        ('[!(pos="PRON" | pos="VERB") & frlemma="avoir"]', [8]),
        ('[pos="DET"][pos="ADJ"]{2}[pos="NOUN"]', [18]),
        ('[pos="DET"][pos="ADJ"]*@[pos="NOUN"]', [5, 12, 21]),
        ('[pos="ADJ"]?[pos="NOUN"]', [5, 12, 21]),
        ('"ciel" []{0,2} "a"', [5]),
        ('"ciel" []{0,2} "a" within s', []),
        ('("dis"|"vu") [pos="SCONJ|PRON"] | "as"', [1, 9, 24]),
        ('"du" "ciel"', [3]),
        ('[word!="du" & pos="ADP"]', [13]),
        ('[status="reviewed"]', [22]),
    ],
)
def test_cql(document, typed, expected):
    assert found(document, typed) == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ('[word="que"', r"Expected \] at character 12"),
        ("[word=que]", "Expected"),
        ('[colour="red"]', "“colour” cannot be searched"),
        ('[word="("]', "not a regular expression"),
        ("[]*", "optional"),
        ("[]{3,2}", "repetition"),
        ("(" * 50 + "[]" + ")" * 50, "nested"),
        ('"((a{1000}){1000}){1000}"', "too long"),
        ("a " * 2000, "limited"),
    ],
)
def test_a_bad_search_is_explained(document, typed, cause):
    with pytest.raises(InputError, match=cause):
        found(document, typed)


@pytest.mark.parametrize("typed", ['"(a|aa)+(?=b)c"', '((("a"{999}){999}){999}){999}'])
def test_no_pattern_hangs(monkeypatch, typed):
    monkeypatch.setattr(finding, "PATIENCE_SECONDS", 0.05)
    started = time.monotonic()
    with pytest.raises(InputError, match="too long"):
        found(tagged("a" * 80 + "/X c/X"), typed)
    assert time.monotonic() - started < 30


def test_a_search_can_be_cancelled(document):
    def give_up(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        search(document.corpus, document.layers[1].words, "que", progress=give_up)


def test_no_match_runs_across_two_texts():
    corpus = Corpus.of([("one", "a"), ("two", "b a b")])
    words = Words.of(start=[0, 3, 5, 7], end=[1, 4, 6, 8], form=list("abab"))
    assert search(corpus, words, "a b").tolist() == [2]
    assert search(corpus, Words(), "a b").tolist() == []


ITEMS = st.sampled_from([('"a"', "a"), ('"b"', "b"), ("[]", "."), ('("a" "b"|"c")', "(ab|c)")])
COUNTS = st.sampled_from(["", "?", "*", "+", "{2}", "{0,3}", "{1,2}"])
SERIES = st.lists(st.tuples(ITEMS, COUNTS), max_size=3).map(
    lambda parts: tuple("".join(item[side] + count for item, count in parts) for side in (0, 1))
)


@given(st.text("abc", min_size=1, max_size=14), SERIES, ITEMS, SERIES)
def test_cql_agrees_with_regular_expressions(letters, before, target, after):
    expected = [
        at
        for at in range(len(letters))
        if re.search(before[1] + "$", letters[:at]) and re.match(target[1] + after[1], letters[at:])
    ]
    document = tagged(" ".join(f"{letter}/X" for letter in letters))
    assert found(document, f"{before[0]} @{target[0]} {after[0]}") == expected


def test_a_concordance_sorts_by_context_in_dictionary_order():
    words = tagged("zut/X que/X Été/X que/X abri/X que/X faim/X").layers[0].words
    selected = np.array([1, 3, 5])
    assert sort_by_context(words, selected, Order.LEFT).tolist() == [5, 3, 1]
    assert sort_by_context(words, selected, Order.RIGHT).tolist() == [3, 1, 5]
