"""Which layers are ranked, or checked for agreement: the likely ones, unless the user said otherwise."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from postille.core.corpus.layer import Kind, Layer
from postille.core.evaluation.adjudication import sources_of
from postille.gui.workspace import Workspace


@dataclass(frozen=True)
class LineUp:
    workspace: Workspace
    setting: str
    is_candidate: Callable[[Layer], bool]
    set_aside: Collection[int] = ()  # the ids of layers that are left out unless the user takes them

    @property
    def candidates(self) -> list[Layer]:
        return [
            layer for layer in self.workspace.project.layers if len(layer.words) and self.is_candidate(layer)
        ]

    @property
    def chosen(self) -> list[Layer]:
        said = self.workspace.project.settings.get(self.setting, {})
        return [
            layer
            for layer in self.candidates
            if said.get(str(layer.id), layer.id not in self.set_aside and _is_likely(layer))
        ]

    def take(self, layer: Layer, taken: bool) -> None:
        project = self.workspace.project
        project.remember(**{self.setting: project.settings.get(self.setting, {}) | {str(layer.id): taken}})


def ranked(workspace: Workspace) -> LineUp:
    """The people whose work became the reference are not ranked against it: they would always win."""
    sources = sources_of(workspace.layer, workspace.project.layers)
    authors = [layer.id for layer in sources if layer.info.kind is Kind.ANNOTATION]
    return LineUp(workspace, "ranked", lambda layer: layer is not workspace.layer, authors)


def agreeing(workspace: Workspace) -> LineUp:
    return LineUp(workspace, "agreeing", lambda _layer: True)


def annotators(workspace: Workspace) -> list[Layer]:
    return [layer for layer in agreeing(workspace).chosen if layer.info.kind is Kind.ANNOTATION]


def _is_likely(layer: Layer) -> bool:
    """Neither a layer that nobody has begun, nor one that was built from the others."""
    if layer.info.kind is Kind.PREDICTION:
        return True
    return bool(layer.words["status"].any()) and "adjudicates" not in layer.info.details
