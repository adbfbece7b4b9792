from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from postille.core.corpus.columns import Route, Status
from postille.core.corpus.layer import Document, Layer, LayerInfo, layer_to_review
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.correction.details import set_details
from postille.core.correction.recut import (
    likely_split,
    merge_with_next,
    split_token,
    surface,
    toggle_contraction,
)
from postille.core.correction.repeats import Rebounding
from postille.core.correction.sentences import place_to_join, place_to_split
from postille.core.correction.tokens import places_like, recut_tokens
from postille.core.errors import InputError
from postille.core.formats.reading import read_document
from postille.core.formats.writing import write_document
from postille.core.progress import no_progress
from postille.core.project.review import set_tag
from tests.builders import contents, tagged

TREEBANK = """\
# sent_id = a
# text = Viens-tu du ciel, grand-père ?
1 Viens venir VERB _ Mood=Ind 0 root 0:root SpaceAfter=No
2 - - PUNCT _ _ 3 punct 3:punct SpaceAfter=No
3 tu tu PRON _ Person=2 1 nsubj 1:nsubj _
4 du de ADP _ _ 5 case 5:case _
5 ciel ciel NOUN _ _ 1 obl 1:obl SpaceAfter=No
6 , , PUNCT _ _ 7 punct 7:punct _
7 grand-père grand-père NOUN _ _ 1 vocative 1:vocative _
8 ? ? PUNCT _ _ 1 punct 1:punct _

# sent_id = b
# text = Il va au parc et toi non
# speaker = L1
1 Il il PRON _ _ 2 nsubj 2:nsubj _
2 va aller VERB _ _ 0 root 0:root _
3-4 au _ _ _ _ _ _ _ _
3 à à ADP _ _ 5 case 5:case _
4 le le DET _ _ 5 det 5:det _
5 parc parc NOUN _ _ 2 obl 2:obl _
6 et et CCONJ _ _ 7 cc 7.1:cc _
7 toi toi PRON _ _ 2 conj 7.1:nsubj _
7.1 vas aller VERB _ _ _ _ 2:conj _
8 non non ADV _ _ 7 orphan 7.1:advmod _

"""


class Editor:
    def __init__(self, document):
        self.corpus, self.layer = document.corpus, layer_to_review(document.layers[0], "mine")
        self.words = self.layer.words

    def apply(self, edits):
        for edit in edits:
            edit.apply(Document(self.corpus, [self.layer]))

    def recut(self, word, way, *typed):
        recut = way(self.corpus, self.words, word, *typed)
        first = self.words.token_of(word).start
        example = self.words.take(slice(first, first + recut.count))
        self.apply(recut_tokens(self.corpus, self.layer, np.array([first]), recut))
        return example, recut

    def throughout(self, example, recut):
        self.apply(recut_tokens(self.corpus, self.layer, places_like(self.words, example, recut), recut))

    def rebound(self, word, *, opens, throughout=False):
        place = place_to_split(self.words, word) if opens else place_to_join(self.corpus, self.words, word)
        change = Rebounding(place, opens, "")
        self.apply(change.edits(self.corpus, self.layer, np.array([place]), no_progress))
        if throughout:
            self.apply(
                change.edits(self.corpus, self.layer, change.places(self.corpus, self.words), no_progress)
            )

    def listing(self):
        return " ".join(
            map("/".join, zip(self.words.strings("form"), self.words.strings("tag"), strict=True))
        )

    def exported(self, folder):
        write_document(folder / "out.conllu", self.corpus, self.layer)
        return (folder / "out.conllu").read_text(encoding="utf-8")


def treebank(folder):
    lines = [line if line.startswith("#") else line.replace(" ", "\t") for line in TREEBANK.splitlines()]
    (folder / "in.conllu").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return Editor(read_document([folder / "in.conllu"]))


