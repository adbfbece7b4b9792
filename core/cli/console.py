"""Progress and messages, on standard error so that results can be piped."""

import sys

from postille.core.i18n import percent


def say(message: str) -> None:
    print(message, file=sys.stderr)


def show_progress(share: float) -> None:
    if sys.stderr.isatty():
        # The cursor goes back to the margin, so that the next line covers this one.
        print(percent(share, 0).ljust(6) if share < 1 else " " * 6, end="\r", file=sys.stderr, flush=True)
