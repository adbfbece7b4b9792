"""A set of tags, with what the window shows of each and what each means in UPOS."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from postille.core.i18n import language

UPOS = "upos"
OTHER = "other"  # the name of any tagset that is taken as it comes

Wordings = Mapping[str, str]  # by language


def _worded(wordings: Wordings) -> str:
    return wordings.get(language()) or next(filter(None, wordings.values()), "")


@dataclass(frozen=True)
class Tag:
    name: str
    key: str = ""
    colour: str = ""  # #rrggbb, legible as an accent on a light and on a dark background
    titles: Wordings = field(default_factory=dict)
    definitions: Wordings = field(default_factory=dict)
    examples: tuple[str, ...] = ()
    # What it may stand for, likeliest first. A contraction is written "ADP+DET".
    upos: tuple[str, ...] = ()
    # Words that usually take another of those than the first, by UPOS.
    usual: Mapping[str, list[str]] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return _worded(self.titles)

    @property
    def definition(self) -> str:
        return _worded(self.definitions)


@dataclass(frozen=True)
class Tagset:
    name: str
    tags: tuple[Tag, ...] = ()
    titles: Wordings = field(default_factory=dict)

    @property
    def title(self) -> str:
        return _worded(self.titles) or self.name

    @property
    def names(self) -> list[str]:
        return [tag.name for tag in self.tags]

    def find(self, name: str) -> Tag | None:
        return self._by_name.get(name)

    def spelling(self, typed: str) -> str | None:
        """The tag that was typed in any letter case, or with the full stop of an abbreviation."""
        folded = unicodedata.normalize("NFKC", typed).casefold()
        return typed if typed in self._by_name else self._by_folded_name.get(folded.removesuffix("."))

    @cached_property
    def _by_name(self) -> dict[str, Tag]:
        return {tag.name: tag for tag in self.tags}

    @cached_property
    def _by_folded_name(self) -> dict[str, str]:
        return {name.casefold().removesuffix("."): name for name in self.names}
