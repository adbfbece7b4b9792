"""`postille [FILE...]`. It imports Qt late, since child processes import this module too."""

import argparse
import sys
from pathlib import Path

from postille.core.i18n import _
from postille.gui.system_check import what_is_missing


def main() -> int:
    parser = argparse.ArgumentParser("postille", description=_("Open the window of Postille."))
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help=_("texts, tagged files or a project")
    )
    files = parser.parse_args().files
    if problem := what_is_missing():
        print(f"postille: {problem}", file=sys.stderr)
        return 2
    from postille.gui.application import run

    return run(files)
