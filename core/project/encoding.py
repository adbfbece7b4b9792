"""How values become the blobs of a project file: JSON or little-endian arrays, under Zstandard."""

import base64
import json
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import zstandard
from numpy.typing import NDArray

from postille.core.corpus.columns import holds_strings
from postille.core.corpus.layer import Kind, LayerInfo
from postille.core.corpus.text import Corpus, Text
from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Words
from postille.core.long_text import joined_gradually
from postille.core.project.edits import Assign, Describe, Rewrite, Splice, SpliceEach

# These names and their fields are part of the file format.
_RECORDS = {
    record.__name__: record
    for record in (Assign, Splice, SpliceEach, Describe, Rewrite, LayerInfo, Corpus, Text)
}
_TYPE = "$postille"
_PIECE_LENGTH = 65_536


def pack_array(array: NDArray[Any]) -> bytes:
    return _compress(array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes())


def unpack_array(blob: bytes, like: NDArray[Any]) -> NDArray[Any]:
    flat = np.frombuffer(zstandard.decompress(blob), like.dtype.newbyteorder("<"))
    return flat.reshape(-1, *like.shape[1:])


def pack(value: object, set_aside: Callable[[Any], Any] = lambda value: value) -> bytes:
    default = partial(_to_json, set_aside)
    written = json.dumps(value, default=default, ensure_ascii=False, separators=(",", ":"))
    return _compress(written.encode("utf-8", "surrogatepass"))


def pack_in_pieces(value: object) -> tuple[bytes, list[bytes]]:
    """Long arrays, strings and lists go to blobs of their own.

    Encoding one huge JSON text would hold up every other thread, and take several times the memory.
    """
    pieces: list[bytes] = []

    def set_aside(long: Any) -> Any:
        if not isinstance(long, np.ndarray | str | list) or len(long) <= _PIECE_LENGTH:
            return long
        first = len(pieces)
        for start in range(0, len(long), _PIECE_LENGTH):
            piece = long[start : start + _PIECE_LENGTH]
            pieces.append(pack_array(piece) if isinstance(piece, np.ndarray) else pack(piece))
        return {_TYPE: "pieces", "like": long[:0], "first": first, "stop": len(pieces)}

    return pack(value, set_aside), pieces


def unpack(blob: bytes, pieces: Sequence[bytes] = ()) -> Any:
    return json.loads(zstandard.decompress(blob), object_hook=partial(_from_json, pieces))


def _compress(raw: bytes) -> bytes:
    # The checksum turns a damaged file into an error instead of wrong tags.
    return zstandard.ZstdCompressor(level=1, write_checksum=True).compress(raw)


def _to_json(set_aside: Callable[[Any], Any], value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray):
        raw = base64.b64encode(value.tobytes()).decode()
        return {_TYPE: "array", "dtype": value.dtype.str, "shape": value.shape, "bytes": raw}
    if isinstance(value, Words):
        words = value.compacted()
        arrays = {column: set_aside(words[column]) for column in words.columns}
        strings = {
            column: set_aside(words.vocabulary(column).strings) for column in arrays if holds_strings(column)
        }
        return {_TYPE: "Words", "length": len(words), "arrays": arrays, "strings": strings}
    record = {field.name: set_aside(getattr(value, field.name)) for field in fields(value)}
    return {_TYPE: type(value).__name__} | record


def _from_json(pieces: Sequence[bytes], record: dict[str, Any]) -> Any:
    kind = record.pop(_TYPE, None)
    if kind is None:
        return record
    if kind == "array":
        return np.frombuffer(base64.b64decode(record["bytes"]), record["dtype"]).reshape(record["shape"])
    if kind == "pieces":
        return _joined(record["like"], [pieces[rank] for rank in range(record["first"], record["stop"])])
    if kind == "Words":
        vocabularies = {column: Vocabulary(strings) for column, strings in record["strings"].items()}
        return Words(record["length"], record["arrays"], vocabularies)
    if "kind" in record:
        record["kind"] = Kind(record["kind"])
    if "texts" in record:
        record |= {"texts": tuple(record["texts"]), "excluded": tuple(map(tuple, record["excluded"]))}
    return _RECORDS[kind](**record)


def _joined(like: Any, blobs: list[bytes]) -> Any:
    if isinstance(like, np.ndarray):
        return np.concatenate([unpack_array(blob, like) for blob in blobs])
    pieces = map(unpack, blobs)
    return joined_gradually(pieces) if isinstance(like, str) else list(chain.from_iterable(pieces))
