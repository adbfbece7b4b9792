import json
import random

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import GaussianNB, MultinomialNB

from postille.core.cli.main import main
from postille.core.course.langid.bayes import NaiveBayes
from postille.core.course.langid.experiment import run_experiment
from postille.core.course.langid.methods import Bayes, Settings, Unit
from postille.core.course.langid.report import outcomes_of
from postille.core.course.langid.split import split_folder
from postille.core.errors import InputError
from postille.core.progress import no_progress
from tests.core.course.samples import language_folder, passages


@pytest.fixture
def folder(tmp_path):
    return language_folder(tmp_path)


def test_the_best_method_passes_98_percent_on_24_languages(shared, capsys):
    assert main(["langid", str(shared / "samples" / "languages"), "--json"]) == 0
    systems = json.loads(capsys.readouterr().out)["systems"]
    assert [system["name"] for system in systems] == ["frequent-words", "frequent-ngrams", "naive-bayes"]
    assert max(system["accuracy"] for system in systems) >= 0.98
    for system in systems:
        assert len(system["classes"]) == 24
        assert len(system["misclassified"]) == system["scored"] - system["correct"]
        assert system["by_length"][0]["accuracy"] < system["by_length"][-1]["accuracy"]


def test_the_split_is_seeded_and_keeps_its_share(folder):
    split = split_folder(folder, Settings())
    assert split == split_folder(folder, Settings()) != split_folder(folder, Settings(seed=1))
    assert [(len(a), len(b)) for a, b in zip(split.training, split.test, strict=True)] == [(24, 6)] * 2


def test_repeats_never_reach_both_sides(folder):
    lines = (folder / "fra.txt").read_text(encoding="utf-8").splitlines()
    again = [f"{rank}. {line.upper()} !" for rank, line in enumerate(lines)]
    (folder / "fra.txt").write_text("\n".join([*lines, *again, "Menu"]), encoding="utf-8")
    with (folder / "eng.txt").open("a") as file:
        file.write("\nmenu")
    split = split_folder(folder, Settings())
    assert (len(split.training[1]), len(split.test[1]), split.repeats) == (24, 6, 32)


def test_a_subfolder_is_split_by_whole_files(folder):
    (folder / "fra.txt").unlink()
    (folder / "fra").mkdir()
    files = [passages("fra", 6, random.Random(rank)) for rank in range(5)]
    for rank, lines in enumerate(files):
        (folder / "fra" / f"{rank}.txt").write_text("\n".join(lines), encoding="utf-8")
    assert split_folder(folder, Settings()).test[1] in files


@pytest.mark.parametrize("unit", Unit)
@pytest.mark.parametrize("bayes", Bayes)
def test_every_method_learns_and_gives_verdicts(folder, unit, bayes):
    experiment = run_experiment(folder, Settings(unit=unit, bayes=bayes, ngram_range=(1, 2), features=60))
    assert [outcome.scores.accuracy for outcome in outcomes_of(experiment)] == [1, 1, 1]
    assert [verdict.language for verdict in experiment.identify("Le chat dort dans la maison")] == ["fra"] * 3
    assert [verdict.language for verdict in experiment.identify("猫 12")] == [None] * 3


@pytest.mark.parametrize(
    ("content", "cause"), [("", "is empty"), (" 12\n", "holds no word"), ("Una sola frase", "two passages")]
)
def test_a_language_without_text_is_named(folder, content, cause):
    (folder / "spa.txt").write_text(content)
    with pytest.raises(InputError, match=rf"spa\.txt: .*{cause}"):
        split_folder(folder, Settings())


def test_one_language_is_not_enough(folder, capsys):
    (folder / "fra.txt").unlink()
    assert main(["langid", str(folder)]) == 2
    assert "Languages found: 1" in capsys.readouterr().err


def test_a_file_of_one_line_is_split_into_sentences(tmp_path):
    (tmp_path / "fr.txt").write_text("Le chat dort. Il pleut ! Viens-tu ?\n", encoding="utf-8")
    (tmp_path / "en.txt").write_text("The cat sleeps. It rains.\n", encoding="utf-8")
    split = split_folder(tmp_path, Settings())
    assert sorted(split.training[1] + split.test[1]) == ["Il pleut !", "Le chat dort.", "Viens-tu ?"]


@pytest.mark.parametrize(
    ("bayes", "oracle"), [(Bayes.MULTINOMIAL, MultinomialNB), (Bayes.GAUSSIAN, GaussianNB)]
)
@pytest.mark.parametrize(
    ("unit", "analyzer", "lengths"),
    [
        (Unit.CHARACTERS, "char_wb", (1, 3)),
        (Unit.CHARACTERS, "char_wb", (4, 6)),
        (Unit.WORDS, "word", (1, 2)),
    ],
)
def test_naive_bayes_equals_scikit_learn(bayes, oracle, unit, analyzer, lengths):
    draw = np.random.default_rng(0)
    texts = [" ".join(draw.choice(["a", "le", "chat", "dort"], 30)) for _rank in range(70)]
    settings = Settings(unit=unit, ngram_range=lengths, features=12, bayes=bayes)
    ours = NaiveBayes([texts[:25], texts[25:60]], settings, no_progress)
    counter = CountVectorizer(analyzer=analyzer, ngram_range=lengths, max_features=12)
    counter.set_params(token_pattern=r"\S+" if unit is Unit.WORDS else None)
    theirs = oracle().fit(counter.fit_transform(texts[:60]).toarray(), [0] * 25 + [1] * 35)
    expected = theirs.predict_proba(counter.transform(texts[60:]).toarray())
    # A count that never varies gets a tiny variance, which costs the Gaussian a few digits.
    assert ours.evidence(texts[60:]) == pytest.approx(expected, abs=1e-4)
