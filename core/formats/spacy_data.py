"""Writing spaCy's training data: a DocBin of ten sentences a document."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from postille.core.formats.passages import Spelling, passages, upos_of
from postille.core.formats.source import Export
from postille.core.tagsets.catalogue import tagset_named
from postille.core.tagsets.tagset import UPOS

_SENTENCES_PER_DOCUMENT = 10
# spaCy's default list would double the memory, for entities that we never have.
_ATTRIBUTES = ("POS", "TAG", "LEMMA", "MORPH", "HEAD", "DEP", "SENT_START")
_FEATURES = re.compile(r"[^=|]+=[^=|]+(\|[^=|]+=[^=|]+)*")


def write(export: Export, draft: Path) -> None:
    words, universal = export.layer.words, export.layer.info.tagset == UPOS
    spelling = Spelling(words, str)
    features = Spelling(words, lambda feats: feats if _FEATURES.fullmatch(feats) else "")
    relations = Spelling(words, lambda relation: "ROOT" if relation == "root" else relation or "dep")
    heads = Spelling(words, lambda head: head if re.fullmatch(r"[0-9]{1,9}", head) else "-1")
    valid = set(tagset_named(UPOS).names)
    vocab, documents = Vocab(), DocBin(_ATTRIBUTES)
    for passage in passages(export):
        rows = passage.rows
        upos = spelling("tag", rows) if universal else upos_of(passage, unmapped="")
        columns: dict[str, Any] = {
            "words": spelling("form", rows).tolist(),
            "spaces": (passage.word_gaps(str) != "").tolist(),
            "pos": [tag if tag in valid else "" for tag in upos],
            "tags": spelling("xpos" if universal and words["xpos"].any() else "tag", rows).tolist(),
            "lemmas": spelling("lemma", rows).tolist(),
            "morphs": features("feats", rows).tolist(),
            "sent_starts": (passage.numbers == 1).tolist(),
        }
        governors = heads("head", rows).astype(int)
        firsts, lasts = passage.firsts[passage.sentences], passage.lasts[passage.sentences]
        parsed = (governors >= 0) & (firsts + governors - 1 <= lasts)
        governors = firsts + governors - 1 + (governors == 0) * passage.numbers
        for first, stop in pairwise([*passage.firsts[::_SENTENCES_PER_DOCUMENT].tolist(), len(passage)]):
            given = {name: values[first:stop] for name, values in columns.items()}
            if parsed[first:stop].all():
                del given["sent_starts"]
                given["heads"] = (governors[first:stop] - first).tolist()
                given["deps"] = relations("deprel", slice(rows.start + first, rows.start + stop)).tolist()
            documents.add(Doc(vocab, **given))
    documents.to_disk(draft)
