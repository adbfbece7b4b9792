"""Running work in a child process, where it cannot hold up a window and can be stopped at any moment."""

import multiprocessing
import os
import pickle
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar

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
        _send(work, ours)
        while True:
            progress(share)
            if ours.poll(_POLL_SECONDS):
                kind, value = _receive(ours)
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


def _send(message: object, connection: Connection) -> None:
    """Arrays travel beside the pickle: copying them into it would hold every other thread up."""
    buffers: list[pickle.PickleBuffer] = []
    pickled = pickle.dumps(message, protocol=5, buffer_callback=buffers.append)
    connection.send((pickled, len(buffers)))
    for buffer in buffers:
        connection.send_bytes(buffer.raw())


def _receive(connection: Connection) -> Any:
    pickled, count = connection.recv()
    return pickle.loads(pickled, buffers=[bytearray(connection.recv_bytes()) for _buffer in range(count)])


def _serve(parent: Connection) -> None:
    _die_with_parent()
    try:
        work = _receive(parent)
        _send(("done", work(lambda share: _send(("progress", share), parent))), parent)
    except PostilleError as error:
        _send(("failed", error), parent)
    except Exception:
        _send(("failed", RuntimeError(traceback.format_exc())), parent)
