"""From the words that a reader found to layers, and the review status that travels in files."""

from collections import Counter
from dataclasses import replace
from enum import StrEnum
from typing import Any

import numpy as np

from postille.core.corpus.columns import Route, Status
from postille.core.corpus.layer import Kind, Layer, LayerInfo
from postille.core.corpus.words import Words
from postille.core.formats.collecting import counts_of, respelled, with_codes, without
from postille.core.formats.source import Source
from postille.core.tagsets.catalogue import recognise, tagset_named
from postille.core.tagsets.tagset import Tagset

STATUS_NAMES = {status: status.name.lower() for status in Status}
ROUTE_NAMES = {Route.IN_ORDER: "", Route.SAMPLE: "sample", Route.PICKED: "picked"}
_REVIEW_COLUMNS = ("suggested", "status", "route", "note")


class Review(StrEnum):
    """How much of a file a person has checked."""

    NONE = "none"
    PARTIAL = "partial"
    COMPLETE = "complete"


def review_of(layer: Layer) -> Review | None:
    """The mark that an export of this layer bears. A reference that came unmarked stays so."""
    status = layer.words["status"]
    if layer.info.kind is Kind.PREDICTION or not status.any():
        return Review.NONE
    settled = (status == Status.CONFIRMED) | (status == Status.CORRECTED)
    if layer.info.source and layer.info.details.get("review") != Review.PARTIAL:
        # The file came with these words untagged. In a blind copy or an adjudication, they are work to do.
        settled |= (status == Status.UNREVIEWED) & (layer.words["tag"] == 0)
    if not settled.all():
        return Review.PARTIAL
    return Review.COMPLETE if layer.info.saw or "review" in layer.info.details else None


def with_tagset(source: Source, words: Words, *columns: str, named: str = "") -> tuple[Words, Tagset]:
    """Recognise the tagset of some columns, and spell their tags as it does."""
    counts = sum((Counter(counts_of(words, column)) for column in columns), Counter[str]())
    name = source.options.tagset or named
    tagset = tagset_named(name) if name else recognise(counts)
    for column in columns:
        words = respelled(words, column, lambda tag: tagset.spelling(tag) or tag)
    return words, tagset


def stray_tags(layer: Layer) -> list[str]:
    """Tags outside the layer's tagset: slips of the pen, or a project's own additions."""
    tagset = tagset_named(layer.info.tagset)
    return [tag for tag in counts_of(layer.words, "tag") if tagset.tags and not tagset.find(tag)]


def layers_of(
    source: Source, words: Words, *, saw: str = "", tagset: str = "", **details: Any
) -> list[Layer]:
    """One prediction; or, if the words have a review status, a person's layer.

    In that case `saw` names the prediction that the person corrected, which is then rebuilt before it.
    """
    reviewed = "status" in words
    words, found = with_tagset(source, words, "tag", *["suggested"] * reviewed, named=tagset)
    info = LayerInfo(source.name, tagset=found.name, source=str(source.path), details=details)
    if not reviewed:
        return [Layer(info, words)]
    tags = words.vocabulary("tag")
    given = tags.adopt(words["suggested"], words.vocabulary("suggested"))
    # A corrected word with no suggestion had no tag: its tag is not the tagger's.
    suggested = np.where((given != 0) | (words["status"] == Status.CORRECTED), given, words["tag"])
    ours = Layer(
        replace(info, kind=Kind.ANNOTATION, saw=saw), with_codes(words, "suggested", suggested, tags)
    )
    if not saw:
        return [ours]
    predicted = with_codes(without(words, *_REVIEW_COLUMNS), "tag", suggested, tags)
    return [Layer(replace(info, name=saw), predicted), ours]
