"""Several documents as the texts of one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

from postille.core.corpus.layer import Document, Kind, Layer, words_to_review
from postille.core.corpus.text import TEXT_SEPARATOR, Corpus, Text
from postille.core.corpus.words import Words

_Slot = tuple[Kind, str, int]


def joined(documents: Sequence[Document]) -> Document:
    """Layers of the same kind, tagset and rank in their files become one."""
    if len(documents) == 1:
        return documents[0]
    corpus, offsets = joined_corpora([document.corpus for document in documents])
    slots = [_slots(document) for document in documents]
    layers = []
    for slot in sorted(dict.fromkeys(chain(*slots)), key=lambda slot: slot[0] is Kind.ANNOTATION):
        tables, infos = [], []
        for found, offset in zip(slots, offsets, strict=True):
            if slot in found:
                tables.append(moved(found[slot].words, offset))
                infos.append(found[slot].info)
            elif slot[0] is Kind.ANNOTATION and (predicted := found.get((Kind.PREDICTION, slot[1], 0))):
                tables.append(moved(words_to_review(predicted.words), offset))
        # One unreviewed file is enough to keep the whole from passing for a reference.
        marks = next(({"review": info.details["review"]} for info in infos if "review" in info.details), {})
        notes = [note for info in infos for note in info.details.get("notes", ())]
        info = replace(infos[0], details=infos[0].details | marks | {"notes": notes})
        layers.append(Layer(info, Words.join(tables)))
    return Document(corpus, layers)


def joined_corpora(corpora: Sequence[Corpus]) -> tuple[Corpus, list[int]]:
    """The corpora end to end, their texts named apart, and the offset at which each begins."""
    offsets, texts, excluded, offset = [], list[Text](), list[tuple[int, int]](), 0
    taken: set[str] = set()
    suffixes: dict[str, count[int]] = {}
    for corpus in corpora:
        offsets.append(offset)
        for text in corpus.texts:
            name = text.name
            while name in taken:
                name = f"{text.name} ({next(suffixes.setdefault(text.name, count(2)))})"
            taken.add(name)
            texts.append(Text(name, text.start + offset, text.end + offset))
        excluded += [(start + offset, end + offset) for start, end in corpus.excluded]
        offset += len(corpus.content) + len(TEXT_SEPARATOR)
    content = TEXT_SEPARATOR.join(corpus.content for corpus in corpora)
    return Corpus(content, tuple(texts), tuple(excluded)), offsets


def moved(words: Words, offset: int) -> Words:
    return words.with_columns(Words.of(start=words["start"] + offset, end=words["end"] + offset))


def _slots(document: Document) -> dict[_Slot, Layer]:
    ranks: Counter[tuple[Kind, str]] = Counter()
    slots = {}
    for layer in document.layers:
        family = (layer.info.kind, layer.info.tagset)
        slots[*family, ranks[family]] = layer
        ranks[family] += 1
    return slots
