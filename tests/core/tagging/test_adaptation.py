import json
from dataclasses import replace

import numpy as np
import pytest

from postille.core.cli.main import main
from postille.core.corpus.columns import Status
from postille.core.corpus.layer import as_reference
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.errors import InputError
from postille.core.formats.writing import write_document
from postille.core.tagging.adaptation import adapt
from postille.core.tagging.run import tag_corpus
from tests.builders import tagged, to_correct
from tests.core.tagging.fixtures import particles


def tags(text, pipeline):
    return " ".join(tag_corpus(Corpus.of([("text", text)]), pipeline).words.strings("tag"))


def test_a_convention_is_learned_and_measured_on_sentences_kept_aside(tmp_path):
    document = particles()
    reference = document.layers[0].words
    result = adapt(document.corpus, document.layers[0], tmp_path / "adapted")
    assert (result.before, result.after) == (0.75, 1)
    assert result.learned + result.kept_aside == len(reference)
    assert result.pipeline.announced_accuracy is None
    assert tags("Elle ne dort pas souvent.", result.pipeline) == "PRON PART VERB PART ADV PUNCT"
    predicted = tag_corpus(document.corpus, result.pipeline, tokens=reference).words
    assert predicted["seen"].sum() == result.learned


def test_corrections_alone_teach_but_give_no_accuracy(tmp_path):
    document = particles()
    words = document.layers[0].words
    words.assign(~words.where("tag", "PART"), Words.of(status=[Status.UNREVIEWED], tag=["X"]))
    result = adapt(document.corpus, document.layers[0], tmp_path / "adapted")
    assert (result.learned, result.before, result.after) == (120, None, None)
    assert "cannot be measured" in result.summary()
    assert tags("Le marin ne voit pas la côte.", result.pipeline) == "DET NOUN PART VERB PART DET NOUN PUNCT"


def test_short_sentences_are_remembered_and_excluded_ones_are_not_learned(tmp_path):
    document = tagged("Il/PRON dort/VERB\nElle/PRON rit/VERB")
    corpus = replace(document.corpus, excluded=((8, 16),))
    result = adapt(corpus, as_reference(document.layers[0]), tmp_path / "adapted")
    predicted = tag_corpus(document.corpus, result.pipeline, tokens=document.layers[0].words).words
    assert result.learned == 2
    assert np.array_equal(predicted["seen"][:2], [True, True])


def test_what_cannot_be_learned_is_refused(tmp_path):
    unreviewed, foreign = to_correct("Il/PRON dort/VERB"), tagged("Il/PRO:PER dort/VER:pres")
    with pytest.raises(InputError, match="No word is reviewed"):
        adapt(unreviewed.corpus, unreviewed.layers[1], tmp_path / "adapted")
    with pytest.raises(InputError, match="UPOS"):
        adapt(foreign.corpus, as_reference(foreign.layers[0]), tmp_path / "adapted")
    assert list(tmp_path.iterdir()) == []


def test_the_command_never_overwrites_a_folder(tmp_path, capsys):
    document = particles()
    write_document(tmp_path / "mine.conllu", document.corpus, document.layers[0])
    command = ["adapt", str(tmp_path / "mine.conllu"), "-o", str(tmp_path / "adapted"), "--json"]
    assert main(command) == 0
    assert json.loads(capsys.readouterr().out)["after"] == 1
    assert main(command) == 2
    assert "already there" in capsys.readouterr().err
