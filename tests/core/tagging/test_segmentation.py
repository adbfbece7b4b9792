import time
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from postille.core.corpus.text import Corpus
from postille.core.tagging.builtin.sentences import LONGEST, sentence_starts
from postille.core.tagging.builtin.tokenizer import tokenize
from postille.core.tagging.passages import text_passages


@pytest.mark.parametrize(
    "cut",
    [
        "Viens|-tu| ?",
        "VIENS|-TU",
        "Y| a|-t-il| du| pain",
        "Donne|-le|-moi|.",
        "Va|-t'|en|,| allez|-vous|-en| et| parle|-m’|en",
        "Peut-être| mes| grands-pères| sont|-ils| là-bas",
        "Qu'|est|-ce| que| cet| homme|-là| veut| à| celui-ci",
        "l’|abîme| jusqu'|à| aujourd’hui|,| lorsqu’|il| voit| quelqu'un",
        "L'|ÉTÉ| D’|ANNE",
        "c'est-à-dire| un| rendez-vous| à| Aix-en-Provence| ou| Bar-le-Duc",
        "«|\u00a0Oui|\u202f!|\u00a0»",
        "M.| J.-P.| Sartre|,| cf.| p.| 12|,| etc.|,| n°| 4",
        "1\u202f000,50| €|,| 12,5|%| en| 1914-1918| à| 20|h|30| par| -6| °C",
        "le| 1er| et| le| 19e|,| 160|km",
        "(|https://exemple.fr/a?b=1|)| ou| jean.d@exemple.org|.",
        "e\u0301te\u0301| ex\u00adtra| 👍🏽|...",
    ],
)
def test_tokens(cut):
    assert tokenize(cut.replace("|", "")).forms == [token.strip() for token in cut.split("|")]


@pytest.mark.parametrize(
    "cut",
    [
        "Il pleut. |M. Durand sort. |J. Martin aussi.",
        "— Viens-tu ? dit-il. |— Ah ! mais non… |— Bon.",
        "Il dit : « Pars ! » |Elle partit.",
        'Il dit : "Pars." |"Non", dit-elle.',
        "Titre\n\n|La mer est grise,\nLe vent se lève\nEt tout s'endort.\n|Demain viendra.",
        "Un texte coupé\nà la marge. |Puis un autre.",
        "tu vois ? |il faut partir. |euh, oui.",
        "1. Ouvrir la boîte.\n|2. La fermer.",
        "Des pommes, des poires, etc. |Voilà.",
    ],
)
def test_sentences(cut):
    text = cut.replace("|", "")
    tokens = tokenize(text)
    starts = [tokens.starts[index] for index in sentence_starts(tokens.forms, tokens.gaps)]
    assert [text[start:end] for start, end in pairwise([*starts, len(text)])] == cut.split("|")


def test_a_paragraph_without_punctuation_is_cut_all_the_same():
    tokens = tokenize("mot " * 1000)
    assert sentence_starts(tokens.forms, tokens.gaps) == list(range(0, 1000, LONGEST))


@given(st.text(st.sampled_from("atl1,.-'’ \n\u00a0É!@/h\u0301")) | st.text())
def test_tokens_hold_every_visible_character_once(text):
    tokens = tokenize(text)
    assert [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)] == tokens.forms
    assert all(form == form.strip() for form in tokens.forms)

    def visible(string):
        return "".join(string.replace("\ufeff", "").replace("\u200b", "").split())

    assert visible("".join(tokens.forms)) == visible(text)


@pytest.mark.parametrize("unit", ["a", "a-", "1", "1.", "1-", "1 ", "A.", "-", " ", "a@", "l'", "www.", "1a"])
def test_repetitive_input_takes_no_quadratic_time(unit):
    start = time.process_time()
    tokenize(unit * 40_000 + "é~")
    assert time.process_time() - start < 3


@pytest.mark.parametrize("unit", ["Une phrase entière.\n\n", "Une phrase entière. ", "mot ", "x"])
def test_passages_cover_the_text_and_stay_small(unit):
    text = unit * (50_000 // len(unit))
    passages = list(text_passages(Corpus.of([("text", text)]), 0, 9_000))
    assert "".join(passage.text for passage in passages) == text
    assert all(len(passage.text) <= 9_000 and passage.offset % len(unit) == 0 for passage in passages)
