import openpyxl
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from postille.core.corpus.layer import Document, Layer, LayerInfo
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.errors import StorageError
from postille.core.formats.losses import losses
from postille.core.formats.reading import read_document
from postille.core.formats.registry import FORMATS, WRITABLE, Holds
from postille.core.formats.tables.spreadsheets import write_table
from postille.core.formats.tables.table import read_table
from postille.core.formats.writing import write_document
from postille.core.progress import Cancelled
from tests.builders import tagged, to_correct

AWKWARD = [
    '"',
    "'",
    ",",
    ";",
    "-tu",
    "=1+1",
    "NA",
    "null",
    "1,5",
    "007",
    "<",
    "<s>",
    "&amp;",
    "#",
    "_",
    "/",
    "\\",
    "|",
]
AWKWARD += ["😊", "100 000", "mot", "l'", '"a"', "<r><t>x</t></r>", "_x0041_", "*", "[1]", "^", "no", "# a"]
forms = st.sampled_from(AWKWARD) | st.text("aéœ'-.\"/_,;<&\\", min_size=1, max_size=4)
words = st.tuples(
    forms, st.sampled_from(["NOUN", "VERB", "PUNCT", "X"]), st.sampled_from(["être", "a|b", "-", '"'])
)
gaps = st.sampled_from([" ", " ", "", "\n", "\u00a0"])
tokens = st.tuples(st.lists(words, min_size=1, max_size=2), gaps)
sentences = st.lists(st.lists(tokens, min_size=2, max_size=4), min_size=1, max_size=3)


def document_of(texts):
    contents, rows, offset = [], [], 0
    for text in texts:
        content = ""
        for sentence in text:
            for rank, (parts, gap) in enumerate(sentence):
                token = "du" if parts[1:] else parts[0][0]
                start = offset + len(content)
                content += token + gap
                for part, word in enumerate(parts):
                    whole = token if parts[1:] and not part else ""
                    rows.append((start, start + len(token), part, rank + part == 0, whole, *word))
        contents.append(content.rstrip())
        offset += len(contents[-1]) + 2
    names = ("start", "end", "part", "opens", "token", "form", "tag", "lemma")
    table = Words.of(**dict(zip(names, zip(*rows, strict=True), strict=True)))
    corpus = Corpus.of((f"<t{rank}>", content) for rank, content in enumerate(contents))
    return Document(corpus, [Layer(LayerInfo("tagger"), table)])


@pytest.mark.parametrize(
    "chosen", [entry for entry in WRITABLE if entry.reader], ids=lambda entry: entry.name
)
@given(texts=st.lists(sentences, min_size=1, max_size=2))
def test_what_a_format_holds_comes_back(tmp_path, chosen, texts):
    document = document_of(texts)
    write_document(path := tmp_path / f"out{chosen.suffixes[0]}", document.corpus, document.layers[0])
    back = read_document([path])
    ours, theirs = document.layers[0].words, back.layers[0].words
    spaced = Holds.SPACES_IN_WORDS in chosen.holds
    assert theirs.strings("form") == [
        form if spaced else form.replace(" ", "_") for form in ours.strings("form")
    ]
    assert theirs.strings("tag") == ours.strings("tag")
    assert theirs["opens"].tolist() == ours["opens"].tolist()
    if Holds.LEMMAS in chosen.holds:
        assert theirs.strings("lemma") == ours.strings("lemma")
    if Holds.CONTRACTIONS in chosen.holds:
        assert (theirs["part"].tolist(), theirs.strings("token")) == (
            ours["part"].tolist(),
            ours.strings("token"),
        )
        assert back.corpus.content.split() == document.corpus.content.split()
    if Holds.TEXTS in chosen.holds and len(texts) > 1:
        assert [text.name for text in back.corpus.texts] == ["<t0>", "<t1>"]


def test_spacy_reads_its_training_data(shared, tmp_path):
    document = read_document([shared / "treebanks/fr_sequoia-ud-dev.conllu"])
    write_document(tmp_path / "out.spacy", document.corpus, layer := document.layers[0])
    back = [
        token for doc in DocBin().from_disk(tmp_path / "out.spacy").get_docs(spacy.Vocab()) for token in doc
    ]
    for column, attribute in {"form": "text", "tag": "pos_", "lemma": "lemma_"}.items():
        assert [getattr(token, attribute) for token in back] == layer.words.strings(column)
    assert [bool(token.is_sent_start) for token in back] == layer.words["opens"].tolist()
    assert (back[0].head.text, back[0].dep_, back[0].whitespace_) == ("association", "det", "")


def test_spacy_data_keeps_other_tags_beside_upos(read, tmp_path):
    document = read("Il/CLS dort/V\nAh/I")
    write_document(tmp_path / "out.spacy", document.corpus, document.layers[0])
    (doc,) = DocBin().from_disk(tmp_path / "out.spacy").get_docs(spacy.Vocab())
    assert [(token.pos_, token.tag_, token.is_sent_start) for token in doc] == [
        ("PRON", "CLS", True), ("VERB", "V", False), ("INTJ", "I", True),
    ]  # fmt: skip


def test_webanno_offsets_count_utf16_units(tmp_path):
    document = tagged("😊/SYM oui/INTJ")
    write_document(path := tmp_path / "out.webanno.tsv", document.corpus, document.layers[0])
    assert "\n\n\n#Text=😊 oui\n1-1\t0-2\t😊\tSYM\tSYM\t\n1-2\t3-6\toui" in path.read_text(encoding="utf-8")


def test_no_csv_cell_is_a_formula(tmp_path):
    document = tagged("-tu/PRON =1/SYM @a/X")
    write_document(path := tmp_path / "out.csv", document.corpus, document.layers[0])
    assert [line.split(",")[1] for line in path.read_text().splitlines()[1:]] == ["'-tu", "'=1", "'@a"]


@pytest.mark.parametrize("chosen", WRITABLE, ids=lambda entry: entry.name)
def test_a_write_that_fails_leaves_the_old_file(tmp_path, chosen):
    def cancel(_share):
        raise Cancelled

    document = tagged("Il/PRON")
    (path := tmp_path / f"out{chosen.suffixes[0]}").write_text("old")
    with pytest.raises(Cancelled):
        write_document(path, document.corpus, document.layers[0], progress=cancel)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
    with pytest.raises(StorageError, match="cannot be written"):
        write_document(tmp_path / "nowhere" / path.name, document.corpus, document.layers[0])


def test_only_what_the_layer_has_is_said_to_be_lost():
    document = to_correct("Il/PRON du=de/ADP+le/DET")
    assert losses(FORMATS["conllu"], document.corpus, document.layers[1]) == []
    lost = " ".join(losses(FORMATS["wordtag"], document.corpus, document.layers[1]))
    assert "reviewed" in lost and "Contractions" in lost and "lemmas" not in lost


def test_another_reader_finds_text_and_numbers_in_a_workbook(tmp_path):
    rows = [("mot", "n", "p"), ("=1+1", 1, 0.25), (" <a> & b", None, 1.5), ("007", 3, None)]
    write_table(path := tmp_path / "out.xlsx", [*rows, ("\x01_x0041_", 4, float("nan"))])
    sheet = openpyxl.load_workbook(path).active
    assert list(sheet.values)[:4] == rows
    assert (sheet["A2"].data_type, sheet["A2"].number_format, sheet["A2"].font.b) == ("s", "@", False)
    assert sheet["A1"].font.b
    assert read_table(path).row(4) == ["\x01_x0041_", "4", ""]
