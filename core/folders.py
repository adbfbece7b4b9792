"""Where Postille keeps the user's own files."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder(name: str = "") -> Path:
    """A folder of the user's data, created on demand. POSTILLE_HOME moves them all."""
    folder = Path(os.environ.get("POSTILLE_HOME") or user_data_path("Postille", appauthor=False)) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder
