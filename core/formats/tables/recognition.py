"""Whether a text file is a table of words. Prose has commas too, and dialogues and lists have tabs."""

import re

from postille.core.formats.limits import MAX_COLUMNS
from postille.core.formats.options import Role
from postille.core.formats.source import Source
from postille.core.formats.tables.delimited import SPACE, separator_of
from postille.core.formats.tables.layout import Layout, asides_in, layout_of
from postille.core.formats.tables.sample import Sample
from postille.core.formats.tables.table import sample_of

# Not a speaker's code, a number, a time or a bullet.
_WORD = re.compile(r"[^\W\d_]{2}[^\d:]*")


def is_table(source: Source, *, announced: bool) -> bool:
    """It takes tags, a header, or a file that is `announced` as a table by its name or by the user."""
    separator = separator_of(source.head)
    if not announced and any(line.count(separator) >= MAX_COLUMNS for line in source.head.split("\n")):
        return False  # a long paragraph
    table = sample_of(source)
    if table is None or table.width < 2:
        return False
    layout, rows = layout_of(table), table.take(~asides_in(table))
    columns = [Sample(rows, rank) for rank in range(table.width)]
    spoken = Role.WORD in layout.roles and columns[layout.roles.index(Role.WORD)].spoken
    if spoken and not (announced or layout.header):
        return False  # the speakers P, I and N are tags too
    # In a line or two of prose, "et" and "nom" spell tags and line up by chance.
    several = len(rows) > 1 or table.width == 2
    tagged = any(
        c.known_tags and c.full and (len(c.counts) > 2 or (several and c.coded)) for c in columns[1:]
    )
    headed = bool(layout.header) and len(layout.body) > 1
    delimited = separator != SPACE and (announced or separator == "\t" or headed)
    if layout.convincing and (tagged or delimited):
        return True
    if (rows.filled() > 1).sum() < 0.8 * len(rows):
        return False
    own_tags = _has_own_tags(layout, columns)
    if separator == SPACE:
        coded = any(column.full and column.share(str.isupper) > 0.7 for column in columns[1:3])
        paired = (rows.filled() <= 3).mean() > 0.9 and columns[0].share(str.isupper) < 0.5
        return bool(coded and paired and len(rows) > 4 and not layout.doubt and own_tags)
    return announced or (separator == "\t" and own_tags)


def _has_own_tags(layout: Layout, columns: list[Sample]) -> bool:
    """Tags of no known tagset are fewer than their words, whereas speakers are fewer than their lines."""
    if not {Role.WORD, Role.PREDICTION} <= {*layout.roles}:
        return False
    words, tags = (columns[layout.roles.index(role)] for role in (Role.WORD, Role.PREDICTION))
    return words.short and words.share(_WORD.fullmatch) >= 0.3 and len(tags.counts) <= len(words.counts)
