"""The choices that decide what is scored, and how."""

from dataclasses import asdict, dataclass, fields
from typing import Any

from postille.core.i18n import N_

COLUMNS = {"tag": N_("part of speech"), "xpos": N_("XPOS"), "lemma": N_("lemma"), "feats": N_("features")}


@dataclass(frozen=True)
class Rules:
    column: str = "tag"
    punctuation: bool = True
    strict: bool = False  # count as the UD scorer does: contractions are left as they are
    text: str = ""  # the name of the only text to score
    seen: bool = False  # score the sentences that the tagger was trained on, in place of the others
    merges: tuple[tuple[str, ...], ...] = ()
    costs: tuple[tuple[str, str, float], ...] = ()  # reference, predicted, cost; other errors cost 1
    beta: float = 1.0
    undefined_as_zero: bool = False

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Rules":
        known = {field.name: stored[field.name] for field in fields(cls) if field.name in stored}
        lists = {name: tuple(map(tuple, known.get(name, ()))) for name in ("merges", "costs")}
        known.update(lists)
        return cls(**known)
