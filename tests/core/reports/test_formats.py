"""Every report states how it was made, and keeps the user's words as text."""

import csv
import json
import shutil
import subprocess

import lxml.etree
import lxml.html
import openpyxl
import pypdf
import pytest
from matplotlib.image import imread

from postille.core.corpus.layer import as_reference
from postille.core.evaluation.adjudication import adjudication_layer
from postille.core.evaluation.ranking import sit_exam
from postille.core.evaluation.rules import Rules
from postille.core.i18n import set_language
from postille.core.progress import Cancelled, no_progress
from postille.core.reports.contents import SECTIONS, Selected, evaluation_report
from postille.core.reports.model import Report, Section, Table
from postille.core.reports.provenance import checksum
from postille.core.reports.request import ReportRequest, snapshot
from postille.core.reports.writing import FORMATS, usual_sections, write_report
from tests.builders import tagged

AWKWARD = ["=2*3", "<b>", "%", "</script>", "\\input{x}", "$a_b$", "[1]", "&amp;", "中"]
COMMAND = "postille-cli evaluate a b"


def evaluations(systems=1):
    reference = tagged(" ".join(f"{word}/$<i>$" for word in AWKWARD) + " le/DET chat/NOUN", "<u>key")
    layers = [
        tagged(" ".join(f"{word}/=X" for word in AWKWARD) + " le/DET chat/ADJ", f"<b>{rank}").layers[0]
        for rank in range(systems)
    ]
    return sit_exam(reference.corpus, as_reference(reference.layers[0]), layers, Rules())


@pytest.fixture
def write(tmp_path):
    def write(suffix, systems=1, sections=None, selected=None):
        path = tmp_path / f"report{suffix}"
        write_report(
            path,
            evaluation_report(evaluations(systems), COMMAND, sections or usual_sections(suffix), selected),
        )
        return path

    return write


def assert_states_its_making(text):
    assert checksum(evaluations()[0].comparison.reference)[:20] in text
    for fact in (COMMAND, "UPOS", "11 of 11 words reviewed", "with punctuation"):
        assert fact in " ".join(text.split())


def test_html(write):
    page = lxml.html.parse(write(".html")).getroot()
    assert_states_its_making(page.text_content())
    assert [row[2].text for row in page.xpath("//*[contains(@class, 'listing')]//tbody/tr")] == [
        *AWKWARD,
        "chat",
    ]
    assert not page.xpath("//b | //i | //u | //*[@src and not(starts-with(@src, 'data:'))] | //link")
    assert page.xpath("//button[@data-row='NOUN' and @data-column='ADJ']/text()") == ["1"]


def test_xlsx(write):
    book = openpyxl.load_workbook(write(".xlsx"))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value is not None]
    assert_states_its_making(" ".join(str(cell.value) for cell in cells))
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert [row[2].value for row in book["Errors in context"].iter_rows(min_row=2)] == [*AWKWARD, "chat"]


def test_csv_is_one_plain_table(write):
    text = write(".csv").read_text(encoding="utf-8-sig")
    assert_states_its_making(text)
    rows = list(csv.DictReader(text.splitlines()))
    assert [row["Word"] for row in rows] == ["'=2*3", *AWKWARD[1:], "chat"]
    assert (rows[-1]["Reference"], rows[-1]["Prediction"]) == ("NOUN", "ADJ")
    assert not [cell for row in rows for cell in row.values() if cell.startswith("=")]


def test_json(write):
    report = json.loads(write(".json").read_text(encoding="utf-8"))
    assert_states_its_making(" ".join(report["about"].values()))
    assert report["systems"][0]["confusion"]["NOUN"] == {"ADJ": 1}
    assert [row[2] for row in report["tables"][-1]["rows"]] == [*AWKWARD, "chat"]


def test_pdf(write):
    text = "\n".join(page.extract_text() for page in pypdf.PdfReader(write(".pdf")).pages)
    assert_states_its_making(text)
    assert all(word in text for word in [*AWKWARD[:-1], "<u>key"])


def test_latex(write):
    path = write(".tex", sections=SECTIONS)
    source = path.read_text(encoding="utf-8")
    assert_states_its_making(source)
    assert all(
        word in source for word in (r"\%", r"\textless{}b\textgreater{}", r"\textbackslash{}input\{x\}")
    )
    if shutil.which("pdflatex"):
        subprocess.run(
            ["pdflatex", "-halt-on-error", path.name], cwd=path.parent, check=True, capture_output=True
        )


def test_figures(write):
    words = list(lxml.etree.parse(write(".svg")).getroot().itertext())
    assert_states_its_making(" ".join(words))
    assert "$<i>$" in words
    assert imread(write(".png", sections=["matrix"])).shape[1] == 1500


def test_sections_and_the_selection_are_honoured(write):
    last_two = Selected("the end", evaluations()[0].comparison.words_in([("DET", "DET"), ("NOUN", "ADJ")]))
    report = json.loads(write(".json", sections=["errors"], selected=last_two).read_text(encoding="utf-8"))
    assert [[row[2] for row in table["rows"]] for table in report["tables"]] == [["le", "chat"]]


@pytest.mark.parametrize("suffix", sorted(FORMATS.keys() - {".png", ".svg"}))
def test_several_systems_in_french(write, suffix):
    set_language("fr")
    assert write(suffix, systems=2, sections=SECTIONS.keys() - {"charts"}).stat().st_size > 1000


def test_a_report_from_the_window_gives_no_accuracy_before_adjudication_ends(tmp_path):
    first, second = (tagged("Le/DET chat/NOUN dort/VERB\n" * 30 + f"Oui/{tag}") for tag in ("ADV", "INTJ"))
    people = [as_reference(document.layers[0]) for document in (first, second)]
    reference = snapshot(adjudication_layer(first.corpus, people, "both", anonymous=False), Rules())
    path = tmp_path / "report.json"
    ReportRequest(path, "p", first.corpus, reference, first.layers, Rules(), ["summary"])(no_progress)
    assert json.loads(path.read_text(encoding="utf-8"))["systems"][0]["accuracy"] is None


def long_report():
    table = Table("Lines", ["rank"], [[rank] for rank in range(6000)])
    return Report("Title", "Lead", [], [Section("Lines", [table])])


@pytest.mark.parametrize("suffix", sorted(FORMATS.keys() - {".png", ".svg"}))
def test_writing_a_long_table_can_be_cancelled(tmp_path, suffix):
    def cancel(share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        write_report(tmp_path / f"report{suffix}", long_report(), cancel)


def test_a_pdf_says_where_it_cuts_a_long_table(tmp_path):
    write_report(path := tmp_path / "report.pdf", long_report())
    pages = pypdf.PdfReader(path).pages
    assert "first 5,000 of 6,000 rows" in pages[-1].extract_text() and len(pages) < 100
