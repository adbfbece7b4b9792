import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from postille.core.cli.main import main
from postille.core.corpus.words import Words
from postille.core.course.language_model.perplexity import LanguageModel
from postille.core.course.language_model.segmenting import segment
from tests.core.course.nltk_oracle import nltk_model, nltk_perplexity


def sentences(letters):
    return st.lists(st.lists(st.sampled_from(letters), min_size=1, max_size=7), min_size=1, max_size=8)


def words_of(listed):
    pairs = [(form, rank == 0) for sentence in listed for rank, form in enumerate(sentence)]
    return Words.of(**dict(zip(("form", "opens"), zip(*pairs, strict=True), strict=True)))


def cut(text):
    scored = LanguageModel(segment(text)).score(segment(text))
    return [" ".join(scored.forms(rank)) for rank in range(len(scored.ends))]


@given(sentences("abcd"), sentences("abcdz"), st.integers(1, 5), st.sampled_from([0.1, 0.75, 1]))
def test_perplexity_equals_nltk(training, text, order, discount):
    scored = LanguageModel(words_of(training), order, discount).score(words_of(text))
    oracle = nltk_model(training, order, discount)
    assert scored.perplexity == pytest.approx(nltk_perplexity(oracle, text))
    assert scored.sentence_perplexities == pytest.approx([nltk_perplexity(oracle, [each]) for each in text])


@given(sentences("abcd"), st.lists(st.integers(1, 5), max_size=6), st.integers(1, 5))
def test_probabilities_sum_to_one_after_any_history(training, history, order):
    ngrams = LanguageModel(words_of(training), order).ngrams
    history = [min(code, ngrams.unknown) for code in history]
    scored = [ngrams.score(np.array([*history, code]))[0][-1] for code in range(ngrams.size)]
    assert sum(scored) == pytest.approx(1)
    assert min(scored) > 0
    assert ngrams.distribution(history) == pytest.approx(scored)


def test_each_word_has_its_surprise_and_unknown_words_are_counted():
    model = LanguageModel(segment("Le chat dort. Le chien dort. L'âne dort."))
    scored = model.score(segment("L’âne dort. Le loup dort."))
    assert (scored.unknown_count, scored.unknown_rate) == (1, 1 / 8)
    assert scored.sentence_unknowns.tolist() == [0, 1]
    surprises = scored.surprises(1)
    assert [(each.form, each.ngram) for each in surprises] == [
        ("Le", 3), ("loup", 0), ("dort", 1), (".", 2), ("", 3),
    ]  # fmt: skip
    assert max(surprises, key=lambda each: each.bits).form == "loup"
    assert scored.perplexity_of_known < scored.perplexity


def test_a_line_is_a_sentence_unless_prose_is_wrapped():
    assert cut("le chat dort\nle chien aussi") == ["le chat dort", "le chien aussi"]
    assert cut("Le chat dort sur\nle lit. Il rêve\nTitre") == [
        "Le chat dort sur le lit .",
        "Il rêve",
        "Titre",
    ]


def test_samples_are_seeded_and_made_of_known_words():
    model = LanguageModel(segment("le chat dort\nle chien mange\nun chat mange"))
    samples = model.generate(30, seed=1)
    assert samples == model.generate(30, seed=1) != model.generate(30, seed=2)
    assert all(samples)
    assert set(" ".join(samples).split()) == {"le", "un", "chat", "chien", "dort", "mange"}


@pytest.fixture
def text(tmp_path):
    (path := tmp_path / "text.txt").write_text("Le chat dort.\nLe chien dort.\n", encoding="utf-8")
    return str(path)


def test_command_line(text, tmp_path, capsys):
    report = tmp_path / "report.html"
    assert main(["perplexity", text, "--train", text, "--order", "2", "--json", "--report", str(report)]) == 0
    printed = json.loads(capsys.readouterr().out)
    listed = [["Le", "chat", "dort", "."], ["Le", "chien", "dort", "."]]
    assert printed["perplexity"] == pytest.approx(nltk_perplexity(nltk_model(listed, 2, 0.75), listed))
    assert [sentence["words"] for sentence in printed["sentences"]] == [4, 4]
    assert "Le chien dort" in report.read_text(encoding="utf-8")


def test_bad_input_names_the_cause(text, tmp_path, capsys):
    (empty := tmp_path / "empty.txt").write_text("\n")
    assert main(["perplexity", text, "--train", str(empty)]) == 2
    assert "empty.txt" in capsys.readouterr().err
    assert main(["perplexity", text, "--train", text, "--order", "0"]) == 2
    assert "order must be between 1 and 9" in capsys.readouterr().err


def test_scoring_in_steps_changes_nothing(monkeypatch):
    model, text = (
        LanguageModel(segment("le chat dort\nle chien court")),
        segment("le chien dort\n" * 6 + "chat"),
    )
    whole, shares = model.score(text), []
    monkeypatch.setattr("postille.core.course.language_model.perplexity._SENTENCES_PER_STEP", 2)
    assert model.score(text, shares.append).bits.tolist() == whole.bits.tolist()
    assert len(shares) > 2
