import io
from zipfile import ZipFile

import pytest

from postille.core.corpus.layer import Kind
from postille.core.errors import InputError
from postille.core.formats.options import Ambiguous, Empty, Role
from postille.core.formats.reading import notes_on
from tests.office_files import ods, xlsx, zipped

ROWS = [
    ["Viens", "PROPN", "verb"],
    ["-tu", "PRON", ""],
    ["du", "ADP", ""],
    ["ciel", "ADJ", "NOUN"],
    ["?", "PUNCT", ""],
]
HEADER = ["Mot", "Étiquette prédite", "Correction"]


def text(rows, separator=";"):
    return "".join(separator.join(row) + "\n" for row in rows)


def pairs(document):
    return [
        (layer.info.kind, layer.words.strings("form"), layer.words.strings("tag"))
        for layer in document.layers
    ]


@pytest.mark.parametrize(
    "content",
    [
        *(text([HEADER, *ROWS], separator) for separator in ";,\t|"),
        *(text(ROWS, separator) for separator in ";,\t "),
        text([["Word", "Predicted tag", "Gold"], *ROWS]),
        text([["token", "spaCy", "Marie"], *ROWS]),
        text([["Item", "Outil", "Moi"], *ROWS]),
        text([["n°", *HEADER[::-1]], *([str(rank), *row[::-1]] for rank, row in enumerate(ROWS))]),
        text([["Mon évaluation, mars"], [], ["", "", ""], HEADER, [], *ROWS[:2], ["", ""], *ROWS[2:]]),
        text([["Mon évaluation"], *ROWS]),
        text([HEADER, *ROWS, [], ["Total des erreurs", "2"]]),
        text([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
        text([HEADER, ROWS[0], [*ROWS[1], "à revoir", ""], *ROWS[2:]]),
        text([[f" {cell} " for cell in row] for row in [HEADER, *ROWS]]),
        text([[f'"{cell}"' for cell in row] for row in [HEADER, *ROWS]], "\t"),
        text([HEADER, *([word, tag.lower(), fix.title()] for word, tag, fix in ROWS)]),
        text([HEADER, *([word, tag, fix or "ok"] for word, tag, fix in ROWS)]),
        text([HEADER, *ROWS]).replace("verb", "Verbe").replace("NOUN", "noun."),
        "sep=;\n" + text([HEADER, *ROWS]),
        text([HEADER, *ROWS]).replace("\n", "\r").encode("cp1252"),
        text([HEADER, *ROWS], "\t").encode("utf-16"),
        xlsx(
            Lisez_moi=[["Notes du cours"]], Mots=[[], ["", "Titre"], *(["", *row] for row in [HEADER, *ROWS])]
        ),
        ods([["Titre"], [], HEADER, *ROWS]),
    ],
    ids=range(27),
)
def test_a_table_as_people_save_it(read, content):
    document, forms = read(content, "misleading.txt"), [row[0] for row in ROWS]
    assert pairs(document) == [
        (Kind.PREDICTION, forms, ["PROPN", "PRON", "ADP", "ADJ", "PUNCT"]),
        (Kind.ANNOTATION, forms, ["VERB", "PRON", "ADP", "NOUN", "PUNCT"]),
    ]
    assert document.layers[1].words["status"].tolist() == [2, 1, 1, 2, 1]


def test_the_reading_of_empty_cells_is_stated_and_can_be_changed(read):
    assert "3 empty cells are read as “the tagger is right”" in notes_on(read(text([HEADER, *ROWS])))[0]
    document = read(text([HEADER, *ROWS]), empty=Empty.UNCHECKED)
    assert document.layers[1].words["status"].tolist() == [2, 0, 0, 2, 0]
    assert "--empty right" in notes_on(document)[0]


@pytest.mark.parametrize(
    ("references", "statuses"),
    [
        (["PROPN", "NOUN", "ADP", "", ""], [1, 2, 1, 0, 0]),
        ([""] * 5, [0] * 5),
        (["ok", "?", "nok", "", ""], [1, 3, 4, 0, 0]),
    ],
)
def test_a_half_filled_reference_is_not_taken_for_a_full_one(read, references, statuses):
    rows = [[word, tag, reference] for (word, tag, _fix), reference in zip(ROWS, references, strict=True)]
    assert (
        read(text([["mot", "prédiction", "référence"], *rows])).layers[1].words["status"].tolist() == statuses
    )


def test_a_column_of_verdicts(read):
    document = read("mot,pos,ok\nle,DET,oui\nchat,VERB,non\ndort,VERB,\n")
    assert document.layers[1].words["status"].tolist() == [1, 4, 0]


@pytest.mark.parametrize("cells", [("non", "oui"), ("", "x"), ("0", "1"), ("FAUX", "VRAI")])
def test_under_the_heading_error_yes_means_wrong(read, cells):
    document = read("mot;pos;erreur\nle;DET;{}\nchat;VERB;{}\n".format(*cells))
    assert document.layers[1].words["status"].tolist() == [1, 4]


def test_other_columns_of_a_spacy_export_are_no_review(read):
    (layer,) = read("text,pos_,tag_,is_stop\nle,DET,DET,True\nchat,NOUN,NOUN,False\n").layers
    assert layer.info.kind is Kind.PREDICTION


def test_a_nameless_column_of_crosses_is_a_question(read):
    with pytest.raises(Ambiguous, match="column of X"):
        read("le;DET;\nchat;VERB;X\ndort;VERB;\n")


def test_a_mistyped_tag_is_pointed_out(read):
    assert "verbb" in notes_on(read(text([HEADER, *ROWS]).replace("verb", "verbb")))[0]


def test_two_nameless_columns_of_tags_are_a_question(read):
    content = "le;DET;DET\nchat;VERB;NOUN\n"
    with pytest.raises(Ambiguous, match=r"which is the reference.*--columns word,prediction,reference"):
        read(content)
    document = read(content, columns=(Role.WORD, Role.REFERENCE, Role.PREDICTION))
    assert [layer.words.strings("tag")[1] for layer in document.layers] == ["NOUN", "VERB"]


def test_two_sheets_of_words_are_a_question(read):
    workbook = xlsx(Un=[HEADER, *ROWS], Deux=[HEADER, ROWS[0]])
    with pytest.raises(Ambiguous, match=r"Un, Deux.*--sheet"):
        read(workbook)
    assert len(read(workbook, sheet="deux").layers[0].words) == 1


@pytest.mark.parametrize("separator", "\t; ")
def test_every_cell_is_text_and_a_lone_quote_is_a_word(read, separator):
    forms = ['"', "NA", "null", "1,5", "007", "<", '"', "mot"]
    assert read(text([[form, "NOM"] for form in forms], separator)).layers[0].words.strings("form") == forms


def test_numbers_of_a_workbook_are_words(read):
    assert read(xlsx(S=[["mot", "pos"], [1857, "NUM"]])).layers[0].words.strings("form") == ["1857"]


def test_formatted_empty_cells_far_away_do_not_count(read):
    with ZipFile(io.BytesIO(xlsx(S=[HEADER, *ROWS]))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    sheet, far = "xl/worksheets/sheet1.xml", b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    members[sheet] = members[sheet].replace(b"</sheetData>", far)
    assert len(read(zipped(members)).layers[0].words) == len(ROWS)


def test_a_word_that_the_spreadsheet_lost_is_an_error(read):
    with pytest.raises(InputError, match="line 3: This row has a tag but no proper word"):
        read(text([HEADER, ROWS[0], ["", "PRON", ""], *ROWS[2:]]))


def test_treetagger_with_markup(read):
    document = read(
        '<text id="a">\nIl\tPRO:PER\til\n<\tABR\t<unknown>\n.\tSENT\t.\npomme de terre\tNOM\tpomme\n</text>\n'
    )
    words = document.layers[0].words
    assert (words.strings("lemma"), words["opens"].tolist()) == (
        ["il", "", ".", "pomme"],
        [True, False, False, True],
    )
    assert (document.layers[0].info.tagset, document.corpus.texts[0].name) == ("treetagger", "a")


@pytest.mark.parametrize(
    "content",
    [
        "Il/CLS //PONCT a_b/V\n",
        "Il_CLS /_PONCT a_b_V\n",
        "Il CLS / PONCT a_b V\n",
        "Il CLS\n/ PONCT\na_b V\n",
    ],
)
def test_word_and_tag_on_lines(read, content):
    assert pairs(read(content)) == [(Kind.PREDICTION, ["Il", "/", "a_b"], ["CLS", "PONCT", "V"])]


def test_a_reference_in_another_tagset_keeps_its_tags(read):
    document = read("mot;treetagger;gold\nque;KON;SCONJ\nchat;NOM;NOUN\n")
    assert [layer.info.tagset for layer in document.layers] == ["treetagger", "upos"]


def test_hundreds_of_tags_are_taken_as_they_come(read):
    tags = [f"Nc{rank % 300}x" for rank in range(3000)]
    layer = read(text([["form", "POS"], *([f"mot{rank}", tag] for rank, tag in enumerate(tags))])).layers[0]
    assert (layer.info.tagset, layer.words.strings("tag")) == ("other", tags)


@pytest.mark.parametrize("separator", ",;")
def test_a_script_that_quotes_nothing(read, separator):
    forms = ["Il", "pèse", f"1{separator}5", "kg", separator, "non"]
    tags = ["PRON", "VERB", "NUM", "NOUN", "PUNCT", "ADV"]
    rows = [
        [str(rank), form, form, tag, tag] for rank, (form, tag) in enumerate(zip(forms, tags, strict=True))
    ]
    document = read(text([["id", "mot", "lemme", "spaCy", "gold"], *rows], separator))
    assert pairs(document) == [(Kind.PREDICTION, forms, tags), (Kind.ANNOTATION, forms, tags)]


@pytest.mark.parametrize("word", ["-tu", "-"])
def test_our_csv_saved_again_by_a_spreadsheet_loses_its_guards(read, word):
    rows = [
        ["sentence", "word", "tag", "space_after"],
        ["1", "Viens", "VERB", "no"],
        ["1", f"'{word}", "PRON", ""],
    ]
    for content in (text(rows, "\t"), xlsx(Mots=rows)):
        assert read(content).corpus.content == f"Viens{word}"


def test_a_header_above_unknown_tags_is_not_a_word(read):
    document = read("id,label\n1,spam\n2,ham\n", columns=(Role.WORD, Role.PREDICTION))
    assert pairs(document) == [(Kind.PREDICTION, ["1", "2"], ["spam", "ham"])]


def checked(read, heading, right, wrong):
    rows = [[word, tag, wrong if fix else right] for word, tag, fix in ROWS * 2]
    return read(text([["mot", "tag", heading], *rows])).layers[-1].words["status"].tolist()[: len(ROWS)]


@pytest.mark.parametrize(
    ("heading", "right", "wrong"),
    [
        ("correct (o/n)", "o", "n"),
        ("correct", "Y", "N"),
        ("correct", "1.0", "0.0"),
        ("vrai/faux", "V", "F"),
        ("correct", "✓", "x"),
        ("statut", "", "x"),
        ("erreur", "0.0", "1.0"),
        ("erreur (o/n)", "N", "O"),
        ("erreur", "Faux", "Vrai"),
        ("erreur", "", "faux"),
        ("erreur", "aucune", "confusion"),
        ("bon ?", "✅", "❌"),
        ("étiquette correcte ?", "1", "0"),
    ],
)
def test_the_ways_to_say_right_and_wrong(read, heading, right, wrong):
    assert checked(read, heading, right, wrong) == [4, 1, 1, 4, 1]


@pytest.mark.parametrize("blank", ["/", "–", "nan", "None", "0", "RAS"])
def test_the_ways_to_leave_a_correction_empty(read, blank):
    assert checked(read, "correction", blank, "-> X") == [2, 1, 1, 2, 1]


def test_crosses_under_right_tick_the_right_tags(read):
    assert checked(read, "juste", "x", "") == [0, 1, 1, 0, 1]


def test_marks_that_are_not_understood_are_not_taken_for_corrections(read):
    with pytest.raises(Ambiguous, match=r"line 2: “bof” is neither a tag"):
        checked(read, "correction", "super", "bof")


def test_a_markdown_table_whose_result_is_the_tagger_s(read):
    document = read(
        "| mot | résultat | attendu |\n|---|:---:|---|\n| Le | DET | DET |\n| chat | VERB | NOUN |\n"
    )
    assert [tags for _kind, _forms, tags in pairs(document)] == [["DET", "VERB"], ["DET", "NOUN"]]


def test_a_rare_correction_among_many_ok(read):
    rows = [["mot", "tag", "correct"], ["chat", "VERB", "NOUN"], *[["le", "DET", "ok"]] * 20]
    assert read(text(rows)).layers[-1].words["status"].tolist() == [2] + [1] * 20


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        ("erreur", ["=B2<>C2"] * 3, [2, 1, 1]),
        ("résultat", ["FP", "VP", "VP"], [2, 1, 1]),
        ("reviewed", ["yes", "yes", "no"], [2, 1, 0]),
        ("vérifié", ["x", "x", ""], [2, 1, 0]),
    ],
)
def test_a_column_beside_a_full_reference(read, heading, cells, expected):
    rows = [[word, tag, fix or tag, cell] for (word, tag, fix), cell in zip(ROWS, cells, strict=False)]
    document = read(text([["mot", "tag", "gold", heading], *rows]))
    assert document.layers[-1].words["status"].tolist() == expected


@pytest.mark.parametrize(("header", "right"), [([], "ok"), (["mot", "tag", "remarque"], "")])
def test_corrections_are_known_by_their_cells(read, header, right):
    document = read(text([header, *([word, tag, fix.upper() or right] for word, tag, fix in ROWS)]))
    assert document.layers[-1].words["status"].tolist() == [2, 1, 1, 2, 1]


def test_unnamed_digits_may_mean_right_or_wrong(read):
    with pytest.raises(Ambiguous, match="which tags are right"):
        read(text([[word, tag, "0" if fix else "1"] for word, tag, fix in ROWS]))


def test_a_score_of_ones_and_zeros_is_a_question(read):
    with pytest.raises(Ambiguous, match="score column"):
        read("mot;pos;score\nle;DET;1\nchat;VERB;0\ndort;VERB;1\n")


def test_a_dialogue_named_as_a_table_is_a_question(read):
    with pytest.raises(Ambiguous, match="No column holds part-of-speech tags"):
        read("Paul\tTu viens ?\nZoé\tNon.\nPaul\tTant pis.\n", "dialogue.tsv")


def test_tags_of_no_known_tagset_need_no_header(read):
    assert read("Le\tDa-ms\nchat\tNcms\n.\tF\n").layers[0].words.strings("tag") == ["Da-ms", "Ncms", "F"]


@pytest.mark.parametrize("line", ["{} {}\n", "{}\t{}\n", '"{}","{}"\n', "{}/{} "])
def test_the_white_space_that_spacy_tags_is_left_out(read, line):
    tagged = [("Il", "PRON"), ("dort", "VERB"), ("bien", "ADV"), ("\u00a0", "SPACE"), ("?", "PUNCT")]
    tagged = [*tagged, ("\n", "SPACE")] * 4
    words = read("".join(line.format(*pair) for pair in tagged)).layers[0].words
    assert words.strings("form") == ["Il", "dort", "bien", "?"] * 4
    assert words.sentence_starts().tolist() == [0, 4, 8, 12]


def test_a_word_that_excel_took_for_a_formula_is_pointed_out(read):
    assert "1 word reads #NAME?" in notes_on(read(text([HEADER, *ROWS]).replace("-tu", "#NOM?")))[0]
