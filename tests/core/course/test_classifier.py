import json
import shlex

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from postille.core.cli.main import main
from postille.core.corpus.layer import as_reference
from postille.core.corpus.words import Words
from postille.core.course.classifier.curves import trace_curves
from postille.core.course.classifier.detection import holds_items
from postille.core.course.classifier.exporting import export_items
from postille.core.course.classifier.outcome import judge
from postille.core.course.classifier.reading import read_items
from postille.core.course.classifier.survey import Operating
from postille.core.course.classifier.tagged import words_as_items
from postille.core.evaluation.comparison import Comparison
from tests.builders import tagged
from tests.core.course.samples import CLAUSES

ROWS = [line.split(",") for line in CLAUSES.splitlines()[1:]]


def table(header, write):
    return "\n".join([header, *(write(text, int(truth), float(p)) for text, truth, p in ROWS)])


def comma(value):
    return f"{value:.2f}".replace(".", ",")


def counts(system):
    return [system[key] for key in ("tp", "fp", "fn", "tn")]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (path := tmp_path / "items.csv").write_text(content, encoding="utf-8")
        return path

    return save


@pytest.fixture
def run(capsys):
    def command(*arguments):
        status = main([*map(str, arguments), "--json"])
        printed = capsys.readouterr()
        return printed.err if status == 2 else json.loads(printed.out)["systems"]

    return command


@pytest.mark.parametrize(
    ("threshold", "cells", "ratios"),
    [
        (0.1, [300, 580, 0, 120], [0.42, 0.341, 1, 0.508]),
        (0.5, [240, 80, 60, 620], [0.86, 0.75, 0.8, 0.774]),
        (0.8, [101, 0, 199, 700], [0.801, 1, 0.337, 0.504]),
    ],
)
def test_the_threshold_table(shared, run, threshold, cells, ratios):
    [system] = run("evaluate", shared / "examples" / "clauses.csv", "--threshold", threshold)
    found = system["classes"]["1"]
    assert counts(system) == cells
    assert system["confusion"]["1"]["1"] == cells[0]
    assert [
        round(v, 3) for v in (system["accuracy"], found["precision"], found["recall"], found["f"])
    ] == ratios
    assert system["baseline"] == 0.7


@pytest.mark.parametrize(
    "content",
    [
        CLAUSES,
        "Essai du 3 mai;;\n\n" + table("Texte;Référence;Probabilité", lambda t, y, p: f"{t};{y};{comma(p)}"),
        table("text,reference,probability", lambda t, y, p: f"{t},{y},{comma(p)}"),
        table("text,label,score", lambda t, y, p: f"{t},{y}.0,{p * 100:.0f}%"),
        table("id,y_true,y_pred", lambda t, y, p: f"{t},{bool(y)},{p}"),
        table("text,gold,probs", lambda t, y, p: f'{t},{y},"[{1 - p:.2f}, {p}]"'),
        table("text,gold,probs", lambda t, y, p: f"{t},{y},[{1 - p:.2f}, {p}]"),
        table("text,gold,probs", lambda t, y, p: f"{t},{y},[{1 - p:.2f} {p}]"),
        table("text\tgold\tprobs", lambda t, y, p: f"{t}\t{y}\t[{comma(1 - p)}; {comma(p)}]"),
        table("text;gold;probs", lambda t, y, p: f"{t};{y};[{comma(1 - p)}, {comma(p)}]"),
        table("text,gold,p_1,p_0", lambda t, y, p: f"{t},{y},{p},{1 - p:.2f}"),
        table("text,gold,spam,ham", lambda t, y, p: f"{t},{['ham', 'Spam'][y]},{p},{1 - p:.2f}"),
        table("text,gold,P(fee)", lambda t, y, p: f"{t},{['term', 'fee'][y]},{p}"),
        table("text,gold,probability", lambda t, y, p: f"{t},{['non-pénale', 'pénale'][y]},{p}"),
        table("text,gold,label,score", lambda t, y, p: f"{t},{y},{int(p >= 0.5)},{max(p, 1 - p):.2f}"),
        table("text,gold,predicted", lambda t, y, p: f"{t},{['non', 'oui'][y]},{['NON', 'OUI'][p > 0.5]}"),
        table("text,gold,predicted", lambda t, y, p: f"{t},{y},{p > 0.5}"),
        CLAUSES + "Source: the 2024 contracts",
        CLAUSES.partition("\n")[2],
    ],
)
def test_every_way_to_write_the_table_gives_the_same_counts(saved, run, content):
    [system] = run("evaluate", saved(content))
    assert counts(system) == [2, 2, 1, 3]


