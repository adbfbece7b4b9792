"""The fields of a CoNLL-U line, and what Postille records in MISC."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from postille.core.corpus.columns import Route, Status
from postille.core.formats.layers import ROUTE_NAMES, STATUS_NAMES
from postille.core.formats.spacing import unescaped

STANDARD = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
TEXT_COMMENT = "# text = \0"
NO_SPACE = "SpaceAfter=No"
SPACES = "SpacesAfter="
REVIEW_COMMENT = re.compile(r"^# *review *= *(none|partial|complete) *\n", re.MULTILINE | re.IGNORECASE)
SAW_COMMENT = re.compile(r"^# review_of = (.+)\n", re.MULTILINE)
# A name and never a path: a file must not choose a folder for Postille to load.
TAGGER_COMMENT = re.compile(r"^# tagger = (\w[\w-]*)(?: (.+))?\n", re.MULTILINE)
TAGSET_COMMENT = re.compile(r"^# xpos_tagset = (.+)\n", re.MULTILINE)
NEWDOC_COMMENT = re.compile(r"^# *newdoc\b(?: id *= *(.*))?", re.MULTILINE)
NEWPAR_COMMENT = re.compile(r"^# *newpar\b", re.MULTILINE)

_STATUSES = {name: status for status, name in STATUS_NAMES.items()} | dict.fromkeys(
    ("no", "none", "false"), Status.UNREVIEWED
)
_ROUTES = {name: route for route, name in ROUTE_NAMES.items()}


def column_of(field: str) -> str:
    return field.lower() if field in STANDARD else f"plus:{field}"


def gap_in(misc: str) -> str:
    if "Space" not in misc:
        return " "
    entries = misc.split("|")
    spaces = [unescaped(entry.removeprefix(SPACES)) for entry in entries if entry.startswith(SPACES)]
    return "" if NO_SPACE in entries else next(iter(spaces), " ")


class Marks(NamedTuple):
    """The review of one word, and the rest of its MISC."""

    misc: str
    status: int = Status.UNREVIEWED
    route: int = Route.IN_ORDER
    suggested: str = ""
    note: str = ""

    @classmethod
    def parse(cls, misc: str) -> "Marks":
        found, others = {}, []
        for entry in misc.split("|"):
            name, _equals, value = entry.partition("=")
            if name in ("Review", "Reached", "Suggested", "ReviewNote"):
                found[name] = unquote(value)
            else:
                others.append(entry)
        status = _STATUSES.get(found.get("Review", "no").lower(), Status.CONFIRMED)
        route = _ROUTES.get(found.get("Reached", "").lower(), Route.IN_ORDER)
        return cls("|".join(others), status, route, found.get("Suggested", ""), found.get("ReviewNote", ""))

    def written(self) -> str:
        entries = {
            "Review": STATUS_NAMES[Status(self.status)].title() if self.status else "",
            "Reached": ROUTE_NAMES[Route(self.route)].title(),
            "Suggested": self.suggested,
            "ReviewNote": self.note,
        }
        marks = [f"{name}={_quoted(value)}" for name, value in entries.items() if value]
        return "|".join(filter(None, [self.misc, *marks]))


def _quoted(value: str) -> str:
    return re.sub(r"[%|\s]", lambda match: "".join(f"%{byte:02X}" for byte in match[0].encode()), value)
