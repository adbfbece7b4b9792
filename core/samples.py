"""The two samples of the empty window."""

import tomllib

from postille.core.corpus.layer import Document, Layer, LayerInfo, as_reference
from postille.core.corpus.text import Corpus
from postille.core.corpus.words import Words
from postille.core.i18n import _
from postille.resources import FOLDER


def poem() -> Document:
    text = (FOLDER / "samples" / "hymne.txt").read_text(encoding="utf-8")
    return Document(Corpus.of([(text.partition("\n")[0], text)]))


def exercise() -> Document:
    text, words = _exercise("prediction")
    return Document(Corpus.of([(_("Exercise"), text)]), [Layer(LayerInfo(_("tagger")), words)])


def exercise_key() -> Document:
    text, words = _exercise("key")
    return Document(Corpus.of([(_("Exercise"), text)]), [as_reference(Layer(LayerInfo(_("key")), words))])


def _exercise(tags: str) -> tuple[str, Words]:
    sample = tomllib.loads((FOLDER / "samples" / "exercise.toml").read_text(encoding="utf-8"))
    text, forms = sample["text"], sample["forms"].split()
    starts: list[int] = []
    ends: list[int] = []
    for form in forms:
        starts.append(text.index(form, ends[-1] if ends else 0))
        ends.append(starts[-1] + len(form))
    opens = [not start for start in starts]
    return text, Words.of(start=starts, end=ends, opens=opens, form=forms, tag=sample[tags].split())