def test_the_threshold_is_inclusive_and_the_other_class_can_be_positive(saved, run):
    assert counts(run("evaluate", saved(CLAUSES), "--threshold", "0,6")[0]) == [2, 1, 1, 4]
    assert counts(run("evaluate", saved(CLAUSES), "--positive", "0", "--threshold", "0.9")[0]) == [2, 0, 3, 3]


def test_an_unnamed_class_is_asked_for(saved, run):
    path = saved(table("text,gold,probability", lambda t, y, p: f"{t},{['term', 'fee'][y]},{p}"))
    assert "which class" in run("evaluate", path)
    assert counts(run("evaluate", path, "--positive", "FEE")[0]) == [2, 2, 1, 3]


@pytest.mark.parametrize("header", ["text,gold,art,news,sport", "text,gold,p_art,p_news,p_sport"])
def test_several_classes_take_the_likeliest_or_one_against_the_rest(saved, run, header):
    path = saved(f"{header}\na,art,0.5,0.3,0.2\nb,news,0.4,0.35,0.25\nc,sport,0.1,0.1,0.8\n")
    assert run("evaluate", path)[0]["confusion"] == {
        "art": {"art": 1},
        "news": {"art": 1},
        "sport": {"sport": 1},
    }
    assert counts(run("evaluate", path, "--positive", "news", "--threshold", 0.3)[0]) == [1, 1, 0, 1]
    assert "--positive" in run("evaluate", path, "--threshold", 0.3)


def test_several_systems_are_ranked_and_a_missing_answer_is_wrong(saved, run):
    systems = run("evaluate", saved("text,gold,model A,model B\na,x,x,x\nb,y,,y\nc,z,x,z\n"))
    assert [(each["name"], each["correct"], each["rank"]) for each in systems] == [
        ("model A", 1, 2),
        ("model B", 3, 1),
    ]
    assert sorted(systems[0]["classes"]) == ["x", "y", "z"]


@pytest.mark.parametrize("answers", [("1", "0"), ("0.9", "0.2"), ("1", ""), ("x", ""), ("yes", "no")])
@pytest.mark.parametrize("others_checked", [0, 3])
def test_recall_is_unknown_while_only_the_returned_items_are_checked(saved, run, answers, others_checked):
    truths = ["1"] * 20 + ["0"] * (7 + others_checked) + [""] * (23 - others_checked)
    rows = [f"d{rank},{truth},{answers[rank >= 27]}" for rank, truth in enumerate(truths)]
    [system] = run("evaluate", saved("\n".join(["document,relevant,returned", *rows])))
    assert system["classes"]["1"]["precision"] == 20 / 27
    assert system["classes"]["1"]["recall"] is system["accuracy"] is system["interval"] is None
    assert not system["representative"]
    assert "Recall cannot be known yet" in system["notes"][0]


def test_a_random_sample_is_scored_but_corrections_alone_are_not(saved, run):
    draw = np.random.default_rng(0)
    rows = [(draw.integers(2), draw.integers(2), draw.random() < 0.3) for _rank in range(300)]

    def scored(keep):
        lines = [f"t,{y if keep(y, guess, drawn) else ''},{guess}" for y, guess, drawn in rows]
        return run("evaluate", saved("\n".join(["text,reference,predicted", *lines])))[0]

    assert scored(lambda y, guess, drawn: drawn)["representative"]
    picked = scored(lambda y, guess, drawn: y != guess)
    assert picked["accuracy"] is picked["classes"]["1"]["precision"] is None


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("0.6", "1.6", "line 3: The probability “1.6” is outside 0 to 1"),
        ("0.6", "-0.6", "line 3: The probability “-0.6” is outside 0 to 1"),
        ("0.6", "high", "line 3: “high” is not a probability"),
        ("0.6", "nan", "line 3: “nan” is not a probability"),
        ("0.6", "", "line 3: The probability is missing"),
        ("damages", "damages, all", "line 3: This row has more cells"),
        (",0,", ",1,", "single class, “1”"),
    ],
)
def test_bad_input_names_the_cause(saved, run, old, new, cause):
    assert cause in run("evaluate", saved(CLAUSES.replace(old, new)))


