"""Explosion's French pipelines: fetched on request, checked, and unpacked in the user's data folder."""

import hashlib
import shutil
import tempfile
import zipfile
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPException
from importlib.util import find_spec
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import BinaryIO

from postille.core.errors import InputError, StorageError
from postille.core.i18n import _
from postille.core.progress import Progress, no_progress
from postille.core.tagging.catalogue import Origin, PipelineInfo, find_pipeline, forget_folder, stored_folder

RELEASES = "https://github.com/explosion/spacy-models/releases/download"
VERSION = "3.8.0"
_BLOCK = 1 << 16
_TIMEOUT_SECONDS = 20
_TICK_SECONDS = 0.05
_FETCH_SHARE = 0.9


@dataclass(frozen=True)
class Release:
    name: str
    megabytes: int
    announced_accuracy: float
    sha256: str

    @property
    def wheel(self) -> str:
        return f"{self.name}-{VERSION}-py3-none-any.whl"

    @property
    def url(self) -> str:
        return f"{RELEASES}/{self.name}-{VERSION}/{self.wheel}"

    @property
    def is_transformer(self) -> bool:
        return self.name.endswith("_trf")


OFFICIAL = [
    Release(
        "fr_core_news_sm", 15, 0.9623, "7d6ad14cd5078e53147bfbf70fb9d433c6a3865b695fda2657140bbc59a27e29"
    ),
    Release(
        "fr_core_news_md", 43, 0.9713, "8a70d090a54ef77525c3ffa6a6195b9d365f2cf369ae1cd84ede93f3d709079e"
    ),
    Release(
        "fr_core_news_lg", 545, 0.9759, "da5bf7fc860af64293d88638b4416b3de3a29005b785bfff67d09b06c77345de"
    ),
    Release(
        "fr_dep_news_trf", 379, 0.9893, "df243e539bbc365390744a411aa574fb03eb2ee2f948cf6149ad722c59ab419b"
    ),
]


def has_transformer_support() -> bool:
    return all(map(find_spec, ["torch", "spacy_curated_transformers"]))


def transformer_needs(name: str) -> str:
    message = _(
        "“{name}” needs PyTorch and spacy-curated-transformers, which Postille does not install by default "
        "(about 1 GB, or 5 GB with GPU support), and 3 GB of memory. It tags a few hundred words a second. "
        "To add them, start Postille with this command:\nuv run --extra transformer postille"
    )
    return message.format(name=name)


def find_release(name: str) -> Release:
    for release in OFFICIAL:
        if release.name == name:
            return release
    message = _("“{name}” is not an official French pipeline. Choose among {names}.")
    raise InputError(message.format(name=name, names=", ".join(release.name for release in OFFICIAL)))


def download(release: Release, progress: Progress = no_progress) -> PipelineInfo:
    with _scratch() as scratch:
        wheel = Path(scratch) / release.wheel
        try:
            with wheel.open("wb") as copy, closing(_fetch(release.url)) as blocks:
                digest = _digest(blocks, release.megabytes << 20, progress, copy)
        except (OSError, HTTPException) as error:
            message = _(
                "“{name}” could not be downloaded ({cause}). Check the connection, or fetch {url} on another "
                "machine and install that file."
            )
            raise StorageError(message.format(name=release.name, cause=error, url=release.url)) from error
        if digest != release.sha256:
            message = _("The download of “{name}” is incomplete or altered, and was discarded. Try again.")
            raise InputError(message.format(name=release.name))
        return _unpack(wheel, release, progress)


def install_wheel(wheel: Path, progress: Progress = no_progress) -> PipelineInfo:
    """Install an official wheel from disk. Its checksum, not its name, says which one it is."""
    try:
        with wheel.open("rb") as file:
            digest = _digest(iter(lambda: file.read(_BLOCK), b""), wheel.stat().st_size, progress)
    except OSError as error:
        message = _("This wheel cannot be read ({cause}).")
        raise InputError.at(wheel, message.format(cause=error.strerror)) from error
    for release in OFFICIAL:
        if release.sha256 == digest:
            return _unpack(wheel, release, progress)
    message = _(
        "Its checksum is not that of an official French pipeline, version {version}. Fetch it again or, if "
        "you trust it, unzip it and choose its folder."
    )
    raise InputError.at(wheel, message.format(version=VERSION))


def remove(pipeline: PipelineInfo) -> None:
    """Delete a stored pipeline. A folder of the user's own only leaves the list."""
    if pipeline.origin is Origin.FOLDER:
        forget_folder(pipeline)
    elif pipeline.origin is Origin.STORED:
        with _scratch() as scratch:
            (stored_folder() / pipeline.name).rename(Path(scratch) / "removed")
    else:
        message = _("“{name}” is part of the installation, and cannot be removed from here.")
        raise InputError(message.format(name=pipeline.name))


def _scratch() -> tempfile.TemporaryDirectory[str]:
    # Beside its destination, so that a pipeline appears whole, by one rename.
    return tempfile.TemporaryDirectory(dir=stored_folder(), prefix=".")


def _fetch(url: str) -> Generator[bytes, None, None]:
    """Yield blocks as they come, and empty ones while waiting, so that Cancel works on a stalled network."""
    from urllib.error import HTTPError
    from urllib.request import urlopen

    arrivals: SimpleQueue[bytes | Exception] = SimpleQueue()
    abandoned = Event()

    def receive() -> None:
        try:
            with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
                while not abandoned.is_set() and (block := response.read1(_BLOCK)):
                    arrivals.put(block)
            arrivals.put(b"")
        except Exception as error:
            if isinstance(error, HTTPError):
                error.close()
            arrivals.put(error)

    Thread(target=receive, daemon=True).start()
    try:
        while True:
            try:
                arrival = arrivals.get(timeout=_TICK_SECONDS)
            except Empty:
                yield b""
                continue
            if isinstance(arrival, Exception):
                raise arrival
            if not arrival:
                return
            yield arrival
    finally:
        abandoned.set()


def _digest(blocks: Iterable[bytes], size: int, progress: Progress, copy: BinaryIO | None = None) -> str:
    digest, done = hashlib.sha256(), 0
    for block in blocks:
        digest.update(block)
        if copy:
            copy.write(block)
        done += len(block)
        progress(_FETCH_SHARE * done / max(size, done, 1))
    return digest.hexdigest()


def _unpack(wheel: Path, release: Release, progress: Progress) -> PipelineInfo:
    """Keep the pipeline's data alone: none of the wheel's code is installed."""
    inner = f"{release.name}/{release.name}-{VERSION}/"
    target = stored_folder() / release.name
    try:
        with _scratch() as scratch, zipfile.ZipFile(wheel) as archive:
            members = [name for name in archive.namelist() if name.startswith(inner)]
            for index, member in enumerate(members):
                progress(_FETCH_SHARE + (1 - _FETCH_SHARE) * index / len(members))
                archive.extract(member, scratch)
            shutil.rmtree(target, ignore_errors=True)
            (Path(scratch) / inner).rename(target)
    except OSError as error:
        message = _("The pipeline cannot be written here ({cause}). Free some space and try again.")
        raise StorageError.at(target, message.format(cause=error.strerror)) from error
    return find_pipeline(release.name)
