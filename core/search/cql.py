"""The Corpus Query Language of TXM and the Corpus Workbench: `[word="que"][pos="PRON"]`."""

import re
from collections.abc import Callable
from typing import TypeVar

from postille.core.errors import InputError
from postille.core.i18n import _
from postille.core.search.query import (
    AllOf,
    AnyOf,
    Branch,
    Choice,
    Condition,
    Matches,
    Not,
    Pattern,
    Query,
    Repeat,
    Series,
    column_named,
    unknown_attribute,
)

MAX_NESTING = 20
MAX_REPEATS = 1000

# Word processors turn straight quotes into curly ones or guillemets.
_QUOTED = r"""(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|“([^”]*)”|«\s*([^»]*?)\s*»)"""
_QUANTIFIERS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
_Part = TypeVar("_Part")


def is_cql(typed: str) -> bool:
    """Whether this is a query, and not a bracket or a quote looked for in the text."""
    return (
        bool(re.match(r"""[\s(@]*(\[\s*($|[\]!(]|\w+\s*!?=)|["“].+["”])""", typed)) and typed.strip() != "["
    )


def parse_cql(typed: str) -> Query:
    return _Parser(typed).query()


class _Parser:
    def __init__(self, typed: str) -> None:
        self._typed = typed
        self._position = 0
        self._depth = 0

    def query(self) -> Query:
        branches = self._separated(r"\|", lambda: Branch.of(*self._series()))
        within = self._accept(r"within\s+(s|sentence|text)\b")
        self._expect(r";?\s*$", '[word="…"]')
        return Query(branches, within_sentence=bool(within and within[1] != "text"))

    def _series(self) -> tuple[list[Pattern], int | None]:
        patterns: list[Pattern] = []
        target = None
        while not patterns or self._accept(r"""(?=[@\[("'“«])"""):
            if target is None and not self._depth and self._accept("@"):
                target = len(patterns)
            patterns.append(self._repeated(self._element()))
        return patterns, target

    def _element(self) -> Pattern:
        if self._accept(r"\("):
            options = self._nested(lambda: self._separated(r"\|", lambda: Series(tuple(self._series()[0]))))
            self._expect(r"\)", ")")
            return Choice(options)
        if self._accept(r"\[\s*\]"):
            return AllOf()
        if self._accept(r"\["):
            condition = self._condition()
            self._expect(r"\]", "]")
            return condition
        return self._value("form", '[word="…"]')

    def _repeated(self, pattern: Pattern) -> Pattern:
        if sign := self._accept(r"[?*+]"):
            return Repeat(pattern, *_QUANTIFIERS[sign[0]])
        if bounds := self._accept(r"\{\s*(\d*)\s*(,?)\s*(\d*)\s*\}"):
            least = int(bounds[1] or 0)
            most = int(bounds[3]) if bounds[3] else None if bounds[2] else least
            if not least <= (least if most is None else most) <= MAX_REPEATS:
                message = _("Write a repetition as in {{1,3}}, up to {limit}.")
                raise InputError(message.format(limit=MAX_REPEATS))
            return Repeat(pattern, least, most)
        return pattern

    def _condition(self) -> Condition:
        return AnyOf(self._separated(r"\|", lambda: AllOf(self._separated("&", self._comparison))))

    def _comparison(self) -> Condition:
        if self._accept("!"):
            return Not(self._nested(self._comparison))
        if self._accept(r"\("):
            condition = self._nested(self._condition)
            self._expect(r"\)", ")")
            return condition
        name = self._expect(r"\w+", 'word="…"')[0]
        if (column := column_named(name)) is None:
            raise unknown_attribute(name)
        negated = self._expect("!?=", "=")[0] == "!="
        value = self._value(column, '"…"')
        return Not(value) if negated else value

    def _value(self, column: str, expected: str) -> Matches:
        quoted = self._expect(_QUOTED, expected)
        expression = next(group for group in quoted.groups() if group is not None)
        flags = found[0] if (found := self._accept("%[cdl]+")) else ""
        return Matches(
            column, re.escape(expression) if "l" in flags else expression, "c" in flags, "d" in flags
        )

    def _separated(self, separator: str, read: Callable[[], _Part]) -> tuple[_Part, ...]:
        parts = [read()]
        while self._accept(separator):
            parts.append(read())
        return tuple(parts)

    def _nested(self, read: Callable[[], _Part]) -> _Part:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise InputError(_("This search has too many nested brackets. Simplify it."))
        part = read()
        self._depth -= 1
        return part

    def _accept(self, expression: str) -> re.Match[str] | None:
        self._position = len(self._typed) - len(self._typed[self._position :].lstrip())
        if found := re.compile(expression).match(self._typed, self._position):
            self._position = found.end()
        return found

    def _expect(self, expression: str, expected: str) -> re.Match[str]:
        if found := self._accept(expression):
            return found
        message = _("Expected {expected} at character {position} of the search.")
        raise InputError(message.format(expected=expected, position=self._position + 1))
