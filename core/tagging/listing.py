"""What the model manager lists: the pipelines at hand, then the official ones that could be fetched."""

from dataclasses import dataclass

from postille.core.i18n import N_, _, number
from postille.core.tagging.catalogue import Origin, PipelineInfo, available_pipelines
from postille.core.tagging.official import OFFICIAL, VERSION, Release, has_transformer_support

_STATES = {
    Origin.BUILTIN: N_("built in"),
    Origin.INSTALLED: N_("Python package"),
    Origin.STORED: N_("in your data folder"),
    Origin.FOLDER: N_("folder"),
}


@dataclass(frozen=True)
class Entry:
    source: PipelineInfo | Release

    @property
    def version(self) -> str:
        return VERSION if isinstance(self.source, Release) else self.source.version

    @property
    def lacks_support(self) -> bool:
        return self.source.is_transformer and not has_transformer_support()

    @property
    def state(self) -> str:
        if isinstance(self.source, Release):
            return _("to download, {size} MB").format(size=number(self.source.megabytes))
        return _(_STATES[self.source.origin])


def list_entries() -> list[Entry]:
    pipelines = available_pipelines()
    names = {pipeline.key for pipeline in pipelines}
    return [*map(Entry, pipelines), *(Entry(release) for release in OFFICIAL if release.name not in names)]


def about_announced_scores() -> str:
    return _(
        "Announced scores are those of each pipeline’s makers, on test data of their choice. "
        "They cannot be compared: evaluate the pipelines on your own reference."
    )
