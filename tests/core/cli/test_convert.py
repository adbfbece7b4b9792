import pytest

from postille.core.cli.main import main
from postille.core.corpus.columns import Status
from postille.core.corpus.layer import as_reference
from postille.core.corpus.words import Words
from postille.core.formats.reading import read_document
from postille.core.project.project import write_project
from tests.builders import tagged, to_correct

CONLLU = (
    "# sent_id = 1\n# text = Il dort\n1|Il|il|PRON|_|_|2|nsubj|_|_\n2|dort|dormir|VERB|_|_|0|root|_|_\n\n"
)


@pytest.fixture
def convert(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.conllu").write_text(CONLLU.replace("|", "\t"))
    return lambda *arguments: (main(["convert", *arguments]), capsys.readouterr().err)


def test_a_reference_goes_through_a_project_unmarked(convert, tmp_path):
    assert convert("in.conllu", "p.postille") == convert("p.postille", "out.conllu") == (0, "")
    assert (tmp_path / "out.conllu").read_text() == (tmp_path / "in.conllu").read_text()


def test_it_says_what_the_format_cannot_hold(convert, tmp_path):
    status, said = convert("in.conllu", "out.txt")
    assert status == 0 and "The lemmas" in said and "The syntax" in said
    assert (tmp_path / "out.txt").read_text() == "Il/PRON dort/VERB\n"


def test_the_message_names_the_option_that_settles_an_ambiguous_file(convert, tmp_path):
    (tmp_path / "in.csv").write_text("le;DET;DET\nchat;VERB;NOUN\n")
    status, said = convert("in.csv", "out.conllu")
    assert status == 2 and not (tmp_path / "out.conllu").exists()
    assert convert("in.csv", "out.conllu", *said.rstrip(".\n").split()[-2:])[0] == 0
    assert read_document([tmp_path / "out.conllu"]).layers[1].words.strings("tag") == ["DET", "NOUN"]


def test_bad_requests_exit_with_2(convert, tmp_path):
    (tmp_path / "raw.txt").write_text("Il dort.")
    for arguments, cause in {
        ("in.conllu", "out.pdf"): "which format",
        ("absent.conllu", "out.csv"): "does not exist",
        ("raw.txt", "out.csv"): "no tags",
        ("in.conllu", "out.csv", "--layer", "x"): "no layer",
        ("in.conllu", "in.conllu"): "overwrite the input",
        ("in.conllu", "in.conllu", "raw.txt"): "several inputs",
    }.items():
        status, said = convert(*arguments)
        assert status == 2 and cause in said


def test_of_several_people_the_one_that_the_window_was_editing_is_written(tmp_path):
    document, key = to_correct("Le/DET chat/VERB"), as_reference(tagged("Le/DET chat/NOUN", "key").layers[0])
    document.layers[1].words.assign(slice(1), Words.of(status=[Status.CONFIRMED]))
    document.layers.append(key)
    write_project(project := tmp_path / "work.postille", document, {"compared": [1, 0]})
    assert main(["convert", str(project), str(output := tmp_path / "work.txt")]) == 0
    assert output.read_text().split() == ["Le/DET", "chat/VERB"]


def test_a_project_that_someone_worked_in_is_not_overwritten(convert, tmp_path):
    assert convert("in.conllu", "p.postille") == convert("in.conllu", "p.postille") == (0, "")
    write_project(project := tmp_path / "work.postille", to_correct("Le/DET"), {"compared": [1, 0]})
    before = project.read_bytes()
    status, said = convert("in.conllu", "work.postille")
    assert (status, project.read_bytes()) == (2, before) and "would be lost" in said
