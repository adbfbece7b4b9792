"""How long work reports its progress and learns that it should stop."""

from collections.abc import Callable
from typing import Protocol, TypeVar

Result = TypeVar("Result")

# Called with the share done, from 0 to 1. It raises Cancelled when the user gives up.
Progress = Callable[[float], None]


class Cancelled(Exception):
    """The user stopped the work."""


def no_progress(share: float) -> None:
    """The default, for callers that do not watch."""


class Wait(Protocol):
    """Runs long work and returns its result. A window's own keeps the window alive meanwhile."""

    def __call__(self, work: Callable[[Progress], Result], /) -> Result: ...


def without_waiting(work: Callable[[Progress], Result]) -> Result:
    return work(no_progress)


def portion(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a step that takes the whole from `start` to `end`."""
    return lambda share: progress(start + share * (end - start))


def stage(progress: Progress, rank: int, count: int) -> Progress:
    """The progress of one step among several of the same length."""
    return portion(progress, rank / count, (rank + 1) / count)
