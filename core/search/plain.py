"""Searches as most users type them: `que`, `que/PRON`, `*ment`, `lemma:être /VERB`, `status:unsure`."""

import re
from dataclasses import dataclass

from postille.core.search.folding import fold
from postille.core.search.query import AllOf, Branch, Choice, Matches, Pattern, Query, Series, column_named

# `l'abîme` and `viens-tu` are typed as one word, and taggers cut them in several ways.
_WAYS_TO_CUT = (
    r"-t-[\w*]+|-?[\w*]+'?|.",
    r"-t|-?[\w*]+'?|.",
    r"[\w*]+'?|.",
    r"[\w*][\w*-]*'?|.",
    r"[\w*][\w*'-]*|.",
)


@dataclass(frozen=True)
class Spelling:
    """How closely the words must be spelt as typed."""

    match_case: bool = False
    match_accents: bool = False


def parse_plain(typed: str, spelling: Spelling) -> Query:
    """Terms are neighbouring words. The first is selected, or the one marked with @."""
    terms = fold(typed).split()
    target = next((rank for rank, term in enumerate(terms) if term.startswith("@") and term != "@"), None)
    if target is not None:
        terms[target] = terms[target][1:]
    return Query((Branch.of([_term(term, spelling) for term in terms], target),))


def _term(term: str, spelling: Spelling) -> Pattern:
    # A slash or a colon may well belong to the word, as in `km/h`: the literal reading always counts.
    cuts = dict.fromkeys([(term,), *(tuple(re.findall(way, term)) for way in _WAYS_TO_CUT)])
    if "*" in term:
        cuts = {(term,): None}
    readings: list[Pattern] = [
        Series(tuple(_wildcards("form", piece, spelling) for piece in pieces)) for pieces in cuts
    ]
    facets = [_facet(facet, rank, spelling) for rank, facet in enumerate(term.split("/")) if facet]
    if any(facet.column != "form" or facet.expression != re.escape(term) for facet in facets):
        readings.append(AllOf(tuple(facets)))
    return Choice(tuple(readings))


def _facet(facet: str, rank: int, spelling: Spelling) -> Matches:
    name, _colon, value = facet.partition(":")
    column = column_named(name) if value else None
    if column is None:
        column, value = "tag" if rank else "form", facet
    if column in ("feats", "note") and value != "*":
        value = f"*{value}*"
    return _wildcards(column, value, spelling if column in ("form", "lemma") else Spelling())


def _wildcards(column: str, value: str, spelling: Spelling) -> Matches:
    expression = ".+" if value == "*" else ".*".join(map(re.escape, re.split(r"\*+", value)))
    return Matches(column, expression, not spelling.match_case, not spelling.match_accents)
