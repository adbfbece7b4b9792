"""From the rows of a table to words: sentences, texts, contractions and spaces."""

import html
import re
from dataclasses import dataclass, field

import numpy as np

from postille.core.corpus.words import Indices, Mask, Words
from postille.core.formats.collecting import emptied, per_string, respelled, with_codes, without
from postille.core.formats.layers import ROUTE_NAMES
from postille.core.formats.options import Role
from postille.core.formats.sentences import after_blanks_or_punctuation, with_sentences
from postille.core.formats.source import Source
from postille.core.formats.spacing import (
    PARAGRAPH,
    SPACE_TAGS,
    tokens_before,
    unescaped,
    with_french_gaps,
    with_gap,
)
from postille.core.formats.tables.headers import is_ours
from postille.core.formats.tables.layout import Layout, asides_in
from postille.core.formats.tables.sample import MISSING
from postille.core.formats.tables.spreadsheets import unguarded
from postille.core.i18n import _, ngettext, number
from postille.core.tagsets.catalogue import all_tagsets

GLUED = "no"
SAME_TOKEN = "^"
_COLUMNS = {
    Role.WORD: "form",
    Role.LEMMA: "lemma",
    Role.FEATS: "feats",
    Role.XPOS: "xpos",
    Role.NOTE: "note",
    Role.TOKEN: "token",
    Role.SPACE: "gap",
    Role.VERDICT: "verdict",
    Role.ERROR: "error",
    Role.SENTENCE: "sentence",
    Role.TEXT: "text",
    Role.ROUTE: "reached",
}
_CONTRACTION = re.compile(r"(au|du)(quel|dit)?|aux|des|(aux|des)(quel(le)?s|dite?s)", re.IGNORECASE)
_TEXT_MARKUP = re.compile(r"<(?:text|doc|meta)\b(?:[^<>]*?\b(?:id|name|title)=\"([^\"]*)\")?", re.IGNORECASE)
_FORMULA_ERRORS = ("#NAME?", "#NOM?", "#NOM ?", "#ERROR!")
_LONGEST_FOOTER = 8
_MOST_PARTS = 200


