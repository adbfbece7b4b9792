"""What a reader is given, and what a writer is given."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from postille.core.corpus.layer import Layer
from postille.core.corpus.text import Corpus
from postille.core.errors import InputError
from postille.core.formats.decoding import explaining, read_blocks, read_bytes, read_head, read_text
from postille.core.formats.options import AUTOMATIC, ReadOptions
from postille.core.progress import Progress, no_progress

_HEAD_BYTES = 1 << 17


@dataclass
class Source:
    path: Path
    options: ReadOptions = AUTOMATIC
    progress: Progress = no_progress

    @property
    def name(self) -> str:
        return self.path.stem

    @cached_property
    def magic(self) -> bytes:
        return read_bytes(self.path, 16)

    @property
    def is_archive(self) -> bool:
        return self.magic.startswith(b"PK\x03\x04")

    @cached_property
    def text(self) -> str:
        return read_text(self.path)

    @cached_property
    def head(self) -> str:
        """The first lines, enough to tell the format."""
        head = read_head(self.path, _HEAD_BYTES)
        return head if self.size <= _HEAD_BYTES else head.rpartition("\n")[0] or head

    @cached_property
    def size(self) -> int:
        with explaining(self.path):
            return self.path.stat().st_size

    def blocks(self, boundary: str = "\n") -> Iterator[tuple[int, str]]:
        """Pieces of the text, each with the number of its first line. It reports the progress."""
        line = 1
        for done, block in read_blocks(self.path, boundary):
            self.progress(done)
            yield line, block
            line += block.count("\n")

    def error(self, message: str, line: int | None = None) -> InputError:
        return InputError.at(self.path, message, line)


@dataclass(frozen=True)
class Export:
    corpus: Corpus
    layer: Layer
    prediction: Layer | None = None
    progress: Progress = no_progress
