"""What people and tools call the columns of a table of words, in French and in English."""

import re
from enum import Enum, auto

from postille.core.formats.options import Role
from postille.core.formats.tables.table import folded


class Vague(Enum):
    """Names whose role depends on the other columns."""

    TAG = auto()
    CORRECT = auto()  # the right tag, or whether the tag is right
    TEXT = auto()  # the word, or the name of its text


Meaning = Role | Vague | None

_OUR_HEADER = {"sentence", "word", "tag", "space after"}
_OF = r"(?: (?:de la|de l|du|de|of the))?"
_TAG = r"(?:u?pos(?: ?tags?)?|tags?|etiquettes?|labels?|cat(?:egories?|egory)?|c?postag|frpos|part of speech)"
_CHECKED = r"verif\w*|valid\w*|check\w*|reviewed|relue?|revue?"
_ANSWERS = "o n|y n|v f|oui non|yes no|vrai faux|true false|1 0|0 1"  # as in "Correct (o/n)"

# The first that matches the whole name wins.
_NAMES: dict[Role | Vague, str] = {
    Role.IGNORE: r"|n|no|id|index|rang|numero|(?:token|word|mot|paragraph) (?:id|reference|index)|gloss"
    r"|head.*|dep.*|misc|.*\b(?:proba\w*|confi[ad]\w*|score|context\w*)\b.*",
    Role.WORD: r"mots?(?: formes?)?|words?(?: forms?)?|wordforms?|formes?|forms?|tokens?(?: texte?)?|jetons?"
    r"|occurrences?|graphies?|orth|surface",
    Role.LEMMA: r".*\blemm(?:e|a|ata)s?\b.*",
    Role.FEATS: r"feats?|features|traits?(?: morpho\w*)?|morph\w*|msd",
    Role.XPOS: r"xpos(?:tag)?",
    Role.SENTENCE: rf"(?:(?:id|n|no|num|numero){_OF} )?(?:sent(?:ence)?s?|phrases?)(?: (?:id|n|no|num\w*))?",
    Role.TEXT: r"doc(?:ument)?(?: id| name)?|text id|fichier|file(?: ?name)?|oeuvre|œuvre",
    Role.NOTE: r"notes?|comment\w*|remarques?|remarks?|observations?",
    Role.TOKEN: r"contraction",
    Role.SPACE: r"space after",
    Role.ROUTE: r"reached",
    Role.VERDICT: r"verdicts?|status|statut|ok(?: n?ok| ko)?|n?ok n?ok|eval\w*|resultat|result|jugement"
    rf"|{_ANSWERS}",
    Role.ERROR: r"(?:is )?(?:erreurs?|errors?|faux|fausse|fautes?|wrong|incorrecte?|nok|ko)",
    Vague.CORRECT: rf"correcte?s?|justes?|exacte?|right|bon|good|{_CHECKED}",
    Vague.TEXT: r"texte?s?",
    Role.REFERENCE: r".*\b(?:ref\w*|gold|corr[ei]\w*|attendu\w*|expected|true|truth|vraie?|verite|reel\w*"
    r"|actual|manu[ae]l\w*|huma?i?ne?|bonne|juste|right|annotat(?:eur|rice|or)\w*|etalon|oracle)\b.*",
    Role.PREDICTION: r".*\b(?:pred\w*|auto\w*|syst\w*|spacy|tree ?tagger|tagger|etiqueteur|stanza|udpipe|melt"
    r"|talismane|machine|modele?|obtenu\w*|propos\w*|hyp\w*|output|sortie)\b.*",
    Vague.TAG: rf"(?:{_TAG}|nature|classe|class|partie du discours)(?: \w+)?|(?:token|mot|word) {_TAG}",
}
_PATTERNS = {meaning: re.compile(pattern) for meaning, pattern in _NAMES.items()}
_LONGEST_NAME = 60


def meaning_of(name: str) -> Meaning:
    if len(name) > _LONGEST_NAME:
        return None
    plain = folded(re.sub(r"(?<=\w) *\(s\)", "", name))
    plain = re.sub(rf" (?:{_ANSWERS})$", "", plain)
    return next((meaning for meaning, pattern in _PATTERNS.items() if pattern.fullmatch(plain)), None)


def is_ours(header: list[str]) -> bool:
    return _OUR_HEADER.issubset(map(folded, header))


def asks_if_right(name: str) -> bool:
    return meaning_of(name) is Vague.CORRECT or folded(name) == "ok"


def asks_if_checked(name: str) -> bool:
    return re.fullmatch(rf"(?:{_CHECKED})(?: (?:{_ANSWERS}))?", folded(name)) is not None


def names_corrections(name: str) -> bool:
    """Whether the name announces a column that is filled only where the tagger was wrong."""
    return re.search(r"\b(correction|corrig|corrected)", folded(name)) is not None
