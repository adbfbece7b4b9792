import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from postille.core.corpus.columns import Route, Status
from postille.core.corpus.layer import Kind, as_reference
from postille.core.corpus.words import Words
from postille.core.errors import InputError
from postille.core.formats.collecting import without
from postille.core.formats.reading import read_document, read_reference
from postille.core.formats.writing import write_document
from postille.core.progress import Cancelled
from postille.core.project import review
from postille.core.project.project import Project, read_project, write_project
from tests.builders import contents, tagged, to_correct

FILE = """\
# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE
# newdoc id = premier
# sent_id = a
# text = Viens-tu  du\u00a0ciel, # _
# a free comment
0.1|tu|tu|PRON|_|_|_|_|1:nsubj|_|*
1|Viens|venir|VERB|V|Mood=Ind|0|root|0:root|SpaceAfter=No|*
2|-tu|tu|PRON|_|_|1|nsubj|1:nsubj|Gloss=you|*
3-4|du|_|_|_|Typo=Yes|_|_|_|CorrectForm=du|_
3|de|de|ADP|_|_|5|case|5:case|_|1:MWE
4|le|le|DET|_|_|5|det|5:det|_|1
5|ciel|ciel|NOUN|_|_|1|obl|1:obl|SpaceAfter=No|*
5.1|vient|venir|VERB|_|_|_|_|1:conj|_|*
6|,|,|PUNCT|_|_|1|punct|1:punct|_|*
7|#|#|SYM|_|_|1|dep|1:dep|_|*
8|_|_|SYM|_|_|1|dep|1:dep|SpaceAfter=No|*

# newdoc
# newpar
# text = 100 000
# sent_id = b
1|100 000|100 000|NUM|_|_|0|root|0:root|_|_

""".replace("|", "\t")
ROW = "{}\t{}\t_\tNOUN\t_\t_\t_\t_\t_\t_\n"


def exported(folder, corpus, layer):
    write_document(folder / "out.conllu", corpus, layer)
    return (folder / "out.conllu").read_bytes().decode()


def through_a_project(folder, path):
    write_project(folder / "p.postille", read_reference(path))
    document, _settings = read_project(folder / "p.postille")
    return exported(folder, document.corpus, document.layers[0])


def test_the_text_is_rebuilt_with_its_own_spaces(read):
    document = read(FILE)
    words, content = document.layers[0].words, document.corpus.content
    assert content == "Viens-tu  du\u00a0ciel, # _\n\n100 000"
    assert [text.name for text in document.corpus.texts] == ["premier", "file 2"]
    assert [content[a:b] for a, b in zip(words["start"], words["end"], strict=True)][1:5] == [
        "-tu",
        "du",
        "du",
        "ciel",
    ]


def test_a_file_comes_back_byte_for_byte(tmp_path):
    (tmp_path / "in.conllu").write_bytes(FILE.encode())
    assert through_a_project(tmp_path, tmp_path / "in.conllu") == FILE


def test_real_files_come_back_byte_for_byte(shared, tmp_path):
    paths = [*(shared / "samples/conllu").iterdir(), *(shared / "treebanks").glob("*dev*")]
    for path in (path for path in paths if path.stat().st_size):
        assert through_a_project(tmp_path, path).encode() == path.read_bytes(), path


def test_one_correction_of_a_reference_changes_one_line(read, tmp_path):
    document = read(FILE)
    document.layers[0] = as_reference(document.layers[0])
    project = Project.create(tmp_path / "p.postille", document)
    project.apply("", review.set_tag(project.layer(0), np.array([4]), "PROPN", Route.PICKED))
    written = exported(tmp_path, project.corpus, project.layer(0))
    project.close()
    assert written == FILE.replace("ciel\tNOUN", "ciel\tPROPN")


