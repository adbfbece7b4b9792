import ast
import re
from collections import Counter
from string import Formatter

import polib

from postille.core.i18n import french_catalogue, ngettext, number, percent, set_language
from postille.resources import FOLDER
from tests.translations import MARKERS, calls, messages, sources

# Calls that put their text on screen.
SHOWING = {
    *("Label", "LiveLabel", "QLabel", "QPushButton", "QCheckBox", "QRadioButton", "QGroupBox", "button"),
    *(
        "setText",
        "setToolTip",
        "setWindowTitle",
        "setAccessibleName",
        "setPlaceholderText",
        "addTab",
        "addRow",
    ),
    *("say", "InputError", "StorageError", "PostilleError"),
}
SAME_IN_BOTH = {"Postille", "BLEU", "chrF"}


def fields(message):
    return {name for _text, name, _format, _conversion in Formatter().parse(message) if name is not None}


def test_every_message_has_french_with_the_same_fields():
    catalogue = french_catalogue()
    assert [forms[0] for forms in messages() if forms[0] not in catalogue] == []
    for forms in messages():
        assert len(catalogue[forms[0]]) >= len(forms), forms
        assert fields(catalogue[forms[0]][len(forms) - 1]) == fields(forms[-1]), forms


def test_the_catalogues_hold_each_message_once_and_nothing_else():
    files = (FOLDER / "translations" / "fr").glob("*.po")
    entries = Counter(
        entry.msgid for file in files for entry in polib.pofile(file.read_text(encoding="utf-8"))
    )
    assert [message for message, count in entries.items() if count > 1] == []
    assert entries.keys() - {forms[0] for forms in messages()} == set()


def test_no_text_escapes_translation():
    escaped = []
    for file in sources():
        for name, call in calls(file):
            for argument in call.args if name in SHOWING else ():
                parts = argument.values if isinstance(argument, ast.JoinedStr) else [argument]
                text = "".join(str(part.value) for part in parts if isinstance(part, ast.Constant))
                if set(re.findall(r"[A-Za-z]{3,}", text)) - SAME_IN_BOTH:
                    escaped.append(f"{file.name}:{call.lineno}")
            if name in MARKERS and isinstance(call.args[0], ast.JoinedStr | ast.BinOp):
                escaped.append(f"{file.name}:{call.lineno}")
    assert escaped == []


def test_numbers_and_plurals_follow_the_language():
    assert (number(1234.5, 1), percent(0.6316), percent(None)) == ("1,234.5", "63.2%", "–")
    assert ngettext("{count} word", "{count} words", 0) == "{count} words"
    set_language("fr")
    assert (number(1234.5, 1), percent(0.6316)) == ("1\u202f234,5", "63,2\u202f%")
    assert [ngettext("{count} word", "{count} words", count) for count in (0, 2)] == [
        "{count} mot",
        "{count} mots",
    ]
