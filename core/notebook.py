"""Postille's results as pandas tables, for a notebook."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from postille.core.corpus.layer import Layer
from postille.core.errors import InputError
from postille.core.evaluation.evaluation import Evaluation
from postille.core.evaluation.gathering import layers_from
from postille.core.evaluation.ranking import sit_exam, why_unscorable
from postille.core.evaluation.rules import Rules
from postille.core.formats.reading import document_from_text, read_reference
from postille.core.tagging.run import tag_corpus


def tag(text: str, model: str = "builtin") -> pd.DataFrame:
    """One row a word, with the tagger's probability for its tag."""
    layer = tag_corpus(document_from_text("text", text).corpus, model)
    table = _words(layer, np.arange(len(layer.words)), ["form", "tag", "lemma", "feats"])
    return table.assign(probability=layer.words["probabilities"][:, 0].astype(float))


class Result:
    """`accuracy` is None unless the reviewed words are representative."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        self.accuracy = evaluation.accuracy

    @property
    def per_tag(self) -> pd.DataFrame:
        scores = {name: asdict(each) for name, each in self.evaluation.scores.classes.items()}
        return pd.DataFrame.from_dict(scores, orient="index").rename_axis("tag")

    @property
    def matrix(self) -> pd.DataFrame:
        confusion = self.evaluation.comparison.confusion
        rows, columns = confusion.axes(len(confusion.labels))
        down, across = ([confusion.labels[code] for code in codes] for codes in (rows, columns))
        table = pd.DataFrame(confusion.table(rows, columns), index=down, columns=across)
        return table.rename_axis(index="reference", columns="prediction")

    @property
    def errors(self) -> pd.DataFrame:
        comparison = self.evaluation.comparison
        wrong = comparison.error_words()
        return _words(comparison.reference, wrong, ["form"]).assign(
            reference=comparison.labels(comparison.expected[wrong]),
            prediction=comparison.labels(comparison.predicted[wrong]),
        )


def evaluate(
    reference: str | Path, system: str | Path | None = None, *, model: str = "builtin", **rules: Any
) -> Result:
    """Score a tagged file or, with none, a pipeline. Other keywords are fields of `Rules`."""
    document = read_reference(Path(reference))
    corpus = document.corpus
    systems = layers_from([Path(system)], corpus) if system else [tag_corpus(corpus, model)]
    (evaluation,) = sit_exam(corpus, document.layers[0], systems, Rules(**rules))
    if problem := why_unscorable(evaluation.comparison):
        raise InputError(problem)
    return Result(evaluation)


def _words(layer: Layer, rows: np.ndarray, columns: list[str]) -> pd.DataFrame:
    words = layer.words
    table = pd.DataFrame({column: words.strings(column, rows) for column in columns}, index=rows)
    table.insert(0, "sentence", np.cumsum(words["opens"])[rows])
    return table