@dataclass
class WordRows:
    """Words with their gaps. Their columns of tags still bear the names of the table's columns."""

    words: Words
    numbers: Indices
    text_names: dict[int, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def keep(self, rows: Mask) -> None:
        if not rows.all():
            self.words, self.numbers = self.words.take(rows), self.numbers[rows]


def word_rows(source: Source, layout: Layout) -> WordRows:
    tags = layout.columns(Role.PREDICTION) + layout.columns(Role.REFERENCE)
    ours = is_ours(layout.header)
    asides = asides_in(layout.body)
    words = _with_markup(_named_cells(source, layout, tags, ours=ours), layout, asides)
    rows = WordRows(words, layout.body.numbers)
    wordless, spaces = words["form"] == 0, _white_space(words, tags)
    tagged = np.any([words[column] != 0 for column in tags], axis=0)
    footer = np.zeros(len(words), bool) if ours or not tags else _footer(rows, tags[0])
    broken = wordless & tagged & ~footer & ~spaces
    broken |= per_string(words, "form", re.compile("\n").search, bool)
    if broken.any():
        message = _(
            "This row has a tag but no proper word. If the word is a separator or starts with - or =, "
            "the spreadsheet lost it: type it again as text."
        )
        raise source.error(message, int(rows.numbers[broken.argmax()]))
    rows.notes += _notes(words, int(spaces.sum()), int(footer.sum()))
    marked = bool(words.where("markup", "s").any())
    rows.keep(~(wordless | spaces | asides | footer))
    if not len(rows.words):
        raise source.error(_("This file holds no words."))
    _join_contractions(rows, tags)
    _divide(rows, tags, marked=marked, spaced=Role.SPACE in layout.roles, blanks=not spaces.any())
    return rows


def _notes(words: Words, spaces: int, footer: int) -> list[str]:
    lost = int(per_string(words, "form", _FORMULA_ERRORS.__contains__, bool).sum())
    of_lost = ngettext(
        "{count} word reads #NAME?: the spreadsheet took it for a formula. Type it again as text.",
        "{count} words read #NAME?: the spreadsheet took them for formulas. Type them again as text.",
        lost,
    )
    of_spaces = ngettext(
        "{count} row holds only white space, tagged SPACE, and was left out.",
        "{count} rows hold only white space, tagged SPACE, and were left out.",
        spaces,
    )
    of_footer = ngettext(
        "The last row holds no tag and was taken as a footer.",
        "The last {count} rows hold no tags and were taken as a footer.",
        footer,
    )
    notes = (of_lost, lost), (of_spaces, spaces), (of_footer, footer)
    return [note.format(count=number(count)) for note, count in notes if count]


def _named_cells(source: Source, layout: Layout, tags: list[str], *, ours: bool) -> Words:
    cells, words = layout.body.cells, Words(len(layout.body))
    names = {layout.columns(role)[0]: name for role, name in _COLUMNS.items() if role in layout.roles}
    verbatim = source.is_archive or "\t" in source.head.partition("\n")[0]
    pyrrha = "morph" in layout.header and not source.is_archive and verbatim
    for column, name in (names | dict(zip(tags, tags, strict=True))).items():
        words = with_codes(words, name, cells[column], cells.vocabulary(column))
        if ours and (not verbatim or _guarded(cells.vocabulary(column).strings)):
            words = respelled(words, name, unguarded)
        elif pyrrha:
            words = respelled(words, name, lambda cell: re.sub(r'\\(["\\])', r"\1", cell))
        if not ours and name != "form":
            words = emptied(words, name, ("NA", "_", "<unknown>") if name == "lemma" else MISSING)
    return words


def _white_space(words: Words, tags: list[str]) -> Mask:
    """A script that prints each of spaCy's tokens prints line breaks and no-break spaces too."""
    shifted = per_string(words, "form", SPACE_TAGS.__contains__, bool)  # the tag, in the word's place
    spaces = np.zeros(len(words), bool)
    for column in tags:
        spaces |= per_string(words, column, SPACE_TAGS.__contains__, bool) & (shifted | (words["form"] == 0))
    return spaces | (shifted & (words[tags[0]] == 0)) if tags else spaces


def _guarded(cells: list[str]) -> bool:
    """Whether a spreadsheet has saved our CSV again in a form that needs no guard against formulas."""
    guarded = any(re.match(r"'[-=+@](\w|$)", cell) for cell in cells)
    return guarded and not any(cell.startswith(("-", "=", "+", "@")) for cell in cells)


def _with_markup(words: Words, layout: Layout, asides: Mask) -> Words:
    """Note on each word the strongest boundary that the SGML lines above it mark."""
    following = np.flatnonzero(~asides)
    places = np.flatnonzero(asides[: following[-1] if len(following) else 0])
    found: dict[str, dict[int, str]] = {"markup": {}, "markup_text": {}}
    owners = following[following.searchsorted(places)].tolist()
    for word, line in zip(owners, layout.body.cells.strings("0", places), strict=True):
        if text := _TEXT_MARKUP.match(line):
            found["markup_text"][word] = html.unescape(text[1] or "") or str(len(found["markup_text"]) + 1)
        elif element := re.match(r"</?(s|p)\b", line):
            found["markup"][word] = min(element[1], found["markup"].get(word, "s"))
    marked = words.copy()
    for column, values in found.items():
        marked.assign(np.array(list(values), int), Words.of(**{column: list(values.values())}))
    return marked


def _footer(rows: WordRows, column: str) -> Mask:
    """Totals and remarks under a table whose tags are known."""
    footer = np.zeros(len(rows.words), bool)
    first = max(len(footer) - _LONGEST_FOOTER - 1, 0)
    tags = rows.words.strings(column, slice(first, None))
    known = [rank for rank, tag in enumerate(tags, first) if any(t.spelling(tag) for t in all_tagsets())]
    if known and (start := known[-1] + 1) < len(footer):
        detached = rows.numbers[start] > rows.numbers[start - 1] + 1
        forms = rows.words.strings("form", slice(start, None))
        below = tags[start - first :]
        remarks = any(" " in form or form.lower().startswith("total") for form in forms)
        figures = all(not tag or re.match(r"[=0-9]", tag) for tag in below)
        if (detached and remarks) or (figures and (remarks or any(below))):
            footer[start:] = True
    return np.where(rows.words["markup"] == 0, footer, False)


def _join_contractions(rows: WordRows, tags: list[str]) -> None:
    """Ours have a column of their own. UDPipe gives them an untagged row above their two words."""
    words = rows.words
    if "token" in words:
        continued = words.where("token", SAME_TOKEN)
        ranks = np.arange(len(words))
        heads = np.maximum.accumulate(np.where(continued, 0, ranks))
        in_token = (words["token"][heads] != 0) & ~continued[heads] & (ranks - heads < _MOST_PARTS)
        part = (ranks - heads) * in_token
        token = words["token"] * (part == 0) * np.append(part[1:] == 1, False)
        rows.words = with_codes(words, "token", token, words.vocabulary("token")).with_columns(
            Words.of(part=part)
        )
    elif tags:
        untagged = np.all([words[column] == 0 for column in tags], axis=0)
        preposition = per_string(words, "form", lambda form: form.lower() in ("de", "à"), bool) & ~untagged
        ranges = per_string(words, "form", _CONTRACTION.fullmatch, bool) & untagged
        ranges = np.flatnonzero(ranges[:-2] & preposition[1:-1] & ~untagged[2:])
        token, part = np.zeros(len(words), np.int32), np.zeros(len(words), np.uint8)
        token[ranges + 1], part[ranges + 2] = words["form"][ranges], 1
        rows.words = with_codes(words, "token", token, words.vocabulary("form")).with_columns(
            Words.of(part=part)
        )
        rows.words = respelled(rows.words, "token", str)
        # The first word stands in for the range's row, so that no empty row seems to precede it.
        rows.words.assign(ranges + 1, Words.of(markup=["range"]))
        rows.keep(~np.isin(np.arange(len(words)), ranges))


def _divide(rows: WordRows, tags: list[str], *, marked: bool, spaced: bool, blanks: bool) -> None:
    """Sentences may be `marked` in SGML. A missing row may end one, unless `blanks` are the text's own."""
    words = rows.words
    opens_text = (_changes(words["text"]) | (words["markup_text"] != 0)) & (words["part"] == 0)
    for word in np.flatnonzero(opens_text).tolist():
        rows.text_names[word] = words.string("text", word) or words.string("markup_text", word)
    paragraphs, ranges = words.where("markup", "p"), words.where("markup", "range")
    if words["sentence"].any():
        opens = _changes(words["sentence"])
    elif marked:
        opens = (words["markup"] != 0) & ~ranges
    else:
        after_blank = (np.diff(rows.numbers, prepend=0) > 1 + ranges) & blanks
        opens = after_blanks_or_punctuation(words, after_blank, tags[0] if tags else "tag")
    words = with_sentences(words, opens | paragraphs)
    if spaced:
        words = respelled(words, "gap", lambda cell: "" if cell == GLUED else unescaped(cell))
    else:
        words = with_gap(with_french_gaps(words), tokens_before(words, paragraphs), PARAGRAPH)
    if "reached" in words:
        routes = {name: route for route, name in ROUTE_NAMES.items()}
        words = words.with_columns(
            Words.of(route=per_string(words, "reached", lambda r: routes.get(r, 0), int))
        )
    rows.words = without(words, "text", "sentence", "markup", "markup_text", "reached")


def _changes(codes: Indices) -> Mask:
    """Where a new value appears. An empty cell repeats the one above, as merged cells do."""
    filled = np.flatnonzero(codes)
    changed = np.zeros(len(codes), bool)
    changed[filled] = np.diff(codes[filled], prepend=0) != 0
    return changed