def assert_valid(conllu, *, enhanced=True):
    """The checks of UD's validator that a change of segmentation can break."""
    names = []
    for sentence in conllu.strip().split("\n\n"):
        lines = sentence.split("\n")
        names += [line for line in lines if line.startswith("# sent_id")]
        (text,) = (line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
        rows = {cells[0]: cells for cells in (line.split("\t") for line in lines if line[0] != "#")}
        words = {name: cells for name, cells in rows.items() if name.isdigit()}
        assert list(words) == [str(number + 1) for number in range(len(words))]
        assert [cells[7] for cells in words.values() if "root" in cells[7] or cells[6] == "0"] == ["root"]
        for name in words:
            for _step in words:
                name = words[name][6] if name != "0" else name
            assert name == "0"
        graph = {name: cells[8].split("|") for name, cells in rows.items() if enhanced and "-" not in name}
        heads = {name: {edge.split(":")[0] for edge in edges} for name, edges in graph.items()}
        reached = {"0"}
        for _step in heads:
            reached |= {name for name in heads if heads[name] & reached}
        assert reached == {"0", *heads}
        assert all(heads[name] <= reached - {name} for name in heads)
        spelt, covered = "", 0
        for name, cells in rows.items():
            if "." not in name and int(name.split("-")[0]) > covered:
                spelt += cells[1] + ("" if "SpaceAfter=No" in cells[9] else " ")
                covered = int(name.split("-")[-1])
        assert spelt.strip() == text
    assert len(set(names)) == conllu.count("# text = ")


def test_merging_a_hyphen_with_its_pronoun_keeps_the_pronoun_and_the_tree(tmp_path):
    editor = treebank(tmp_path)
    editor.recut(1, merge_with_next)
    exported = editor.exported(tmp_path)
    assert "2\t-tu\ttu\tPRON\t_\tPerson=2\t1\tnsubj\t1:nsubj\t_\n3\tdu\tde\tADP\t_\t_\t4\tcase" in exported
    assert_valid(exported)


def test_a_contraction_is_split_and_rejoined(tmp_path):
    editor = treebank(tmp_path)
    editor.recut(3, toggle_contraction)
    lines = editor.exported(tmp_path).replace("\t", " ")
    assert "4-5 du _ _ _ _ _ _ _ _\n4 de de ADP _ _ 6 case 6:case _\n5 le le DET _ _ 6 det 6:det _\n" in lines
    editor.recut(4, toggle_contraction)
    assert "\n4 du _ ADP _ _ 5 case 5:case _\n5 ciel" in editor.exported(tmp_path).replace("\t", " ")


def test_joined_sentences_have_one_root_one_id_and_their_other_comments(tmp_path):
    editor = treebank(tmp_path)
    editor.rebound(0, opens=False)
    exported = editor.exported(tmp_path)
    assert_valid(exported)
    assert "# speaker = L1" in exported
    assert "\n10\tva\taller\tVERB\t_\t_\t1\tparataxis" in exported
    assert "\n15.1\tvas\taller\tVERB\t_\t_\t_\t_\t10:conj" in exported


GESTURES = st.tuples(st.sampled_from(["merge", "split", "contract", "break", "join"]), st.integers(0, 40))


@given(st.lists(GESTURES, max_size=10))
def test_any_series_of_cuts_leaves_a_valid_treebank(tmp_path_factory, gestures):
    folder = tmp_path_factory.mktemp("cuts")
    editor = treebank(folder)
    for gesture, place in gestures:
        word = place % len(editor.words)
        with suppress(InputError):
            if gesture == "break":
                editor.rebound(word, opens=True, throughout=True)
            elif gesture == "join":
                editor.rebound(word, opens=False, throughout=True)
            elif gesture == "split":
                written = surface(editor.corpus, editor.words, word)
                editor.throughout(*editor.recut(word, split_token, f"{written[0]} {written[1:]}"))
            else:
                editor.throughout(
                    *editor.recut(word, merge_with_next if gesture == "merge" else toggle_contraction)
                )
    assert_valid(editor.exported(folder))


def test_throughout_follows_capitals_and_spares_reviewed_words_and_articles():
    editor = Editor(tagged("des/ADP a/X Des/ADP b/X DES/ADP des/DET des/ADP"))
    editor.apply(set_tag(editor.layer, np.array([6]), "ADP", Route.PICKED))
    editor.throughout(*editor.recut(0, toggle_contraction))
    assert editor.listing() == "de/ADP les/DET a/X De/ADP les/DET b/X DE/ADP LES/DET des/DET des/ADP"
    assert editor.words.strings("token")[:4] == ["des", "", "", "Des"]


def test_throughout_never_overlaps_nor_crosses_sentences():
    editor = Editor(tagged("./X ./X a/X ./X ./X ./X\n./X b/X"))
    editor.throughout(*editor.recut(0, merge_with_next))
    assert editor.words.strings("form") == [". .", "a", ". .", ".", ".", "b"]


def test_a_review_survives_only_while_the_letters_stay_and_notes_always_do():
    editor = Editor(tagged("-/PUNCT tu/VERB vas/VERB"))
    editor.apply(set_tag(editor.layer, np.array([1]), "PRON", Route.IN_ORDER))
    editor.apply(
        set_details(editor.layer, 0, {"note": "one"}) + set_details(editor.layer, 2, {"note": "two"})
    )
    editor.recut(0, merge_with_next)
    assert (editor.listing(), editor.words["status"][0]) == ("- tu/PRON vas/VERB", Status.CORRECTED)
    editor.recut(0, merge_with_next)
    assert (editor.words["status"][0], editor.words.string("note", 0)) == (Status.UNREVIEWED, "one two")


@pytest.mark.parametrize(
    ("token", "offered"),
    [
        ("Viens-tu", "Viens -tu"),
        ("a-t-il", "a -t-il"),
        ("l’abîme", "l’ abîme"),
        ("Au", "à+le"),
        ("fin.", "fin ."),
    ],
)
def test_the_likely_split_is_offered(token, offered):
    editor = Editor(tagged(f"{token}/X"))
    assert likely_split(editor.corpus, editor.words, 0) == offered


def test_an_unlisted_contraction_can_be_typed():
    editor = Editor(tagged("ès/ADP lettres/NOUN"))
    editor.recut(0, split_token, "en + les")
    assert (editor.listing(), editor.words["part"].tolist()) == ("en/ADP les/ADP lettres/NOUN", [0, 1, 0])


@pytest.mark.parametrize(
    ("gesture", "cause"),
    [
        (lambda editor: editor.recut(0, split_token, "Vi ent"), "Only add spaces"),
        (lambda editor: editor.recut(0, split_token, "Viens"), "Type a space"),
        (lambda editor: editor.recut(0, toggle_contraction), "not a known contraction"),
        (lambda editor: editor.recut(0, merge_with_next), "ends its sentence"),
        (lambda editor: editor.rebound(1, opens=True), "already begins"),
        (lambda editor: editor.rebound(0, opens=False), "last sentence of its text"),
    ],
)
def test_an_impossible_cut_is_explained_and_changes_nothing(gesture, cause):
    words = Words.of(start=[0, 7], end=[5, 9], form=["Viens", "tu"], tag=["X", "X"], opens=[True, True])
    editor = Editor(Document(Corpus.of([("a", "Viens"), ("b", "tu")]), [Layer(LayerInfo("tagger"), words)]))
    before = contents(editor.words)
    with pytest.raises(InputError, match=cause):
        gesture(editor)
    assert contents(editor.words) == before


def test_sentences_are_joined_after_the_same_abbreviation_and_split_after_the_same_sign():
    editor = Editor(
        tagged("M/X ./X\nDurand/X ;/X a/X ./X\nM/X ./X\nM/X ./X\nPetit/X ;/X b/X ;/X C/X ;/X d/X")
    )
    editor.rebound(0, opens=False, throughout=True)
    assert np.flatnonzero(editor.words["opens"]).tolist() == [0, 6]
    editor.rebound(4, opens=True, throughout=True)
    assert editor.words.strings("form", editor.words["opens"]) == ["M", "a", "M", "b", "d"]


def test_many_sentences_of_a_real_treebank_are_cut_at_once(shared, tmp_path):
    editor = Editor(read_document([shared / "treebanks" / "fr_sequoia-ud-dev.conllu"]))
    forms, sentences = editor.words.strings("form"), editor.words["opens"].sum()
    editor.rebound(forms.index(",") + 1, opens=True, throughout=True)
    assert editor.words["opens"].sum() > sentences + 200
    assert_valid(editor.exported(tmp_path), enhanced=False)
    editor.rebound(forms.index(","), opens=False, throughout=True)
    editor.throughout(*editor.recut(forms.index("de"), merge_with_next))
    assert_valid(editor.exported(tmp_path), enhanced=False)
