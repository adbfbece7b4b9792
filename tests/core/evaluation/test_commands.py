"""`postille-cli evaluate` and `agree`, as a user runs them."""

import json

import numpy as np
import pytest

from postille.core.cli.main import main
from postille.core.corpus.columns import Route, Status
from postille.core.corpus.layer import as_reference
from postille.core.corpus.words import Words
from postille.core.correction.sampling import draw
from postille.core.formats.writing import write_document
from postille.core.project.project import read_project, write_project
from tests.builders import tagged, to_correct

KEY = "Elle/PRON est/AUX partie/VERB ./PUNCT\nLe/DET chat/NOUN dort/VERB ./PUNCT"


@pytest.fixture
def printed(capsys):
    def printed(*arguments):
        assert main([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return printed


@pytest.fixture
def file(tmp_path):
    def file(name, listing, reviewed=True):
        document, path = tagged(listing), tmp_path / f"{name}.conllu"
        path.parent.mkdir(exist_ok=True)
        write_document(
            path, document.corpus, as_reference(document.layers[0]) if reviewed else document.layers[0]
        )
        return path

    return file


@pytest.mark.parametrize("names", [["hymne-reference.conllu", "hymne-predicted.conllu"], ["hymne-excel.csv"]])
def test_the_worked_example(shared, printed, names):
    files = [shared / "examples" / name for name in names]
    (found,) = printed("evaluate", *files)["systems"]
    assert (found["correct"], found["scored"], found["representative"]) == (12, 19, True)
    assert found["interval"] == pytest.approx([0.41, 0.81], abs=0.005)
    assert found["macro"] == pytest.approx(
        {"precision": 0.6296, "recall": 0.5926, "f": 0.4818, "f_of_means": 0.6105}, abs=5e-5
    )
    assert (found["classes"]["NOUN"]["precision"], found["classes"]["PUNCT"]["recall"]) == (4 / 6, 1 / 3)
    assert (found["classes"]["INTJ"]["precision"], found["confusion"]["PRON"]) == (None, {"VERB": 2})
    zeroed = printed("evaluate", *files, "--undefined-as-zero")["systems"][0]["macro"]
    assert (zeroed["precision"], zeroed["recall"]) == pytest.approx((0.5152, 0.4848), abs=5e-5)


def test_the_worked_example_with_no_right_tags(shared, printed):
    (found,) = printed("evaluate", shared / "examples" / "hymne-listing.xml")["systems"]
    assert (found["accuracy"], found["macro"]["precision"]) == pytest.approx((12 / 19, 0.6296), abs=5e-5)
    assert (found["macro"]["recall"], sum(found["confusion"]["?"].values())) == (None, 7)


def test_spacy_s_medium_model_is_not_charged_for_whole_contractions(shared, printed):
    pytest.importorskip("fr_core_news_md")
    (found,) = printed(
        "evaluate", shared / "treebanks" / "fr_gsd-ud-test.conllu", "--model", "fr_core_news_md"
    )["systems"]
    assert found["accuracy"] == pytest.approx(0.94, abs=0.005)
    assert (found["coverage"]["contractions"] > 250, round(found["announced_accuracy"], 4)) == (True, 0.9713)


def test_a_pipeline_runs_on_the_raw_text_unless_it_is_given_the_tokens(file, printed):
    reference = file("key", "Le/DET chat/NOUN dort./VERB")
    raw, given = (printed("evaluate", reference, *option)["systems"][0] for option in ([], ["--tokens"]))
    assert (raw["name"], raw["confusion"]["VERB"], given["segmentation"]["f"]) == (
        "builtin",
        {"(not aligned)": 1},
        1,
    )


def test_a_folder_of_students_is_ranked_without_the_key(file, printed):
    key = file("class/key", KEY)
    file("class/ali", KEY.replace("AUX", "VERB").replace("NOUN", "ADJ"))
    file("class/zoe", KEY.replace("AUX", "VERB"))
    found = printed("evaluate", key, key.parent, "--merge", "aux,verb", "--cost", "noun", "adj", "0,5")
    figures = [
        [system[key] for key in ("name", "rank", "plain_accuracy", "weighted_accuracy")]
        for system in found["systems"]
    ]
    assert figures == [["ali", 2, 6 / 8, 7.5 / 8], ["zoe", 1, 7 / 8, 1]]
    assert (found["pairs"][0]["first"], found["pairs"][0]["only_first_right"]) == ("zoe", 1)


def test_a_project_that_nobody_has_begun_has_no_score(tmp_path, printed):
    write_project(path := tmp_path / "new.postille", to_correct(KEY))
    (found,) = printed("evaluate", path)["systems"]
    assert (found["scored"], found["accuracy"], found["interval"], found["representative"]) == (
        0,
        None,
        None,
        False,
    )


def test_the_words_of_a_cell(file, capsys):
    assert (
        main(
            [
                "evaluate",
                str(file("key", KEY)),
                str(file("a", KEY.replace("AUX", "VERB"))),
                "--cell",
                "*",
                "verb",
            ]
        )
        == 0
    )
    listed = capsys.readouterr().out.split("\n\n")[1]
    assert [line.split()[-2] for line in listed.splitlines()[2:]] == ["AUX", "VERB", "VERB"]


@pytest.mark.parametrize(
    ("system", "options", "cause"),
    [
        ("Rien/PRON de/ADP commun/ADJ ici/ADV", [], "not the same text"),
        (KEY.replace("/", "/z"), [], "different tagsets"),
        (KEY, ["--column", "lemma"], "nothing in the column"),
        (KEY, ["--merge", "AUX,VERBE"], "“VERBE” is not one of the tags"),
        (KEY, ["--cost", "AUX", "VERB", "nan"], "A cost is a number"),
        (KEY, ["--text", "absent"], "no text “absent”"),
        (KEY, ["--layer", "absent"], "no layer “absent”"),
        (KEY, ["--report", "report.docx"], "cannot be written in this format"),
    ],
)
def test_bad_input_gives_one_message(file, capsys, system, options, cause):
    assert main(["evaluate", str(file("key", KEY)), str(file("system", system)), *options]) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n"), cause in error) == ("", 1, True), error


def test_unreviewed_tags_are_no_reference_but_taggers_may_agree(file, capsys):
    raw, key = str(file("raw", KEY, reviewed=False)), str(file("key", KEY))
    assert main(["evaluate", raw, key]) == 2
    assert "raw.conllu: Nobody has reviewed" in capsys.readouterr().err
    assert main(["agree", key, raw]) == 0
    assert "“raw” is a tagger's output" in capsys.readouterr().out


def test_formulas_and_contrasts_on_the_command_line(file, capsys):
    files = file("key", KEY), file("a", KEY.replace("AUX", "VERB")), file("b", KEY)
    assert main(["evaluate", *map(str, files), "--sections", "contrasts,formulas"]) == 0
    out = capsys.readouterr().out
    assert out.split("\n\n")[1].splitlines()[-1].split()[-3:] == ["AUX", "AUX", "VERB"]
    assert "8 / 8 = 100.00%" in out


def test_a_blind_copy(file, tmp_path):
    command = [
        "agree",
        str(file("raw", KEY, reviewed=False)),
        "--copy",
        str(tmp_path / "Anne.postille"),
        "--blind",
    ]
    assert (main(command), main(command)) == (0, 2)
    (layer,) = read_project(tmp_path / "Anne.postille")[0].layers
    assert (layer.info.name, layer.words.strings("tag")) == ("Anne", [""] * 8)


def test_agreement_and_a_project_to_adjudicate(file, printed, tmp_path):
    files = file("anne", KEY), file("bob", KEY.replace("AUX", "VERB")), file("eve", KEY)
    pair = printed("agree", *files[:2])
    assert (pair["observed"], pair["kappa"]) == pytest.approx((7 / 8, (7 / 8 - 13 / 64) / (1 - 13 / 64)))
    project = tmp_path / "all.postille"
    trio = printed("agree", *files, "--adjudicate", project, "--report", tmp_path / "agreement.html")
    assert (trio["disagreements"], len(trio["pairs"]), 0.8 < trio["alpha"] < 1) == (1, 3, True)
    assert read_project(project)[0].layers[0].words.strings("tag")[:3] == ["PRON", "", "VERB"]
    assert printed("agree", project)["alpha"] == trio["alpha"]


def test_files_may_follow_options_and_a_bad_option_gives_one_message(file, printed, capsys):
    key, system = file("key", KEY), file("system", KEY.replace("AUX", "VERB"))
    assert printed("evaluate", key, "--strict", system)["systems"][0]["correct"] == 7
    assert main(["evaluate", str(key), "--beta", "0"]) == 2
    error = capsys.readouterr().err
    assert (error.count("\n"), "--beta: beta is a number" in error) == (1, True)


def test_a_student_who_stops_early_shortens_nobody_s_exam(file, printed):
    key = file("class/key", KEY)
    file("class/ali", KEY.replace("NOUN", "ADJ"))
    file("class/bob", "Elle/PRON est/AUX")
    found = printed("evaluate", key, key.parent)["systems"]
    assert [(each["correct"], each["scored"], each["rank"]) for each in found] == [(7, 8, 1), (2, 8, 2)]


@pytest.mark.parametrize(
    ("contractions", "errors"),
    [
        ("du=de/ADP+le/DET pré/NOUN auquel=à/ADP+lequel/PRON", 0),
        ("du=de/ADP+le/PRON pré/NOUN auquel=à/ADP+lequel/PRON", 1),
        ("du/ADP pré/NOUN auquel/PRON", 0),
        ("du/DET pré/NOUN auquel/NOUN", 3),
    ],
)
def test_a_reference_that_prints_the_words_of_its_contractions(file, printed, contractions, errors):
    sentence = "Elle/PRON revient/VERB lentement/ADV {} nous/PRON pensions/VERB toujours/ADV"
    key = file("key", sentence.format("de/ADP le/DET pré/NOUN à/ADP lequel/PRON"))
    [found] = printed("evaluate", key, file("system", sentence.format(contractions)))["systems"]
    assert (found["scored"], found["correct"], found["differences"]["count"]) == (11, 11 - errors, 0)


def test_adjudication_keeps_the_lemmas_of_the_words_that_are_not_disputed(printed, tmp_path):
    for name, tag in (("anne", "NOUN"), ("bob", "ADJ")):
        (tmp_path / f"{name}.tsv").write_text(f"word\tlemma\ttag\nLes\tle\tDET\nchats\tchat\t{tag}\n")
    project = tmp_path / "both.postille"
    printed("agree", tmp_path / "anne.tsv", tmp_path / "bob.tsv", "--adjudicate", project)
    assert read_project(project)[0].layers[0].words.strings("lemma") == ["le", ""]


def test_an_unfinished_adjudication_does_not_come_back_as_a_full_reference(file, printed, tmp_path):
    anne, bob = file("anne", KEY), file("bob", KEY.replace("AUX", "VERB"))
    project, export = tmp_path / "both.postille", tmp_path / "both.conllu"
    printed("agree", anne, bob, "--adjudicate", project)
    assert main(["convert", str(project), str(export)]) == 0
    assert "# review = partial" in export.read_text()
    assert printed("evaluate", export, bob)["systems"][0]["accuracy"] is None


def test_the_missing_words_of_an_unfinished_file_are_stated(file, capsys):
    files = file("key", KEY), file("ali", KEY), file("bob", "Elle/PRON est/AUX")
    assert main(["evaluate", *map(str, files)]) == 0
    assert "“bob” is incomplete. Missing words, counted as wrong: 6." in capsys.readouterr().out


@pytest.mark.parametrize(("seed", "recorded"), [(1, 1), (5, 5), (5, 1)])
def test_a_sample_beside_picked_words_gives_its_estimate(tmp_path, printed, capsys, seed, recorded):
    document = to_correct("Le/DET chat/VERB dort/VERB\n" * 200)
    words = document.layers[1].words
    drawn = draw(document.corpus, words, seed, 10)
    words.assign(drawn, Words.of(status=[Status.CONFIRMED], route=[Route.SAMPLE]))
    words.assign(drawn[1:7:3], Words.of(tag=["NOUN"], status=[Status.CORRECTED]))
    picked = np.setdiff1d(np.arange(1, 600, 3), drawn)[:20]
    words.assign(picked, Words.of(tag=["NOUN"], status=[Status.CORRECTED], route=[Route.PICKED]))
    write_project(path := tmp_path / "work.postille", document, {"sample": [recorded, 1.0]})
    [found] = printed("evaluate", path)["systems"]
    assert found["accuracy"] is None
    assert (found["sample"] and found["sample"]["accuracy"]) == (1 - 2 / 30 if seed == recorded else None)
    assert main(["evaluate", str(path)]) == 0
    assert ("random sample: 93.33%" in capsys.readouterr().out) == (seed == recorded)
