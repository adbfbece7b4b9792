"""Running work in a child process, where it cannot hold up a window and can be stopped at any moment."""

import multiprocessing
import os
import pickle
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import TypeVar

from postille.core.errors import PostilleError
from postille.core.i18n import _
from postille.core.progress import Progress

Result = TypeVar("Result")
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
        _send_work(work, ours)
        while True:
            progress(share)
            if ours.poll(_POLL_SECONDS):
                kind, value = ours.recv()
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


def _send_work(work: object, child: Connection) -> None:
    """Arrays travel beside the pickle: copying them into it would hold every other thread up."""
    buffers: list[pickle.PickleBuffer] = []
    pickled = pickle.dumps(work, protocol=5, buffer_callback=buffers.append)
    child.send((pickled, len(buffers)))
    for buffer in buffers:
        child.send_bytes(buffer.raw())


def _serve(parent: Connection) -> None:
    _die_with_parent()
    try:
        pickled, count = parent.recv()
        work = pickle.loads(pickled, buffers=[bytearray(parent.recv_bytes()) for _buffer in range(count)])
        parent.send(("done", work(lambda share: parent.send(("progress", share)))))
    except PostilleError as error:
        parent.send(("failed", error))
    except Exception:
        parent.send(("failed", RuntimeError(traceback.format_exc())))
