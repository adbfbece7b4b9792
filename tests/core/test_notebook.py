import re
from pathlib import Path

import pytest

from postille.core import notebook, samples
from postille.core.formats.writing import write_document


def test_the_manual_s_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, document in (("reference", samples.exercise_key()), ("predicted", samples.exercise())):
        write_document(tmp_path / f"{name}.conllu", document.corpus, document.layers[0])
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names)
    words, result = names["words"], names["result"]
    assert words["form"].tolist()[:4] == ["Viens", "-tu", "de", "le"]
    assert result.accuracy == pytest.approx(12 / 19)
    assert result.per_tag.loc["NOUN", "precision"] == pytest.approx(4 / 6)
    assert (result.matrix.loc["PRON", "VERB"], result.matrix.loc["VERB", "PRON"]) == (2, 0)
    assert result.errors.iloc[-1].tolist() == [1, "Ô", "INTJ", "NOUN"]


def test_a_table_of_corrections_scores_its_own_prediction(tmp_path):
    (path := tmp_path / "table.csv").write_text("mot;tag;correction\nLe;DET;\nchat;VERB;NOUN\n")
    assert notebook.evaluate(path).accuracy == 0.5
