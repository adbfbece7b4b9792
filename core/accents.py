"""Letters without their accents, for searches, table headers and the tagger's training alike."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")


def unaccented(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text))
