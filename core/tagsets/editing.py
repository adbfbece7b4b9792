"""A tag as the fields that a user types, and the checks on them."""

import re
from dataclasses import replace
from enum import Enum, auto

from postille.core.errors import InputError
from postille.core.i18n import _, language
from postille.core.tagsets.catalogue import tagset_named
from postille.core.tagsets.mapping import JOINER
from postille.core.tagsets.tagset import UPOS, Tag

_EXAMPLE_SEPARATOR = " / "


class Field(Enum):
    NAME = auto()
    KEY = auto()
    UPOS = auto()
    TITLE = auto()
    DEFINITION = auto()
    EXAMPLES = auto()
    COLOUR = auto()


def shown(tag: Tag, field: Field) -> str:
    return {
        Field.NAME: tag.name,
        Field.KEY: tag.key,
        Field.UPOS: ", ".join(tag.upos),
        Field.TITLE: tag.title,
        Field.DEFINITION: tag.definition,
        Field.EXAMPLES: _EXAMPLE_SEPARATOR.join(tag.examples),
        Field.COLOUR: tag.colour,
    }[field]


def edited(tag: Tag, field: Field, typed: str, others: list[Tag]) -> Tag:
    """Titles and definitions are typed in the current language; the other's stay."""
    typed = typed.strip()
    match field:
        case Field.NAME:
            if not re.fullmatch(r"\S+", typed) or any(other.name == typed for other in others):
                raise InputError(_("A tag needs a name of its own, without spaces."))
            return replace(tag, name=typed)
        case Field.KEY:
            return replace(tag, key=_key(typed.lower(), others))
        case Field.UPOS:
            return replace(tag, upos=_mapping(typed))
        case Field.TITLE:
            return replace(tag, titles={**tag.titles, language(): typed})
        case Field.DEFINITION:
            return replace(tag, definitions={**tag.definitions, language(): typed})
        case Field.EXAMPLES:
            return replace(tag, examples=tuple(filter(None, map(str.strip, typed.split(_EXAMPLE_SEPARATOR)))))
        case Field.COLOUR:
            if typed and not re.fullmatch(r"#[0-9a-fA-F]{6}", typed):
                raise InputError(_("Write a colour as in #3b82c4."))
            return replace(tag, colour=typed)


def _key(key: str, others: list[Tag]) -> str:
    if key and not re.fullmatch(r"[a-z,;]", key):
        raise InputError(_("A key is one letter without an accent, a comma or a semicolon."))
    if holder := next((other for other in others if key and other.key == key), None):
        raise InputError(_("The key “{key}” already serves for “{name}”.").format(key=key, name=holder.name))
    return key


def _mapping(typed: str) -> tuple[str, ...]:
    options = re.findall(r"[^\s,;|/]+", re.sub(r"\s*\+\s*", JOINER, typed.upper()))
    valid = tagset_named(UPOS).names
    if unknown := [part for option in options for part in option.split(JOINER) if part not in valid]:
        message = _("“{name}” is not a UPOS tag. Choose among: {names}.")
        raise InputError(message.format(name=unknown[0], names=" ".join(valid)))
    return tuple(dict.fromkeys(options))
