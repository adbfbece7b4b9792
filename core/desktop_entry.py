"""Adding Postille to the applications menu of a Linux desktop, for this user alone."""

import os
import re
import sys
from pathlib import Path

from platformdirs import user_data_path

from postille.core.atomic import replacing
from postille.resources import FOLDER


def install_desktop_entry() -> Path:
    icons = FOLDER / "icons"
    launcher = os.environ.get("POSTILLE_LAUNCHER") or str(Path(sys.argv[0]).absolute())
    entry = (icons / "postille.desktop").read_text(encoding="utf-8")
    entry = entry.replace("Exec=postille", f"Exec={_quoted(launcher)}")
    entry = entry.replace("Icon=postille", f"Icon={icons / 'postille.svg'}")
    path = user_data_path("applications", ensure_exists=True) / "postille.desktop"
    with replacing(path) as draft:
        draft.write_text(entry, encoding="utf-8")
    return path


def _quoted(argument: str) -> str:
    """An argument of Exec is escaped twice: as a quoted word, then as a string value."""
    word = re.sub(r'(["`$\\])', r"\\\1", argument)
    return '"' + word.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%") + '"'
