"""Postille's results as pandas tables, for a notebook."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from postille.core.corpus.layer import Layer
from postille.core.errors import InputError
from postille.core.evaluation.evaluation import Evaluation
from postille.core.evaluation.gathering import layers_from, with_training_marks
from postille.core.evaluation.ranking import sit_exam, why_unscorable
from postille.core.evaluation.rules import Rules
from postille.core.formats.reading import document_from_text, prediction_behind, read_document, reviewed_layer
from postille.core.tagging.catalogue import BUILTIN
from postille.core.tagging.run import tag_corpus


def tag(text: str, model: str = BUILTIN) -> pd.DataFrame:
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
    reference: str | Path, system: str | Path | None = None, *, model: str | None = None, **rules: Any
) -> Result:
    """Score a tagged file, a pipeline, the prediction that the reference corrects, or else `builtin`.

    Other keywords are fields of `Rules`.
    """
    document = read_document([Path(reference)])
    corpus, key = document.corpus, reviewed_layer(document, Path(reference))
    if system:
        systems = layers_from([Path(system)], corpus)
    elif not model and (corrected := prediction_behind(document, key)):
        systems = [with_training_marks(corrected, corpus)]
    else:
        systems = [tag_corpus(corpus, model or BUILTIN)]
    (evaluation,) = sit_exam(corpus, key, systems, Rules(**rules))
    if problem := why_unscorable(evaluation.comparison):
        raise InputError(problem)
    return Result(evaluation)


def _words(layer: Layer, rows: np.ndarray, columns: list[str]) -> pd.DataFrame:
    words = layer.words
    table = pd.DataFrame({column: words.strings(column, rows) for column in columns}, index=rows)
    table.insert(0, "sentence", np.cumsum(words["opens"])[rows])
    return table