def test_a_system_that_names_the_classes_otherwise_is_refused(saved, run):
    assert "shares no class" in run("evaluate", saved("text,gold,predicted\na,art,0\nb,news,1\nc,law,2\n"))


def test_tables_of_tagged_words_are_left_to_the_tag_readers(saved):
    assert holds_items(saved(CLAUSES))
    assert not holds_items(
        saved("word,predicted,reference,probability\nle,DET,DET,0.9\nchat,VERB,NOUN,0.6\n")
    )
    assert not holds_items(saved("text,predicted,reference\nle,DET,DET\nchat,VERB,NOUN\n"))


@given(
    st.lists(st.integers(0, 20), min_size=1, max_size=30),
    st.lists(st.integers(0, 20), min_size=1, max_size=30),
    st.sampled_from([0.5, 1, 2]),
)
def test_curves_equal_scikit_learn(positives, negatives, beta):
    scores, truth = np.array(positives + negatives) / 20, [1] * len(positives) + [0] * len(negatives)
    curves = trace_curves(scores[: len(positives)], scores[len(positives) :], beta)
    assert curves.roc_auc == pytest.approx(metrics.roc_auc_score(truth, scores))
    assert curves.average_precision == pytest.approx(metrics.average_precision_score(truth, scores))
    precision, recall, thresholds = metrics.precision_recall_curve(truth, scores)
    f = (1 + beta**2) * precision * recall / np.maximum(beta**2 * precision + recall, 1e-12)
    assert curves.best_f == pytest.approx(f.max())
    assert f[thresholds.tolist().index(curves.best_threshold)] == pytest.approx(f.max())


def test_one_tag_against_the_rest():
    document = tagged("Il/PRON porte/NOUN la/DET porte/NOUN")
    choices = [["PRON", "", ""], ["NOUN", "VERB", ""], ["DET", "PRON", ""], ["NOUN", "VERB", ""]]
    shares = [[1, 0, 0], [0.625, 0.375, 0], [0.75, 0.25, 0], [0.875, 0.125, 0]]
    system = document.layers[0]
    system.words = system.words.with_columns(Words.of(choices=choices, probabilities=shares))
    reference = as_reference(tagged("Il/PRON porte/VERB la/DET porte/NOUN").layers[0])
    items = words_as_items(Comparison(document.corpus, reference, system))

    def at(threshold):
        return counts(vars(Operating.of(judge(items, items.systems[0], "VERB", threshold))))

    assert [at(None), at(0.3), at(0.1)] == [[0, 0, 1, 3], [1, 0, 0, 3], [1, 1, 0, 2]]
    assert "Il ⟦porte⟧ la" in items.text(1)


def test_one_tag_from_the_command_line(shared, run):
    files = [shared / "examples" / f"hymne-{name}.conllu" for name in ("reference", "predicted")]
    assert counts(run("evaluate", *files, "--positive", "noun")[0]) == [4, 2, 0, 13]
    assert "no probability" in run("evaluate", *files, "--positive", "NOUN", "--threshold", 0.5)


