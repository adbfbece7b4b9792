"""Bringing text into a project: new texts, and passages that had been excluded."""

from postille.core.corpus.layer import Document, Kind, Layer, words_to_review
from postille.core.corpus.words import Words
from postille.core.formats.joining import joined_corpora, moved
from postille.core.formats.limits import check_characters
from postille.core.progress import Progress
from postille.core.project.edits import Edit, Rewrite, Splice
from postille.core.revision.exclusion import Span, include
from postille.core.revision.fresh_words import FreshWords, Tagger, running_pipelines


def append_texts(
    edited: int, added: Document, project: Document, progress: Progress
) -> tuple[list[Edit], list[Layer]]:
    """`add_texts` with real taggers, in a form that a child process can run."""
    layer = next(layer for layer in project.layers if layer.id == edited)
    return add_texts(project, layer, added, running_pipelines(progress))


def add_texts(
    project: Document, edited: Layer, added: Document, tagger: Tagger
) -> tuple[list[Edit], list[Layer]]:
    """The edits that append the texts, and the files' layers that continue none of the project's.

    Taggers' layers are tagged on. The edited layer, and the file that it corrects, take the files' tags.
    """
    corpus, (_first, offset) = joined_corpora([project.corpus, added.corpus])
    check_characters(added.corpus.texts[0].name, len(corpus.content))
    end = len(project.corpus.content)
    edits: list[Edit] = [Rewrite(end, end, corpus.content[end:], corpus.texts, corpus.excluded)]
    fresh = FreshWords(corpus.content, [(offset, len(corpus.content))], project.layers, tagger)
    spare = [Layer(layer.info, moved(layer.words, offset)) for layer in added.layers]
    fitting = {layer.info.kind: layer for layer in reversed(spare) if layer.info.tagset == edited.info.tagset}
    for layer in project.layers:
        given = (
            fitting.get(layer.info.kind)
            if layer.id == edited.id or layer.info.name == edited.info.saw
            else None
        )
        if given and not layer.info.pipeline:
            words = given.words
            spare.remove(given)
        elif fresh.pipeline_of(layer):
            words = fresh.for_layer(layer)
        elif layer.id != edited.id or layer.info.kind is Kind.PREDICTION:
            continue
        elif Kind.PREDICTION in fitting:
            words = words_to_review(fitting[Kind.PREDICTION].words)
        else:
            words = fresh.for_layer(layer)
        edits.append(_insert(layer, words))
    return edits, spare


def include_again(project: Document, span: Span, tagger: Tagger) -> list[Edit]:
    """A tagger that ran while the passage was excluded now tags it."""
    fresh = FreshWords(project.corpus.content, [span], project.layers, tagger)
    lacking = (
        layer for layer in project.layers if fresh.pipeline_of(layer) and not layer.words.between(*span)
    )
    return [include(project.corpus, span), *(_insert(layer, fresh.for_layer(layer)) for layer in lacking)]


def _insert(layer: Layer, words: Words) -> Splice:
    place = layer.words.word_at(int(words["start"][0])) if len(words) else 0
    return Splice(layer.id, place, place, words)
