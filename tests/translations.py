"""The messages of the source. `python -m tests.translations FOLDER...` prints those that lack French."""

import ast
import sys
from pathlib import Path

import polib

from postille.core.i18n import french_catalogue

ROOT = Path(__file__).parents[1]
MARKERS = {"_": 1, "N_": 1, "ngettext": 2}


def sources(*places):
    paths = [ROOT / place for place in places or ("core", "gui")]
    return [file for path in paths for file in ([path] if path.is_file() else sorted(path.rglob("*.py")))]


def calls(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call):
            yield getattr(node.func, "id", getattr(node.func, "attr", "")), node


def messages(*places):
    """Each message as a tuple: its singular, then its plural if it has one."""
    found = (
        tuple(argument.value for argument in node.args[: MARKERS[name]])
        for file in sources(*places)
        for name, node in calls(file)
        if name in MARKERS and isinstance(node.args[0], ast.Constant)
    )
    return list(dict.fromkeys(found))


if __name__ == "__main__":
    for singular, *plural in messages(*sys.argv[1:]):
        if singular not in french_catalogue():
            forms = {"msgid_plural": plural[0], "msgstr_plural": {0: "", 1: ""}} if plural else {}
            print(polib.POEntry(msgid=singular, **forms).__unicode__(wrapwidth=0))
