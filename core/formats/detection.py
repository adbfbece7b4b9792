"""Telling a file's format from its content."""

import re

from postille.core.formats.source import Source


def detect(source: Source) -> str:
    if source.magic.startswith(b"SQLite format 3"):
        return "postille"
    if re.search(r"^1(-\d+)?\t", source.head, re.MULTILINE):
        return "conllu"
    return "text"
