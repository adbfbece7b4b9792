import re

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from postille.core.corpus.layer import Document, Layer, LayerInfo, as_reference, layer_to_review
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.formats.reading import read_document
from postille.core.formats.writing import write_document
from postille.core.revision import exclusion
from postille.core.revision.adding import add_texts, include_again
from postille.core.revision.rewriting import rewrite
from tests.builders import contents, tagged

CONLLU = """\
# sent_id = a
# text = Le chta dort
1|Le|le|DET|_|_|2|det|_|_
2|chta|chta|NOUN|_|_|3|nsubj|_|_
3|dort|dormir|VERB|_|_|0|root|_|_

# sent_id = b
# text = Il rêve
1|Il|il|PRON|_|_|2|nsubj|_|_
2|rêve|rêver|VERB|_|_|0|root|_|_

""".replace("|", "\t")


def tagger(corpus, _pipeline="", tag="X"):
    """Words and signs; a sentence begins at each capital."""
    found = list(re.finditer(r"\w+'?|\S", corpus.content))
    forms = [match[0] for match in found]
    opens = [not rank or form[0].isupper() for rank, form in enumerate(forms)]
    spans = {"start": [match.start() for match in found], "end": [match.end() for match in found]}
    return Words.of(**spans, form=forms, opens=opens, tag=[tag] * len(forms))


def reviewed(*texts):
    corpus = Corpus.of((str(rank), text) for rank, text in enumerate(texts))
    prediction = Layer(LayerInfo("tagger", pipeline="tagger"), tagger(corpus, tag="NOUN"))
    mine = layer_to_review(prediction, "mine")
    mine.id = 1
    mine.words.assign(slice(None), Words.of(status=[2], tag=["VERB"]))
    return Document(corpus, [prediction, mine])


def apply(document, edits):
    return [edit.apply(document)[0] for edit in edits][::-1]


def new_version(document, text, rank=0):
    old = document.corpus.texts[rank]
    revision = rewrite(document, (old.start, old.end), text, tagger)
    return revision, apply(document, revision.edits)


def shown(layer):
    return " ".join(map("/".join, zip(layer.words.strings("form"), layer.words.strings("tag"), strict=True)))


def test_only_changed_words_are_tagged_again_and_left_to_review():
    document = reviewed("Le chta dort, l'abime lechat.", "Fin.")
    revision, _undo = new_version(document, "Le chat\n  dort, l'abîme le chat. Oui")
    mine = document.layers[1]
    assert (
        shown(mine)
        == "Le/VERB chat/X dort/VERB ,/VERB l'/VERB abîme/X le/X chat/X ./VERB Oui/X Fin/VERB ./VERB"
    )
    assert (
        np.flatnonzero(mine.words["status"] == 0).tolist()
        == revision.new_words[1].tolist()
        == [1, 5, 6, 7, 9]
    )


pieces = st.lists(
    st.sampled_from(["Le ", "chat", " ", " dort", "\n", ". ", "l'", "é", "Il ", "-"]), max_size=25
)


@given(old=pieces, new=pieces, cut=st.integers(0, 25), rank=st.integers(0, 1))
def test_words_always_spell_the_new_text_and_undo_restores_the_old(old, new, cut, rank):
    document = reviewed(*["Un " + "".join(old)] * 2)
    before = document.corpus, [contents(layer.words) for layer in document.layers]
    text = "".join(old[:cut] + new + old[cut + 2 :])
    _revision, undo = new_version(document, text, rank)
    content, place = document.corpus.content, document.corpus.texts[rank]
    assert content[place.start : place.end] == text
    for words in (layer.words for layer in document.layers):
        assert [content[a:b] for a, b in zip(words["start"], words["end"], strict=True)] == words.strings(
            "form"
        )
        assert "".join(words.strings("form")) == "".join(content.split())
    apply(document, undo)
    assert (document.corpus, [contents(layer.words) for layer in document.layers]) == before


def treebank(folder):
    (folder / "in.conllu").write_text(CONLLU, encoding="utf-8")
    document = read_document([folder / "in.conllu"])
    return Document(document.corpus, [as_reference(document.layers[0])])


def exported(folder, document):
    write_document(folder / "out.conllu", document.corpus, document.layers[-1])
    return (folder / "out.conllu").read_text(encoding="utf-8")


def test_a_typo_keeps_the_tree_and_the_comments(tmp_path):
    document = treebank(tmp_path)
    apply(document, rewrite(document, (3, 7), "chat", tagger).edits)
    assert "# sent_id = a\n# text = Le chat dort\n" in exported(tmp_path, document)
    assert "2\tchat\t_\tNOUN\t_\t_\t3\tnsubj\t_\t_\n" in exported(tmp_path, document)


def test_a_tree_that_no_longer_fits_is_dropped_and_counted(tmp_path):
    document = treebank(tmp_path)
    revision, _undo = new_version(document, "Alors le chta dort\nIl rêve")
    assert revision.lost_trees == 1
    assert document.layers[0].words.strings("head") == ["", "", "", "", "2", "0"]
    assert "# sent_id = a\n# text = Alors le chta dort\n" in exported(tmp_path, document)


def test_an_excluded_passage_follows_its_words_and_is_not_exported(tmp_path):
    document = reviewed("Un titre Le chat")
    apply(document, [exclusion.exclude(document.corpus, (3, 8))])
    new_version(document, "Un beau titre Le chat")
    assert document.corpus.excluded == ((8, 13),)
    assert "titre" not in exported(tmp_path, document)


def test_a_passage_is_tagged_when_it_is_included_again():
    document = reviewed("Un titre Le chat")
    for layer in document.layers:
        layer.words.splice(0, 2, Words())
    apply(document, [exclusion.exclude(document.corpus, (0, 8))])
    apply(document, include_again(document, (0, 8), tagger))
    assert (document.corpus.excluded, shown(document.layers[1])) == ((), "Un/X titre/X Le/VERB chat/VERB")


def test_gutenberg_s_header_and_licence_are_found():
    book = "Title\n*** START OF THE PROJECT GUTENBERG EBOOK ***\nLe chat\nEnd of Project Gutenberg"
    (_start, end), (start, _end) = exclusion.boilerplate(Corpus.of([("", book)]))
    assert book[end:start] == "\nLe chat\n"


def test_added_texts_are_tagged_and_a_file_s_tags_are_kept_beside():
    document = reviewed("Le chat")
    edits, spare = add_texts(document, document.layers[1], tagged("Il/PRON"), tagger)
    apply(document, edits)
    assert (document.corpus.content, shown(document.layers[1])) == ("Le chat\n\nIl", "Le/VERB chat/VERB Il/X")
    assert (shown(spare[0]), spare[0].words["start"].tolist()) == ("Il/PRON", [9])
