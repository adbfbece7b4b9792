"""Work over a whole layer: done at once when the layer is short, so that the next key finds it done."""

from collections.abc import Callable

from postille.core.progress import Progress, Result, no_progress
from postille.gui.workspace import Workspace

_WORDS_AT_ONCE = 60_000


def compute(
    workspace: Workspace,
    title: str,
    work: Callable[[Progress], Result],
    done: Callable[[Result], object],
    *,
    key: str,
) -> None:
    if len(workspace.words) > _WORDS_AT_ONCE:
        workspace.jobs.start(title, work, done, key=key)
    else:
        workspace.jobs.cancel_key(key)
        done(work(no_progress))
