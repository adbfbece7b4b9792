"""What a search asks for, however it was typed."""

from dataclasses import dataclass

from postille.core.errors import InputError
from postille.core.i18n import _
from postille.core.search.folding import fold

# The names that users type, TXM's and the French ones included, and the column that each one reads.
_ATTRIBUTES = {
    "form": ("word", "form", "mot", "forme"),
    "lemma": ("lemma", "lemme", "frlemma"),
    "tag": ("pos", "tag", "upos", "frpos", "etiquette"),
    "suggested": ("predicted", "predit"),
    "status": ("status", "statut"),
    "xpos": ("xpos",),
    "feats": ("feats", "traits"),
    "deprel": ("deprel",),
    "note": ("note",),
}


def column_named(name: str) -> str | None:
    name = fold(name, ignore_case=True, ignore_accents=True)
    return next((column for column, names in _ATTRIBUTES.items() if name in names), None)


def unknown_attribute(name: str) -> InputError:
    known = ", ".join(names[0] for names in _ATTRIBUTES.values())
    return InputError(_("“{name}” cannot be searched. Use one of: {known}.").format(name=name, known=known))


@dataclass(frozen=True)
class Matches:
    """The whole value of a column matches a regular expression."""

    column: str
    expression: str
    ignore_case: bool = False
    ignore_accents: bool = False


@dataclass(frozen=True)
class AllOf:
    conditions: tuple["Condition", ...] = ()


@dataclass(frozen=True)
class AnyOf:
    conditions: tuple["Condition", ...]


@dataclass(frozen=True)
class Not:
    condition: "Condition"


Condition = Matches | AllOf | AnyOf | Not


@dataclass(frozen=True)
class Series:
    patterns: tuple["Pattern", ...]


@dataclass(frozen=True)
class Choice:
    patterns: tuple["Pattern", ...]


@dataclass(frozen=True)
class Repeat:
    pattern: "Pattern"
    least: int
    most: int | None


Pattern = Condition | Series | Choice | Repeat


@dataclass(frozen=True)
class Branch:
    """A series of patterns, cut just before the word that it selects."""

    before: Series
    onwards: Series

    @classmethod
    def of(cls, patterns: list[Pattern], target: int | None) -> "Branch":
        """Without a target, the first word that must be there is selected: one word for each match."""
        if target is None:
            target = next((rank for rank, pattern in enumerate(patterns) if not _optional(pattern)), 0)
        if not patterns[target:] or _optional(patterns[target]):
            raise InputError(_("The word to select is optional in this search. Make it required."))
        return cls(Series(tuple(patterns[:target])), Series(tuple(patterns[target:])))


@dataclass(frozen=True)
class Query:
    branches: tuple[Branch, ...]
    within_sentence: bool = False


def _optional(pattern: Pattern) -> bool:
    match pattern:
        case Repeat():
            return pattern.least == 0 or _optional(pattern.pattern)
        case Series():
            return all(map(_optional, pattern.patterns))
        case Choice():
            return any(map(_optional, pattern.patterns))
    return False
