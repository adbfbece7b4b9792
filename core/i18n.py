"""French and English for the window, the command line and the reports alike.

Messages are written in English inside `_`, `ngettext` or `N_`, as plain literals, and translated in
`resources/translations/fr/*.po`. Qt's own mechanism is not used because `core` must work without Qt.
"""

import os
from functools import cache

from postille.resources import FOLDER

LANGUAGES = {"en": "English", "fr": "Français"}
UNDEFINED = "–"
_VARIABLES = ("POSTILLE_LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_NARROW_SPACE = "\u202f"


@cache
def language() -> str:
    wanted = next(filter(None, map(os.environ.get, _VARIABLES)), "en")
    return "fr" if wanted.lower().startswith("fr") else "en"


def set_language(code: str) -> None:
    # Through the environment, so that child processes speak the same language.
    os.environ["POSTILLE_LANGUAGE"] = code
    language.cache_clear()


@cache
def french_catalogue() -> dict[str, list[str]]:
    """Each English message with its French singular, then its plural if it has one."""
    import polib

    return {
        entry.msgid: [*entry.msgstr_plural.values()] or [entry.msgstr]
        for path in sorted((FOLDER / "translations" / "fr").glob("*.po"))
        for entry in polib.pofile(path.read_text(encoding="utf-8"))
        if entry.translated()
    }


def _(message: str) -> str:
    return french_catalogue().get(message, [message])[0] if language() == "fr" else message


def ngettext(singular: str, plural: str, count: int) -> str:
    if language() == "fr" and singular in french_catalogue():
        return french_catalogue()[singular][-1 if count > 1 else 0]
    return singular if count == 1 else plural


def N_(message: str) -> str:
    """Mark a message that is declared as data and given to `_` when shown."""
    return message


def number(value: float | None, decimals: int = 0) -> str:
    """1,234.5 or 1 234,5; a dash for None and NaN."""
    if value is None or value != value:
        return UNDEFINED
    written = f"{value:,.{decimals}f}"
    return written.replace(",", _NARROW_SPACE).replace(".", ",") if language() == "fr" else written


def percent(ratio: float | None, decimals: int = 1) -> str:
    """63.2% or 63,2 %; a dash for None and NaN."""
    if ratio is None or ratio != ratio:
        return UNDEFINED
    return number(100 * ratio, decimals) + (_NARROW_SPACE if language() == "fr" else "") + "%"
