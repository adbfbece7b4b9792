"""The pipelines that can be chosen, known by their meta.json alone: spaCy is not imported."""

import json
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path

from postille.core.atomic import replacing
from postille.core.errors import InputError
from postille.core.folders import data_folder
from postille.core.i18n import _
from postille.resources import FOLDER

BUILTIN = "builtin"
BUILTIN_FOLDER = FOLDER / "tagger"
COMPONENT = "postille_tagger"


class Origin(StrEnum):
    BUILTIN = "builtin"
    INSTALLED = "installed"  # a Python package
    STORED = "stored"  # downloaded or adapted, in the user's data folder
    FOLDER = "folder"


@dataclass(frozen=True)
class PipelineInfo:
    name: str
    version: str
    location: Path
    announced_accuracy: float | None
    origin: Origin
    components: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """What `find_pipeline` and `--model` take to find this pipeline again."""
        return str(self.location) if self.origin is Origin.FOLDER else self.name

    @property
    def is_native(self) -> bool:
        """True of the built-in pipeline and those adapted from it."""
        return self.components == (COMPONENT,)

    @property
    def is_transformer(self) -> bool:
        return "transformer" in self.components


def stored_folder() -> Path:
    return data_folder("pipelines")


def available_pipelines() -> list[PipelineInfo]:
    """The built-in pipeline first, then those installed, stored and remembered. Broken ones are left out."""
    from importlib.metadata import entry_points

    keys = [
        BUILTIN,
        *sorted(entry_points(group="spacy_models").names),
        *sorted(folder.name for folder in stored_folder().iterdir() if not folder.name.startswith(".")),
        *_remembered_folders(),
    ]
    found = []
    for key in dict.fromkeys(keys):
        with suppress(InputError):
            found.append(find_pipeline(key))
    return found


def find_pipeline(name_or_folder: str | Path | PipelineInfo) -> PipelineInfo:
    if isinstance(name_or_folder, PipelineInfo):
        return name_or_folder
    name = str(name_or_folder)
    if name == BUILTIN:
        return _describe(BUILTIN, BUILTIN_FOLDER, Origin.BUILTIN)
    folder = Path(name).expanduser()
    if name and name == folder.name and not (folder / "meta.json").is_file():
        if (stored_folder() / name).is_dir():
            return _describe(name, stored_folder() / name, Origin.STORED)
        package = find_spec(name) if name.isidentifier() else None
        if package and package.origin and Path(package.origin).with_name("meta.json").is_file():
            return _describe(name, Path(package.origin).parent, Origin.INSTALLED)
    if name and folder.is_dir():
        return _describe(folder.resolve().name, folder.resolve(), Origin.FOLDER)
    message = _(
        "No pipeline is named “{name}”, and it is not a folder. Choose “builtin”, or install it from the "
        "model manager or with “postille-cli models”."
    )
    raise InputError(message.format(name=name))


def remember_folder(folder: Path) -> PipelineInfo:
    """List a pipeline folder from now on."""
    pipeline = find_pipeline(folder.resolve())
    _write_remembered([*_remembered_folders(), pipeline.key])
    return pipeline


def forget_folder(pipeline: PipelineInfo) -> None:
    _write_remembered([key for key in _remembered_folders() if key != pipeline.key])


def _remembered_folders() -> list[str]:
    path = data_folder() / "pipeline-folders.txt"
    return path.read_text(encoding="utf-8").splitlines() if path.exists() else []


def _write_remembered(folders: list[str]) -> None:
    with replacing(data_folder() / "pipeline-folders.txt") as draft:
        draft.write_text("".join(f"{folder}\n" for folder in dict.fromkeys(folders)), encoding="utf-8")


def _describe(name: str, folder: Path, origin: Origin) -> PipelineInfo:
    try:
        # A package keeps the pipeline itself one level down.
        config = folder / "config.cfg"
        (config,) = [config] if config.is_file() else folder.glob("*/config.cfg")
        meta = json.loads(config.with_name("meta.json").read_text(encoding="utf-8"))
        scores = meta.get("performance") or {}
        accuracy = scores.get("pos_acc") or scores.get("tag_acc")
        return PipelineInfo(
            name,
            str(meta.get("version", "")),
            config.parent,
            float(accuracy) if accuracy else None,
            origin,
            tuple(meta.get("pipeline", ())),
        )
    except (OSError, ValueError, AttributeError, TypeError) as error:
        message = _("This is not a spaCy pipeline. Choose the folder that holds config.cfg and meta.json.")
        raise InputError.at(folder, message) from error
