"""Large objects between processes, a piece at a time: one long copy would hold up every other thread."""

import io
import pickle
from multiprocessing.connection import Connection
from types import SimpleNamespace
from typing import Any

import numpy as np

from postille.core.long_text import PIECE, in_pieces, joined_gradually


def send(message: object, connection: Connection) -> None:
    arrays: list[pickle.PickleBuffer] = []
    # A list, because one buffer that grows is now and then moved whole.
    frames: list[bytes] = []
    _Pickler(SimpleNamespace(write=frames.append), protocol=5, buffer_callback=arrays.append).dump(message)
    buffers = [array.raw() for array in arrays]
    connection.send([sum(map(len, frames)), *map(len, buffers)])
    for buffer in [memoryview(frame) for frame in frames] + buffers:
        for start in range(0, len(buffer), PIECE):
            connection.send_bytes(buffer[start : start + PIECE])


def receive(connection: Connection) -> Any:
    pickled, (length, *sizes) = _Frames(), connection.recv()
    while pickled.tell() < length:
        pickled.write(connection.recv_bytes())
    pickled.seek(0)
    arrays = [np.empty(size, np.uint8).data for size in sizes]
    for array in arrays:
        for start in range(0, len(array), PIECE):
            connection.recv_bytes_into(array, start)
    return _Unpickler(pickled, buffers=arrays).load()


class _Pickler(pickle.Pickler):
    def persistent_id(self, value: object) -> list[str] | None:
        if type(value) is str and len(value) > PIECE:
            return list(in_pieces(value, 0, len(value)))
        return None


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, pieces: list[str]) -> str:
        return joined_gradually(pieces)


class _Frames(io.BytesIO):
    """Reading each frame of a pickle through Python gives the other threads a turn."""

    def read(self, size: int | None = -1, /) -> bytes:
        return super().read(size)
