"""The rest of a word: its lemma, features, XPOS and note."""

import re
from collections.abc import Mapping

import numpy as np

from postille.core.corpus.layer import Layer
from postille.core.corpus.words import Words
from postille.core.errors import InputError
from postille.core.i18n import _
from postille.core.project.edits import Assign, Edit
from postille.core.project.review import check_editable

_FEATURE = re.compile(r"([A-Za-z][\w.]*(?:\[\w+\])?)=([^\s=|]+)")


def set_details(layer: Layer, word: int, typed: Mapping[str, str]) -> list[Edit]:
    """Set some of `lemma`, `xpos`, `feats` and `note`. The word's tag and status stay as they are."""
    changed = {
        column: [cleaned]
        for column, value in typed.items()
        if value != layer.words.string(column, word)
        and (cleaned := _cleaned(column, value)) != layer.words.string(column, word)
    }
    if not changed:
        return []
    check_editable(layer)
    return [Assign(layer.id, np.array([word]), Words.of(**changed))]


def _cleaned(column: str, typed: str) -> str:
    value = " ".join(typed.split())
    if column in ("feats", "xpos") and value == "_":
        return ""
    if column == "xpos" and " " in value:
        raise InputError(_("An XPOS tag cannot hold a space."))
    return _features(value) if column == "feats" else value


def _features(typed: str) -> str:
    """As CoNLL-U wants them: sorted, and joined by bars. They may be typed with spaces."""
    features: dict[str, set[str]] = {}
    for item in re.findall(r"[^\s|;]+", re.sub(r"\s*([=,])\s*", r"\1", typed)):
        if not (found := _FEATURE.fullmatch(item)):
            message = _("“{item}” is not a feature. Write features as Gender=Fem|Number=Sing.")
            raise InputError(message.format(item=item))
        features.setdefault(found[1], set()).update(filter(None, found[2].split(",")))
    return "|".join(
        f"{name}={','.join(sorted(features[name], key=str.lower))}"
        for name in sorted(features, key=str.lower)
    )
