"""Passages that stay in the text, but are neither tagged, scored nor exported."""

import re
from collections.abc import Iterable

from postille.core.corpus.text import Corpus
from postille.core.project.edits import Rewrite

Span = tuple[int, int]

_GUTENBERG_START = re.compile(r"\*\*\* ?START OF TH\w+ PROJECT GUTENBERG[^*]*\*\*\*|DEBUT DU FICHIER.*")
_GUTENBERG_END = re.compile(
    r"^(End of (the )?Project Gutenberg|\*\*\* ?END OF TH\w+ PROJECT GUTENBERG|-+ FIN DU FICHIER)",
    re.MULTILINE,
)
_LONGEST_BOILERPLATE = 30_000
_MOST_TEXTS_SEARCHED = 100


def exclude(corpus: Corpus, *spans: Span) -> Rewrite:
    return _with_excluded(corpus, merged([*corpus.excluded, *spans]))


def include(corpus: Corpus, span: Span) -> Rewrite:
    return _with_excluded(corpus, [other for other in corpus.excluded if other != span])


def excluded_near(corpus: Corpus, offset: int) -> Span | None:
    """The passage that holds this character, or else the closest one."""
    return min(corpus.excluded, key=lambda span: max(span[0] - offset, offset - span[1] + 1, 0), default=None)


def merged(spans: Iterable[Span]) -> list[Span]:
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and start <= result[-1][1]:
            result[-1] = result[-1][0], max(end, result[-1][1])
        elif start < end:
            result.append((start, end))
    return result


def boilerplate(corpus: Corpus) -> list[Span]:
    """The headers and licences that Project Gutenberg and ABU put around a book."""
    spans = []
    for text in corpus.texts[:_MOST_TEXTS_SEARCHED]:
        reach = min(_LONGEST_BOILERPLATE, text.end - text.start)
        if header := _GUTENBERG_START.search(corpus.content, text.start, text.start + reach):
            spans.append((text.start, header.end()))
            if footer := _GUTENBERG_END.search(corpus.content, max(text.end - reach, header.end()), text.end):
                spans.append((footer.start(), text.end))
    return spans


def _with_excluded(corpus: Corpus, spans: list[Span]) -> Rewrite:
    end = len(corpus.content)
    return Rewrite(end, end, "", corpus.texts, tuple(spans))
