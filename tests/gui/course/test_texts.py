import pickle
import subprocess
import sys

import pytest
from PySide6.QtTest import QTest

from postille.gui.course.classifier.item_list import TEXT
from tests.core.course.samples import language_folder
from tests.gui.course.frames import answer_dialogs, click_cell, column_of, launch, notices, settle


@pytest.fixture
def answers(monkeypatch):
    return answer_dialogs(monkeypatch)


@pytest.fixture
def choose(user, answers, tmp_path):
    def pick(field, **texts):
        for name, text in texts.items():
            (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
        answers.append([tmp_path / f"{name}.txt" for name in texts])
        user.click(field.button)
        settle(user)

    return pick


def test_nothing_loads_before_it_is_used():
    script = "import sys, postille.gui.window; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    ours = {name for name in loaded if name.startswith("postille.gui.course.")}
    assert ours == {"postille.gui.course.actions", "postille.gui.course.launch"}
    assert not {"sacrebleu", "sklearn"} & set(loaded)


def test_bleu_ranks_systems_and_shows_the_worst_segment_first(user, choose, answers, tmp_path):
    frame = launch(user, "bleu")
    choose(frame.references, reference="le chat dort sur le lit\nl'été est enfin là\n")
    choose(
        frame.systems, poor="un chien court\nbonjour\n", good="le chat dort sur le lit\nl’été est enfin là\n"
    )
    assert column_of(frame.ranking, 0) == ["good", "poor"]
    assert column_of(frame.segments, 0) == ["2", "1"]
    assert [(each.word, each.shade) for each in frame.segments.rows.cells(0)[3]][:2] == [
        ("l’été", 0),
        ("est", 0.75),
    ]
    assert "apostrophe" in notices(frame)
    frame.typography.click()
    settle(user)
    assert frame.headline.text().startswith("BLEU 100.0000")
    assert "typography:unified" in frame.signatures.text()
    frame.ranking.setFocus()
    user.press("Down")
    assert frame.headline.text().startswith("BLEU 0.0000")
    answers.append(tmp_path / "bleu.csv")
    user.press("Ctrl+R")
    settle(user)
    assert "un chien court" in (tmp_path / "bleu.csv").read_text(encoding="utf-8")


def test_unequal_files_leave_no_stale_score(user, choose):
    frame = launch(user, "bleu")
    choose(frame.references, reference="a\nb\n")
    choose(frame.systems, system="a\nb\n")
    choose(frame.systems, system="a\nb\nc\n")
    assert "has 3 lines" in notices(frame)
    assert (frame.headline.text(), frame.segments.rows.count) == ("No score yet", 0)
    assert not frame.export_button.isEnabled()


def test_cancelled_work_can_be_started_again_and_leaves_no_file(user, choose, answers, tmp_path):
    frame = launch(user, "bleu")
    choose(frame.references, reference="a b c d\n")
    assert frame.headline.text() == "Choose a system's translation."
    frame.systems.set_paths(frame.references.paths)
    frame.cancel_action.trigger()
    settle(user)
    assert frame.headline.text() == "No score yet"
    user.click(frame.notices.shown["compute"].buttons["Start again"])
    settle(user)
    assert frame.headline.text().startswith("BLEU 100")
    (folder := tmp_path / "reports").mkdir()
    answers.append(folder / "bleu.pdf")
    frame.export_button.click()
    frame.cancel_action.trigger()
    frame.close()
    assert not list(folder.iterdir())


def test_perplexity_shades_words_and_generates(user, choose):
    frame = launch(user, "perplexity")
    choose(frame.corpus, corpus="Le chat dort.\nLe chien dort.\n")
    choose(frame.text, text="Le chat dort.\nLe loup dort.\n")
    assert "12.5% (1 of 8)" in frame.detail.text()
    before = frame.headline.text()
    frame.order.setValue(1)
    settle(user)
    assert before != frame.headline.text() == f"Perplexity {frame.scored.perplexity:.2f}"
    frame.sorting.setCurrentIndex(1)
    deepest = max(frame.sentences.rows.cells(0)[2], key=lambda each: each.shade)
    assert (deepest.word, deepest.underlined) == ("loup", True)
    user.wait_until(lambda: "unknown" in frame.words.toPlainText(), 5)
    QTest.keyClicks(frame.typed, "Le chien")
    assert column_of(frame.sentences, 2) == ["Le chien ¶"]
    frame.side.setCurrentIndex(1)
    user.click(frame.generate_button)
    settle(user)
    assert frame.samples.count() == 8


def test_language_identification(user, answers, tmp_path):
    frame = launch(user, "langid")
    answers.append(folder := language_folder(tmp_path))
    user.click(frame.folder.button)
    settle(user)
    assert sorted(column_of(frame.ranking, 1)) == ["Frequent n-grams", "Frequent words", "Naive Bayes"]
    click_cell(user, frame, "fra", "fra")
    passages = column_of(frame.results.list, TEXT)
    assert len(passages) == 6
    assert set(passages) < set((folder / "fra.txt").read_text(encoding="utf-8").splitlines())
    assert len(frame.chart.listDataItems()) == 3
    QTest.keyClicks(frame.typed, "the cat sleeps")
    assert [row[1] for row in frame.verdicts.blocks[0].rows] == ["eng"] * 3
    answers.append(tmp_path / "languages.json")
    user.click(frame.export_button)
    settle(user)
    assert '"the cat sleeps": "eng"' in (tmp_path / "languages.json").read_text(encoding="utf-8")
    assert b"sklearn" not in pickle.dumps(frame.experiment)
    (folder / "spa.txt").touch()
    frame.settings.seed.setValue(1)
    settle(user)
    assert "spa.txt: This file is empty" in notices(frame)
    assert not frame.ranking.rowCount()
