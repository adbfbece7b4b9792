import unicodedata
from itertools import product

import pytest

from postille.core.errors import InputError
from postille.core.formats import decoding
from postille.core.formats.reading import read_document
from postille.core.formats.together import read_together
from tests.office_files import docx, open_document

POEM = "Viens-tu du ciel, ou de l’abîme,\n  Ô Beauté\u00a0? ton cœur\n\nVerse\n"


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [
        *product(["utf-8", "utf-8-sig", "utf-16"], ["\n", "\r\n", "\r"]),
        ("cp1252", "\n"),
        ("cp1252", "\r\n"),
        ("mac_roman", "\r"),
    ],
)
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
        "A\tBonjour !\nB\tSalut.\nA\tÇa va ?\nB\tOui.\n",
        "PAUL\tBonjour.\nMARIE\tBonjour, Paul.\n",
        "L1\teuh\nL2\tnon\nL1\tbon\nL2\touais\n",
        "P\tTu viens ?\nI\tNon.\nP\tPourquoi ?\n",
        "ENQ\talors\nLOC\tnon\nENQ\tah\nLOC\toui\n",
        "*CHI:\tmaman .\n*MOT:\toui ?\n",
        "00:01\tL1\tbonjour à tous et merci\n00:04\tL2\tmerci à vous de venir\n",
        "1\tOui.\n2\tNon.\n",
        "•\tpain\n•\tlait\n",
        "(1)\ta.\tJean dort.\n\tb.\t*Dort Jean.\n",
        "Acte I\nScène I\nActe II\nScène II\nActe III\nScène V\n",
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
        (b"<!DOCTYPE html><html><p>Un<br>mot", "web page"),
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


def word_paragraphs(*texts):
    return "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in texts)


def test_footnotes_come_before_endnotes_and_their_calls_are_left_out(read):
    call = '<w:r><w:footnoteReference w:customMarkFollows="1"/><w:t>a</w:t></w:r>'
    body = f"<w:p><w:r><w:t>Il dort</w:t></w:r>{call}<w:r><w:t> bien.</w:t></w:r></w:p>"
    word = docx(body, endnotes=word_paragraphs("", "Fin"), footnotes=word_paragraphs(" Un", "", " Deux"))
    note = '<text:note text:note-class="{}"><text:p>{}</text:p></text:note>'.format
    notes = note("endnote", "Fin") + note("footnote", "Un") + note("footnote", "Deux")
    for content in (word, open_document("text", f"<text:p>Il dort{notes} bien.</text:p>")):
        assert read(content).corpus.content == "Il dort bien.\n\nUn\n\nDeux\n\nFin"


def test_an_empty_paragraph_ends_a_stanza_and_makes_no_verse_of_prose(read):
    prose = "Il était une fois un roi. " * 5
    document = read(docx(word_paragraphs("Titre", prose, " ", "Un vers,", "un autre")))
    assert document.corpus.content == f"Titre\n\n{prose}\n\nUn vers,\nun autre"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_long_file_is_read_in_blocks(read, monkeypatch, encoding):
    monkeypatch.setattr(decoding, "_BLOCK_CHARACTERS", 50)
    content = "No accent yet.\n" * 10 + POEM * 10
    assert read(content.replace("\n", "\r\n").encode(encoding)).corpus.content == content
    treebank = "# text = été\n1\tété\t_\tNOUN\t_\t_\t_\t_\t_\t_\n\n" * 20
    assert read(treebank.encode(encoding)).corpus.content == "\n".join(["été"] * 20)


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


def test_utf16_cut_in_a_character_is_refused(tmp_path):
    (path := tmp_path / "cut.txt").write_bytes("Beauté".encode("utf-16")[:-1])
    with pytest.raises(InputError, match="not a text file"):
        decoding.read_text(path)
