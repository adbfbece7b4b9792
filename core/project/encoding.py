"""How values become the blobs of a project file: JSON or little-endian arrays, under Zstandard."""

import base64
import json
from dataclasses import fields
from typing import Any

import numpy as np
import zstandard
from numpy.typing import NDArray

from postille.core.corpus.columns import holds_strings
from postille.core.corpus.layer import Kind, LayerInfo
from postille.core.corpus.text import Corpus, Text
from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Words
from postille.core.project.edits import Assign, Describe, Rewrite, Splice, SpliceEach

# These names and their fields are part of the file format.
_RECORDS = {
    record.__name__: record
    for record in (Assign, Splice, SpliceEach, Describe, Rewrite, LayerInfo, Corpus, Text)
}
_TYPE = "$postille"


def pack_array(array: NDArray[Any]) -> bytes:
    return _compress(array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes())


def unpack_array(blob: bytes, like: NDArray[Any]) -> NDArray[Any]:
    flat = np.frombuffer(zstandard.decompress(blob), like.dtype.newbyteorder("<"))
    return flat.reshape(-1, *like.shape[1:])


def pack(value: object) -> bytes:
    written = json.dumps(value, default=_to_json, ensure_ascii=False, separators=(",", ":"))
    return _compress(written.encode("utf-8", "surrogatepass"))


def unpack(blob: bytes) -> Any:
    return json.loads(zstandard.decompress(blob), object_hook=_from_json)


def _compress(raw: bytes) -> bytes:
    # The checksum turns a damaged file into an error instead of wrong tags.
    return zstandard.ZstdCompressor(level=1, write_checksum=True).compress(raw)


def _to_json(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray):
        raw = base64.b64encode(value.tobytes()).decode()
        return {_TYPE: "array", "dtype": value.dtype.str, "shape": value.shape, "bytes": raw}
    if isinstance(value, Words):
        words = value.compacted()
        arrays = {column: words[column] for column in words.columns}
        strings = {column: words.vocabulary(column).strings for column in arrays if holds_strings(column)}
        return {_TYPE: "Words", "length": len(words), "arrays": arrays, "strings": strings}
    return {_TYPE: type(value).__name__} | {field.name: getattr(value, field.name) for field in fields(value)}


def _from_json(record: dict[str, Any]) -> Any:
    kind = record.pop(_TYPE, None)
    if kind is None:
        return record
    if kind == "array":
        return np.frombuffer(base64.b64decode(record["bytes"]), record["dtype"]).reshape(record["shape"])
    if kind == "Words":
        vocabularies = {column: Vocabulary(strings) for column, strings in record["strings"].items()}
        return Words(record["length"], record["arrays"], vocabularies)
    if "kind" in record:
        record["kind"] = Kind(record["kind"])
    if "texts" in record:
        record |= {"texts": tuple(record["texts"]), "excluded": tuple(map(tuple, record["excluded"]))}
    return _RECORDS[kind](**record)
