"""How long work reports its progress and learns that it should stop."""

from collections.abc import Callable

# Called with the share done, from 0 to 1. It raises Cancelled when the user gives up.
Progress = Callable[[float], None]


class Cancelled(Exception):
    """The user stopped the work."""


def no_progress(share: float) -> None:
    """The default, for callers that do not watch."""


def stage(progress: Progress, rank: int, count: int) -> Progress:
    """The progress of one step among several."""
    return lambda share: progress((rank + share) / count)