def test_a_typed_matrix(run):
    [system] = run("matrix", "240,60", "80,620", "--labels", "yes,no")
    assert (system["accuracy"], system["classes"]["yes"]["recall"]) == (0.86, 0.8)
    [system] = run("matrix", "20,?", "7,?")
    assert (system["classes"]["1"]["precision"], system["classes"]["1"]["recall"]) == (20 / 27, None)
    [system] = run("matrix", "20,5", "7,?")
    assert (system["accuracy"], system["classes"]["1"]["recall"]) == (None, 0.8)
    assert "not a count" in run("matrix", "20,x", "7,1")
    assert "needs 2 counts" in run("matrix", "20,1,1", "7,1")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_an_exported_table_reads_back_the_same(saved, run, tmp_path, suffix):
    source = saved(CLAUSES.replace("title", "=1+1"))
    export_items(exported := tmp_path / f"exported{suffix}", read_items(source))
    assert counts(run("evaluate", exported)[0]) == [2, 2, 1, 3]
    assert read_items(exported).text(5) == "=1+1"


def test_reports_list_the_errors_as_text_and_give_their_command(saved, run, tmp_path):
    reports = [word for suffix in ("html", "json") for word in ("--report", tmp_path / f"r.{suffix}")]
    systems = run("evaluate", saved(CLAUSES.replace("notice", "<b>x")), "--threshold", 0.65, *reports)
    assert "&lt;b&gt;x" in (tmp_path / "r.html").read_text(encoding="utf-8")
    command = json.loads((tmp_path / "r.json").read_text(encoding="utf-8"))["about"]["Command"]
    assert run(*shlex.split(command)[1:]) == systems


@pytest.mark.parametrize(
    ("answers", "outcome"),
    [
        ("id,label\n1,spam\n2,spam\n3,ham\n", [1, 1, 0, 1]),
        ("prediction;id\nham;3.0\nspam;1.0\nspam;2.0\nham;4.0\n", [1, 1, 0, 1]),
        ("text,probability\nc d,.6\na b,.9\ne f,.1\n", [1, 1, 0, 1]),
        ("prediction\nspam\nspam\nham\n", [1, 1, 0, 1]),
        ("spam\nspam\nham\n", [1, 1, 0, 1]),
        ("id,label\n1,spam\n3,ham\n", "line 3: “2” has no single answer"),
        ("spam\nham\n", "Rows: 2 here, 3 in"),
    ],
)
def test_answers_in_a_file_of_their_own(saved, run, tmp_path, answers, outcome):
    (gold := tmp_path / "gold.csv").write_text("id,text,label\n1,a b,spam\n2,c d,ham\n3,e f,ham\n")
    found = run("evaluate", gold, saved(answers))
    if isinstance(outcome, str):
        assert outcome in found
    else:
        assert (found[0]["name"], counts(found[0])) == ("items", outcome)


def test_tags_without_their_words_are_items(saved, run):
    [system] = run("evaluate", saved("y_true,y_pred\nDET,DET\nNOUN,VERB\nVERB,VERB\n"))
    assert (system["correct"], system["confusion"]["NOUN"]) == (2, {"VERB": 1})
    assert "No column holds the words" in run("evaluate", saved("prédiction,correction\nDET,\nVERB,NOUN\n"))


def test_a_report_draws_both_curves(saved, run, tmp_path):
    run("evaluate", saved(CLAUSES), "--report", figure := tmp_path / "figure.svg")
    assert all(title in figure.read_text() for title in ("ROC curve", "Precision-recall curve"))


@pytest.mark.parametrize(
    "content",
    [
        "text;annotation;prediction\na b;pénale;penale\nc d;autre;Penale\ne f;autre;autre\n",
        "text;label;probability\na b;x;0.9\nc d;;0.6\ne f;;0.1\n",
        "text;label;prediction;model\na b;1;1;svm\nc d;0;1;svm\ne f;0;0;svm\n",
        "text;label;prediction\na b;1;1\nc d;0;1\ne f;0;0\nTotal;1,5;2\n",
        "text;label;probabilité (%)\na b;1;90\nc d;0;60\ne f;0;1\nMoyenne;0,33;50\n",
        "text;label;probability\na b;1;[[0.1 0.9]]\nc d;0;[[0.4 0.6]]\ne f;0;[[0.8 0.2]]\n",
    ],
)
def test_tables_from_a_notebook_or_a_spreadsheet(saved, run, content):
    [system] = run("evaluate", saved(content))
    assert (system["correct"], system["scored"], len(system["classes"])) == (2, 3, 2)
