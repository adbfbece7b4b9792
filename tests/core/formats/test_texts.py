import unicodedata

import pytest

from postille.core.errors import InputError
from postille.core.formats.reading import read_document
from postille.core.formats.together import read_together
from tests.office_files import docx, open_document

POEM = "Viens-tu du ciel, ou de l’abîme,\n  Ô Beauté\u00a0? ton cœur\n\nVerse\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_text_is_kept_as_it_is(read, encoding, line_end):
    document = read(POEM.replace("\n", line_end).encode(encoding))
    assert (document.corpus.content, document.layers) == (POEM, [])


def test_accents_are_composed(read):
    assert read(unicodedata.normalize("NFD", POEM)).corpus.content == POEM


@pytest.mark.parametrize(
    "prose",
    [
        "Bonjour",
        "Oui, non\nLui, elle\nToi, moi\n",
        "et/ou",
        "CHAPITRE I\nCHAPITRE II\n",
        "Louis XIV\nHenri IV\nNapoléon III\n",
        "1\tViens-tu du ciel profond\n2\tOu sors-tu de l'abîme\n",
        "HORACE\tQue me veux-tu donc ici ?\nCURIACE\tRien de plus, mon ami.\n",
        "<Un titre>\nEt du texte.",
        "# Titre\nLe mot, la référence, la correction.\nEt puis, rien de plus à dire.",
    ],
)
def test_prose_is_not_taken_for_tags(read, prose):
    document = read(prose)
    assert (document.corpus.content, document.layers) == (prose, [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no text"),
        (b" \n", "no text"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b"%PDF-1.7", "PDF"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"<?xml version='1.0'?><a>text</a>", "not TEI"),
        (b"<TEI><text>\n<p>a</text></TEI>", "line 2: The XML is not well formed"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(read, content, cause):
    with pytest.raises(InputError, match=f"file.txt.*{cause}"):
        read(content)


def test_a_missing_file_and_an_empty_folder(tmp_path):
    for path, cause in ((tmp_path / "absent", "does not exist"), (tmp_path, "no files")):
        with pytest.raises(InputError, match=cause):
            read_document([path])


def test_docx_reads_as_it_shows_and_keeps_its_notes(read):
    body = (
        "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Vi</w:t></w:r><w:r><w:t>ens</w:t><w:noBreakHyphen/>"
        "<w:t>tu</w:t><w:br/></w:r><w:del><w:r><w:delText>non</w:delText></w:r></w:del><w:ins><w:r><w:t>là</w:t>"
        "</w:r></w:ins></w:p><w:tbl><w:tr><w:tc><w:p><w:r><w:t>Case</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"
    )
    document = read(docx(body, footnotes="<w:p/><w:p><w:r><w:t>Note.</w:t></w:r></w:p>"))
    assert document.corpus.content == "Viens-tu\nlà\n\nCase\n\nNote."


def test_odt_reads_as_it_shows_and_keeps_its_notes(read):
    body = (
        '<text:h>Titre</text:h><text:p>Un<text:s text:c="2"/><text:span>été</text:span><text:note>'
        "<text:note-citation>1</text:note-citation><text:p>Note.</text:p></text:note><text:line-break/>fin</text:p>"
    )
    assert read(open_document("text", body)).corpus.content == "Titre\n\nUn  été\nfin\n\nNote."


def test_plain_tei(read):
    document = read(
        """<?xml version="1.0" encoding="utf8"?><TEI><teiHeader><p>Licence</p></teiHeader><text>
        <sp><speaker>Julie</speaker><l>Un <hi>vers</hi>,<note>Une note.</note></l>
        <l>l'<choice><sic>otre</sic><corr>autre</corr></choice>&nbsp;!</l></sp>
        <p>cou<lb break="no"/>
        pé</p></text></TEI>"""
    )
    assert document.corpus.content == "Julie\n\nUn vers,\nl'autre\u00a0!\n\nUne note.\n\ncoupé"


def test_bare_text_between_words_is_kept(read):
    document = read(
        '<TEI><s><w type="NOM">chat</w>, <w type="VER:pres">dort</w> <pc pos="SENT">.</pc></s></TEI>'
    )
    assert document.layers[0].words.strings("tag") == ["NOM", "", "VER:pres", "SENT"]
    assert document.corpus.content == "chat, dort ."


def test_a_folder_gives_its_texts_in_natural_order(tmp_path):
    for name, content in {
        "10.txt": "dix/NUM",
        "2.txt": "deux/NUM",
        ".DS_Store": "\0",
        "b/2.txt": "bis",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    document = read_document([tmp_path])
    assert [text.name for text in document.corpus.texts] == ["2", "10", "2 (2)"]
    assert (document.corpus.content, document.layers[0].words["start"].tolist()) == (
        "deux\n\ndix\n\nbis",
        [0, 6],
    )


def test_taggings_of_one_text_open_as_layers_with_the_reference_first(tmp_path):
    (tmp_path / "a.txt").write_text("Le/DET chat/VERB dort/VERB")
    (tmp_path / "gold.txt").write_text("Le/DET chat/NOUN dort/VERB")
    document = read_together([tmp_path])
    assert (len(document.corpus.texts), [layer.info.name for layer in document.layers]) == (1, ["gold", "a"])


@pytest.mark.parametrize("sentence", ["le chat, dort bien. ", "Le chat dort. ", "Il dort ; elle lit. "])
@pytest.mark.parametrize("times", [1400, 20_000])
def test_a_paragraph_of_any_length_is_not_a_wide_table(read, sentence, times):
    for content in (sentence * times, f"Titre\n\n{sentence * times}\n{sentence}\n"):
        document = read(content)
        assert (document.layers, document.corpus.content.strip()) == ([], content.strip())


@pytest.mark.parametrize(
    "content",
    [
        "Le chat et le chien dorment.",
        "Le nom du vent",
        "Il se leva, et, sans un mot, sortit.",
        "LE LOUP ET L'AGNEAU",
        "Pierre et Jean\nPaul et Virginie",
    ],
)
def test_a_short_text_whose_words_spell_tags_is_a_text(read, content):
    assert (read(content).layers, read(content).corpus.content) == ([], content)