@pytest.mark.parametrize("suffix", [".conllu", ".csv", ".tsv", ".xlsx"])
@pytest.mark.parametrize("status", [[0, 2, 3, 4, 1], [1, 2, 1, 1, 1]])
def test_review_status_travels(tmp_path, suffix, status):
    document = to_correct("Il/PRON parle/NOUN du=de/ADP+le/DET ciel/NOUN")
    mine = document.layers[1]
    tags, notes = ["PRON", "VERB", "ADP", "DET", "NOUN"], ["", "=a|b c%20", "", "", ""]
    mine.words.assign(slice(None), Words.of(status=status, route=[0, 2, 1, 1, 0], tag=tags, note=notes))
    write_document(path := tmp_path / f"out{suffix}", document.corpus, mine)
    prediction, back = read_document([path]).layers
    assert contents(without(back.words, "comments")) == contents(mine.words)
    assert contents(without(prediction.words, "comments")) == contents(document.layers[0].words)
    assert (back.info.kind, back.info.saw) == (Kind.ANNOTATION, prediction.info.name)
    assert read_reference(path).layers[0].words["status"].tolist() == status


@pytest.mark.parametrize("suffix", [".conllu", ".csv", ".xlsx"])
@pytest.mark.parametrize("layer", [0, 1])
def test_unreviewed_tags_are_refused_as_a_reference(tmp_path, suffix, layer):
    document = to_correct("Il/PRON parle/NOUN")
    write_document(path := tmp_path / f"out{suffix}", document.corpus, document.layers[layer])
    with pytest.raises(InputError, match="Nobody has reviewed"):
        read_reference(path)


def test_an_export_names_its_tagger_but_not_its_folder(read, tmp_path):
    document = tagged("Il/PRON")
    layer = document.layers[0]
    layer.info = replace(layer.info, pipeline="/home/someone/my_model", version="1.0")
    written = exported(tmp_path, document.corpus, layer)
    info = read(written).layers[0].info
    assert (info.pipeline, info.version) == ("my_model", "1.0") and "someone" not in written


def test_marks_hold_in_files_put_end_to_end(read):
    both = f"# review = complete\n{ROW.format(1, 'un')}\n# review = none\n{ROW.format(1, 'deux')}\n"
    assert read(both).layers[0].words["status"].tolist() == [Status.CONFIRMED, Status.UNREVIEWED]


@pytest.mark.parametrize(
    "listing", ["Il/PRON parle/VERB du=de/ADP+le/DET ciel/NOUN\nÔ/INTJ", "Il/PRO:PER que/KON"]
)
def test_our_output_passes_the_validator(tmp_path, listing):
    (tmp_path / "in.txt").write_text(listing)
    document = tagged(listing) if "=" in listing else read_document([tmp_path / "in.txt"])
    exported(tmp_path, document.corpus, document.layers[0])
    command = [sys.executable, "-m", "udtools.cli", "--lang", "fr", "--level", "1", tmp_path / "out.conllu"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert "PASSED" in result.stderr + result.stdout


def test_other_tags_go_to_xpos_and_come_back(read, tmp_path):
    document = read("que\tKON\tque\net\tKON\tet\n")
    written = exported(tmp_path, document.corpus, document.layers[0])
    assert "que\tSCONJ\tKON" in written and "et\tCCONJ\tKON" in written
    back = read(written).layers[0]
    assert (back.info.tagset, back.words.strings("tag")) == ("treetagger", ["KON", "KON"])


@pytest.mark.parametrize(
    "sloppy",
    [
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: "\n\n" + text.replace("\n\n", "\n \n\n").rstrip(),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("_\n", "_\t\n").replace("NOUN", "noun "),
        lambda text: text.replace("\t", "  "),
    ],
)
def test_harmless_slips_are_forgiven(read, sloppy):
    clean = ROW.format(1, "été") + ROW.format(2, "œuf") + "\n" + ROW.format(1, "à") + "\n"
    assert contents(read(sloppy(clean)).layers[0].words) == contents(read(clean).layers[0].words)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2\tb\tNOUN\n", "3 fields instead of 10"),
        (ROW.format(4, "b"), "where word 2 should begin"),
        (ROW.format("2-5", "b"), "ends before"),
        (ROW.format(2, ""), "no word"),
    ],
)
def test_a_malformed_line_is_named(read, row, cause):
    with pytest.raises(InputError, match=f"file.txt, line 30003: .*{cause}"):
        read(f"{ROW.format(1, 'a')}\n" * 15000 + "# sent_id = 1\n" + ROW.format(1, "a") + row)


def test_reading_reports_progress_and_can_be_cancelled(tmp_path):
    (tmp_path / "long.conllu").write_text(f"{ROW.format(1, 'a')}\n" * 40000)

    def progress(share):
        if share > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_document([tmp_path / "long.conllu"], progress=progress)
