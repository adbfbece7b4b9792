import json
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from postille.core.cli.main import main
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.errors import InputError, PostilleError
from postille.core.progress import Cancelled
from postille.core.tagging.catalogue import BUILTIN, available_pipelines, find_pipeline
from postille.core.tagging.run import TaggingRun, tag_corpus
from tests.builders import tagged

SENTENCE = "Le vieux marin regarde la mer. "


def corpus_of(text):
    return Corpus.of([("text", text)])


def batches_of(run):
    while not run.finished:
        run.wait(1)
        yield from run.poll()


def test_batches_come_in_order_and_the_first_is_small():
    corpus = corpus_of(SENTENCE * 8000)
    run = TaggingRun(BUILTIN, corpus)
    batches = list(batches_of(run))
    words = Words.join(batches)
    assert len(batches[0]) < 1000 and max(map(len, batches)) < 25_000
    assert all(batch["opens"][0] for batch in batches)
    assert words["start"][words["opens"]].tolist() == list(range(0, len(corpus.content), len(SENTENCE)))
    assert run.position == len(corpus.content)


def test_it_resumes_and_skips_excluded_passages():
    corpus = replace(corpus_of("Déjà fait. Il dort [note 1] bien."), excluded=((19, 27),))
    words = Words.join(batches_of(TaggingRun(BUILTIN, corpus, start=10)))
    assert words.strings("form") == ["Il", "dort", "bien", "."]
    assert words["start"].tolist() == [11, 14, 28, 32]


@pytest.mark.parametrize("text", ["", " \n\n "])
def test_a_blank_text_has_no_words(text):
    assert len(tag_corpus(corpus_of(text), BUILTIN).words) == 0


def test_given_tokens_and_sentences_are_kept():
    document = tagged("Viens/X -/X tu/X du=de/X+le/X ciel/X\nou/X pas/X")
    words = tag_corpus(document.corpus, BUILTIN, tokens=document.layers[0].words).words
    assert words.strings("tag") == ["VERB", "PUNCT", "PRON", "ADP", "DET", "NOUN", "CCONJ", "ADV"]
    assert np.flatnonzero(words["opens"]).tolist() == [0, 6]


def test_a_crash_gives_one_clear_error():
    run = TaggingRun(BUILTIN, corpus_of(SENTENCE * 50_000))
    batches = batches_of(run)
    next(batches)
    for child in run._children:
        child.kill()
    with pytest.raises(PostilleError, match="stopped unexpectedly"):
        list(batches)
    assert run.finished and run.poll() == []


def test_cancelling_ends_the_children():
    run = TaggingRun(BUILTIN, corpus_of(SENTENCE * 50_000))
    next(batches_of(run))
    run.cancel()
    assert all(child.wait(10) is not None for child in run._children)

    def give_up(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        tag_corpus(corpus_of(SENTENCE * 50_000), BUILTIN, progress=give_up)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_children_die_with_a_killed_parent():
    script = """
from postille.core.corpus.text import Corpus
from postille.core.tagging.run import TaggingRun
run = TaggingRun("builtin", Corpus.of([("text", "Il dort. " * 500_000)]))
run.wait(60)
print(run._children[0].pid, flush=True)
input()
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as parent:
        status = Path(f"/proc/{int(parent.stdout.readline())}/status")
        parent.kill()

    def is_running():
        try:
            return "zombie" not in status.read_text()
        except OSError:
            return False

    deadline = time.monotonic() + 20
    while is_running():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_missing_or_broken_pipeline_gives_a_clear_error(tmp_path):
    for name in ("fr_core_news_xl", "", "os", "a.b", str(tmp_path / "gone")):
        with pytest.raises(InputError, match="No pipeline is named"):
            find_pipeline(name)
    with pytest.raises(InputError, match="not a spaCy pipeline"):
        find_pipeline(tmp_path)
    (tmp_path / "config.cfg").touch()
    (tmp_path / "meta.json").write_text(json.dumps({"pipeline": ["postille_tagger"]}))
    with pytest.raises(InputError, match="failed"):
        tag_corpus(corpus_of("Il dort."), tmp_path)


def test_an_official_pipeline_gets_single_spaces_and_gives_probabilities():
    if "fr_core_news_md" not in [pipeline.name for pipeline in available_pipelines()]:
        pytest.skip("needs fr_core_news_md")
    text = "Elle a un sourire doux.\n\nElle a un  sourire doux.\n\nElle a un\nsourire doux du matin."
    layer = tag_corpus(corpus_of(text), "fr_core_news_md")
    words = layer.words
    assert words.strings("tag", words.where("form", "sourire")) == ["NOUN"] * 3
    assert [
        text[start:end] for start, end in zip(words["start"], words["end"], strict=True)
    ] == words.strings("form")
    assert "du" in words.strings("form")
    assert words.strings("choices")[::3] == words.strings("tag")
    assert layer.info.announced_accuracy == pytest.approx(0.9713, abs=1e-4)


def test_the_command_writes_conllu_and_spares_its_input(tmp_path, capsys):
    text, output = tmp_path / "text.txt", tmp_path / "text.conllu"
    text.write_text("Il vient du port.", encoding="utf-8")
    assert main(["tag", str(text), "-o", str(output)]) == 0
    written = output.read_text(encoding="utf-8")
    assert "# review = none" in written and "3-4\tdu\t" in written and "\tvient\tvenir\tVERB\t" in written
    assert main(["tag", str(output), "-o", str(output)]) == 2
    assert main(["tag", str(text), "-o", str(output), "--model", "nothing"]) == 2
    assert "No pipeline is named" in capsys.readouterr().err
    assert output.read_text(encoding="utf-8") == written
    assert sorted(tmp_path.iterdir()) == [output, text]
