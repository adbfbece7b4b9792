import numpy as np
import pytest

from postille.core.corpus.words import Words
from postille.core.formats.reading import read_reference
from postille.core.tagging.builtin.tagger import Tagger
from postille.core.tagging.catalogue import BUILTIN, BUILTIN_FOLDER
from postille.core.tagging.passages import Passage
from postille.core.tagging.run import tag_corpus
from postille.core.tagging.seen import TrainingRecord, seen_in_training


@pytest.fixture(scope="module")
def tag():
    tagger = Tagger(BUILTIN_FOLDER)
    return lambda text: tagger.tag(Passage(0, text))


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("Entends-tu la cloche ?", "VERB PRON DET NOUN PUNCT"),
        ("Où a-t-il rangé les clés ?", "ADV AUX PRON VERB DET NOUN PUNCT"),
        ("Apporte-le-moi ce soir.", "VERB PRON PRON DET NOUN PUNCT"),
        ("Tu souffles la bougie.", "PRON VERB DET NOUN PUNCT"),
        ("Peut-être mes grands-pères vivaient-ils là-bas.", "ADV DET NOUN VERB PRON ADV PUNCT"),
        ("L’enfant s’endort et l'oiseau s'envole.", "DET NOUN PRON VERB CCONJ DET NOUN PRON VERB PUNCT"),
        ("La rivière, le soir,\nEmporte les feuilles.", "DET NOUN PUNCT DET NOUN PUNCT VERB DET NOUN PUNCT"),
        ("LE TRAIN EST ARRIVE EN RETARD.", "DET NOUN AUX VERB ADP NOUN PUNCT"),
        ("Ô Fortune, hélas !", "INTJ NOUN PUNCT INTJ PUNCT"),
        ("«\u00a0Pars\u00a0!\u00a0»", "PUNCT VERB PUNCT PUNCT"),
        ("M. Roux a payé 1 200 euros.", "NOUN PROPN AUX VERB NUM NOUN PUNCT"),
        ("Lisez https://un.site.example/faq avant.", "VERB SYM ADV PUNCT"),
    ],
)
def test_constructions(tag, text, tags):
    assert tag(text).strings("tag") == tags.split()


def test_contractions_are_split_and_articles_are_not(tag):
    words = tag("Au retour des champs, il mange des pommes.")
    assert " ".join(words.strings("form")) == "À le retour de les champs , il mange des pommes ."
    assert words.strings("token")[:5] == ["Au", "", "", "des", ""]
    assert words["part"].tolist()[:5] == [0, 1, 0, 0, 1]
    assert (words["start"][1], words["end"][1]) == (0, 2)
    assert words.strings("tag")[:2] == ["ADP", "DET"]
    assert np.flatnonzero(words["opens"]).tolist() == [0]


def test_lemmas_and_features(tag):
    words = tag("Tu verras les vieux chevaux.")
    assert words.strings("lemma") == ["toi", "voir", "le", "vieux", "cheval", "."]
    assert words.string("feats", 1) == "Mood=Ind|Number=Sing|Person=2|Tense=Fut|VerbForm=Fin"
    assert words.string("feats", 4) == "Gender=Masc|Number=Plur"


def test_choices_come_best_first(tag):
    words = tag("La petite brise la glace du lac.")
    assert words.strings("choices")[::3] == words.strings("tag")
    assert (np.diff(words["probabilities"], axis=1) <= 0).all()
    assert (words["probabilities"].astype(float).sum(1) <= 1.002).all()


def test_a_sentence_is_tagged_alike_whatever_surrounds_it(tag):
    alone, among = (
        tag("La petite brise la glace."),
        tag("Oui. La petite brise la glace. Il le sait bien, lui."),
    )
    assert np.allclose(alone["probabilities"], among["probabilities"][2:8], atol=2e-3)


def test_the_table_of_forms_may_overflow():
    tagger = Tagger(BUILTIN_FOLDER)
    tagger.forget_forms(room=6)
    tagger.tag(Passage(0, "Un deux trois quatre cinq"))
    assert tagger.tag(Passage(0, "Les chats dorment.")).strings("lemma") == ["le", "chat", "dormir", "."]


def test_spacy_opens_it_and_agrees(tag, tmp_path):
    import spacy

    import postille.core.tagging.builtin.component  # noqa: F401

    text = "Viens-tu du marché ?\nOui,  j’en viens."
    nlp = spacy.load(BUILTIN_FOLDER)
    nlp.to_disk(tmp_path / "copy")
    doc, empty = spacy.load(tmp_path / "copy").pipe([text, ""])
    words = tag(text)
    assert (doc.text, len(empty)) == (text, 0)
    assert [token.pos_ for token in doc if not token.is_space] == words.strings("tag", words["part"] == 0)
    assert (doc[2].tag_, doc[0].lemma_, doc[0].morph.get("Person")) == ("ADP+DET", "venir", ["2"])
    assert [sentence[0].text for sentence in doc.sents] == ["Viens", "Oui"]


def test_the_pipeline_stays_under_30_megabytes():
    assert sum(path.stat().st_size for path in BUILTIN_FOLDER.rglob("*")) < 30e6


def test_training_sentences_are_recognised_however_they_are_typed(tag):
    record = TrainingRecord.of(
        ["L'abeille butine les fleurs du jardin .", "Oui .", "Le fleuve déborde chaque hiver ."]
    )

    def seen(text):
        words = tag(text)
        return record.recognise(text, words["start"], words.sentence_starts())[words["opens"]].tolist()

    assert seen("L’ABEILLE butine\nles fleurs du jardin ! Oui. Le fleuve deborde chaque hiver.") == [True] * 3
    assert seen("Le fleuve déborde chaque hiver. Oui oui oui oui oui oui oui oui. Non.")[:2] == [True] * 2
    assert seen("Oui. L'abeille butine les fleurs du verger.") == [False] * 2
    assert seen("Je sais que le fleuve déborde chaque hiver depuis mille ans.") == [False]


def test_training_files_are_recognised_and_test_files_are_not(shared):
    def share(name):
        document = read_reference(shared / "treebanks" / name)
        return seen_in_training(BUILTIN, document.corpus, document.layers[0].words).mean()

    assert share("fr_sequoia-ud-train.conllu") == 1
    assert share("fr_gsd-ud-test.conllu") < 0.01


def test_accuracy_does_not_regress(shared):
    document = read_reference(shared / "treebanks" / "fr_sequoia-ud-test.conllu")
    reference: Words = document.layers[0].words
    predicted = tag_corpus(document.corpus, BUILTIN, tokens=reference).words
    expected, found = (words.strings("tag", words["part"] == 0) for words in (reference, predicted))
    assert np.equal(expected, found).mean() > 0.98
