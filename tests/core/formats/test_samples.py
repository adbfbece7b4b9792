"""The real files of ../shared. Word counts were taken from the files with other tools."""

import json

import pytest

from postille.core.cli.main import main
from postille.core.errors import InputError
from postille.core.formats.reading import read_document

TAGGED = {
    "adhoc-xml/corenlp_wikinews.xml": (319, "ftb", "États-Unis"),
    "adhoc-xml/msh_poison_vaudoux.xml": (1333, "ftb", "forçats évadés"),
    "adhoc-xml/student_treetagger2xml.xml": (131, "other", "passée l’inflation"),
    "conllu/fpc_baudelaire_macaon.conllu": (1066, "upos", "le péché"),
    "conllu/sequoia_plus_13col.conllup": (540, "upos", "médicaments"),
    "conllx/frWikiDisc_gold.conll": (398, "ftb", "révéliez"),
    "conllx/talismane_6col.tal": (15, "ftb", "jérémi"),
    "pyrrha/geste_GarLorrPa.tsv": (355, "cattex", "mis —"),
    "pyrrha/lem17_cornmol_gold.tsv": (2714, "cattex", "rêver"),
    "pyrrha/pyrrha_wauchier_tokens.csv": (354, "cattex", "oïr"),
    "tables/motiver_udpipe_fr.csv": (1450, "upos", "père Goriot Au grand"),
    "tei-tokens/eltec2_audoux.xml": (2583, "upos", "PREMIÈRE"),
    "tei-tokens/txm_democrat_fracasse.xml": (624, "treetagger", "Théophile"),
    "treetagger/dormeur_du_val_tagged.tsv": (145, "treetagger", "rivière"),
    "treetagger/pepper_sgml_en_de.tt": (14, "other", "einfach"),
    "treetagger/pyzeta_lyncee_presto.csv": (3900, "other", "Lyncée"),
    "webanno/dai_letters_de_pos.tsv": (39, "other", "Gerhard"),
    "webanno/inception_TokenAttachedAnnotationsWithValues.tsv": (5, "other", "a test"),
    "word-tag/flemm_brill_latin1.txt": (1000, "other", "Éloyes"),
    "word-tag/lina_melt_007.pos": (182, "ftb", "trouvé"),
}
UNTAGGED = {
    "raw/fleurs_du_mal_latin1_crlf.txt": "le péché, la lésine",
    "raw/audoux_marie_claire_utf8.txt": "PREMIÈRE",
    "raw/abeille_lyncee_play_utf8.txt": "cœur",
    "tei-plain/eltec1_audoux.xml": "PREMIÈRE PARTIE\n\nUn jour",
    "tei-plain/moliere_escarbagnas.xml": "Le Vicomte\n\nHé, quoi",
    "webanno/zola_fr_ner_no_pos.tsv": "pensées me dérangent trop.",
    "webanno/inception_SentenceWithEmoji.tsv": "it 😊 .",
    "webanno/inception_SentenceWithLineBreak.tsv": "is\na test",
}
REFUSED = {
    "adhoc-xml/fpc_baudelaire_pos.xml": "not TEI",
    "conllu/udtools_empty-file.conllu": "no text",
    "tables/daudet_ner_sheet_fr.csv": "No column holds part-of-speech tags",
}


@pytest.mark.parametrize("name", TAGGED)
def test_tagged_samples(shared, name):
    document = read_document([shared / "samples" / name])
    (layer,), (count, tagset, passage) = document.layers, TAGGED[name]
    assert (len(layer.words), layer.info.tagset) == (count, tagset)
    assert passage in document.corpus.content


@pytest.mark.parametrize("name", UNTAGGED)
def test_untagged_samples(shared, name):
    document = read_document([shared / "samples" / name])
    assert not document.layers and UNTAGGED[name] in document.corpus.content


@pytest.mark.parametrize("name", REFUSED)
def test_other_samples_say_why(shared, name):
    with pytest.raises(InputError, match=REFUSED[name]):
        read_document([shared / "samples" / name])


@pytest.mark.parametrize(
    ("names", "recall"),
    [(["reference.conllu", "predicted.conllu"], 0.5926), (["excel.csv"], 0.5926), (["listing.xml"], None)],
)
def test_the_three_forms_of_the_hymne(shared, capsys, names, recall):
    assert main(["evaluate", *(str(shared / f"examples/hymne-{name}") for name in names), "--json"]) == 0
    (system,) = json.loads(capsys.readouterr().out)["systems"]
    assert (system["correct"], system["scored"]) == (12, 19)
    macro = system["macro"]
    assert (macro["precision"], macro["recall"]) == pytest.approx((0.6296, recall), abs=1e-4)
