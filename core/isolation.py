"""Running work in a child process, where it cannot hold up a window and can be stopped at any moment."""

import multiprocessing
import os
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection

from postille.core.errors import PostilleError
from postille.core.i18n import _
from postille.core.progress import Progress, Result
from postille.core.transfer import receive, send

_POLL_SECONDS = 0.05


def run_isolated(work: Callable[[Progress], Result], progress: Progress) -> Result:
    """Wait for `work`, relaying its progress and its failure. It and its result must be picklable."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    child = context.Process(target=_serve, args=(theirs,))
    child.start()
    theirs.close()
    share = 0.0
    try:
        send(work, ours)
        while True:
            progress(share)
            if ours.poll(_POLL_SECONDS):
                kind, value = receive(ours)
                if kind == "done":
                    return value  # type: ignore[no-any-return]
                if kind == "failed":
                    raise value
                share = value
    except (EOFError, ConnectionError):
        message = _("The work stopped unexpectedly, perhaps for lack of memory. Nothing was changed.")
        raise PostilleError(message) from None
    finally:
        child.kill()
        child.join()
        ours.close()


def _die_with_parent() -> None:
    """A killed window must leave nothing running."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _serve(parent: Connection) -> None:
    _die_with_parent()
    try:
        work = receive(parent)
        send(("done", work(lambda share: send(("progress", share), parent))), parent)
    except PostilleError as error:
        send(("failed", error), parent)
    except Exception:
        send(("failed", RuntimeError(traceback.format_exc())), parent)
