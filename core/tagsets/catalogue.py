"""The shipped tagsets, the user's own, and the one that a layer uses."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from functools import lru_cache
from itertools import cycle
from pathlib import Path
from urllib.parse import quote

from postille.core.atomic import replacing
from postille.core.corpus.layer import Layer
from postille.core.errors import InputError
from postille.core.folders import data_folder
from postille.core.i18n import _
from postille.core.tagsets.tagset import OTHER, UPOS, Tag, Tagset
from postille.resources import FOLDER

SHIPPED = (UPOS, "treetagger", "ftb", "cattex")
_COLOURS = ("#3b82c4", "#d9702b", "#1f9e78", "#b8649b", "#b08a14", "#2e9bb0", "#8a70c9", "#82868c")
_KNOWN_SHARE = 0.9
_KNOWN_SHARE_WITH_STRAYS = 0.75


def all_tagsets() -> list[Tagset]:
    """The shipped tagsets as the user edited them, then the user's own."""
    return list(_catalogue(data_folder("tagsets")).values())


def shipped_tagset(name: str) -> Tagset:
    return read_tagset(FOLDER / "tagsets" / f"{name}.json")


def tagset_named(name: str) -> Tagset:
    """An unknown name gives a tagset with no tags."""
    titles = {"en": _("Other tagset")} if name == OTHER else {}
    return _catalogue(data_folder("tagsets")).get(name) or Tagset(name, (), titles)


def tagset_of(layer: Layer) -> Tagset:
    """The layer's tagset, followed by any other tags that the layer holds."""
    return with_tags(tagset_named(layer.info.tagset), layer.words.vocabulary("tag").strings)


def with_tags(tagset: Tagset, names: Iterable[str]) -> Tagset:
    unknown = sorted({name for name in names if name and tagset.find(name) is None})
    if not unknown:
        return tagset
    added = (Tag(name, colour=colour) for name, colour in zip(unknown, cycle(_COLOURS)))
    return replace(tagset, tags=(*tagset.tags, *added))


def known_share(tagset: Tagset, counts: Mapping[str, int]) -> float:
    """The share of these occurrences that are tags of the tagset, in any letter case."""
    known = sum(count for name, count in counts.items() if tagset.spelling(name))
    return known / max(sum(counts.values()), 1)


def recognise(counts: Mapping[str, int]) -> Tagset:
    """The tagset that these tags, with their frequencies, come from."""
    if not counts:
        return tagset_named(UPOS)
    best = max(all_tagsets(), key=lambda tagset: known_share(tagset, counts))
    share, of_types = known_share(best, counts), known_share(best, dict.fromkeys(counts, 1))
    # One stray tag may be frequent, as in a short sample or in a project's own variant of a tagset.
    known = share >= _KNOWN_SHARE or min(share, of_types) >= _KNOWN_SHARE_WITH_STRAYS
    return best if known else tagset_named(OTHER)


def save_tagset(tagset: Tagset) -> None:
    """Keep a tagset among the user's own. It takes the place of a shipped one of the same name."""
    write_tagset(_user_file(tagset.name), tagset)
    _catalogue.cache_clear()


def forget_tagset(name: str) -> None:
    """Drop the user's version: a shipped tagset comes back as it was."""
    _user_file(name).unlink(missing_ok=True)
    _catalogue.cache_clear()


def is_edited(name: str) -> bool:
    return _user_file(name).exists()


def write_tagset(path: Path, tagset: Tagset) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(asdict(tagset), ensure_ascii=False, indent=1), encoding="utf-8")


def read_tagset(path: Path) -> Tagset:
    try:
        record = json.loads(path.read_bytes())
        tags = tuple(
            Tag(**tag | {name: tuple(tag.get(name, ())) for name in ("examples", "upos")})
            for tag in record["tags"]
        )
        tagset = Tagset(record["name"], tags, record.get("titles", {}))
        # Joining fails on anything but strings, which would otherwise fail later, far from this file.
        for tag in tags:
            "".join([tagset.name, tagset.title, tag.name, tag.key, tag.colour, tag.title, tag.definition])
            "".join([*tag.examples, *tag.upos, *map("".join, tag.usual.values())])
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        message = _("This is not a tagset that Postille can read ({cause}). Repair or remove the file.")
        raise InputError.at(path, message.format(cause=error)) from error
    return tagset


def _user_file(name: str) -> Path:
    return data_folder("tagsets") / f"{quote(name, safe=' ')}.json"


@lru_cache(maxsize=1)
def _catalogue(user_folder: Path) -> dict[str, Tagset]:
    tagsets = [*map(shipped_tagset, SHIPPED), *map(read_tagset, sorted(user_folder.glob("*.json")))]
    return {tagset.name: tagset for tagset in tagsets}
