"""The gestures of review, as edits for `Project.apply`."""

import numpy as np

from postille.core.corpus.columns import Route, Status
from postille.core.corpus.layer import Layer
from postille.core.corpus.words import Indices, Words
from postille.core.errors import InputError
from postille.core.i18n import _
from postille.core.project.edits import Assign


class NotEditable(InputError):
    """The layer is locked, or is a prediction."""


def check_editable(layer: Layer) -> None:
    if not layer.editable:
        message = _("The layer “{name}” cannot be edited. Unlock it, or work on a copy of it.")
        raise NotEditable(message.format(name=layer.info.name))


def set_tag(layer: Layer, words: Indices, tag: str, route: Route) -> list[Assign]:
    suggested = layer.words["suggested"][words] == layer.words.vocabulary("suggested").find(tag)
    status = np.where(suggested, Status.CONFIRMED, Status.CORRECTED)
    return _review(layer, words, status, route, Words.of(tag=[tag] * len(words)))


def confirm(layer: Layer, words: Indices, route: Route) -> list[Assign]:
    """Accept the tags as they stand. Only a word confirmed alone loses a mark of doubt."""
    status = layer.words["status"][words]
    pending = status == Status.UNREVIEWED
    if len(words) == 1:
        pending |= status == Status.UNSURE
    words = words[pending & (layer.words["tag"][words] != 0)]
    vocabulary = layer.words.vocabulary("tag")
    suggested = vocabulary.adopt(layer.words["suggested"][words], layer.words.vocabulary("suggested"))
    unchanged = layer.words["tag"][words] == suggested
    return _review(layer, words, np.where(unchanged, Status.CONFIRMED, Status.CORRECTED), route)


def mark_unsure(layer: Layer, words: Indices, route: Route) -> list[Assign]:
    return _review(layer, words, np.full(len(words), Status.UNSURE), route)


def mark_wrong(layer: Layer, words: Indices, route: Route) -> list[Assign]:
    """Say that the suggested tag is wrong, without giving the right one."""
    return _review(layer, words, np.full(len(words), Status.WRONG), route, _suggested_tags(layer, words))


def unreview(layer: Layer, words: Indices) -> list[Assign]:
    words = words[layer.words["status"][words] != Status.UNREVIEWED]
    status = np.full(len(words), Status.UNREVIEWED)
    return _review(layer, words, status, Route.IN_ORDER, _suggested_tags(layer, words))


def _suggested_tags(layer: Layer, words: Indices) -> Words:
    table = layer.words
    return Words(len(words), {"tag": table["suggested"][words]}, {"tag": table.vocabulary("suggested")})


def _review(
    layer: Layer, words: Indices, status: Indices, route: Route, tags: Words | None = None
) -> list[Assign]:
    check_editable(layer)
    if not len(words):
        return []
    # Coming back to a word does not change how it was first reached.
    again = (layer.words["status"][words] != Status.UNREVIEWED) & (status != Status.UNREVIEWED)
    values = Words.of(status=status, route=np.where(again, layer.words["route"][words], route))
    return [Assign(layer.id, words, values if tags is None else values.with_columns(tags))]
