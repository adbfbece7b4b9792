"""The tools of correction for one project. Most are made only when first used."""

from functools import cached_property
from typing import TYPE_CHECKING

from postille.gui.correction.bar import CorrectionBar
from postille.gui.correction.everywhere import Everywhere
from postille.gui.correction.finder import Finder
from postille.gui.correction.prompts import DetailsPrompt, HistoryPrompt, SplitPrompt, TagPrompt
from postille.gui.correction.queues import DisagreementQueue, DoubtQueue
from postille.gui.correction.sample import RandomSample
from postille.gui.correction.search import Search
from postille.gui.correction.segmentation import Segmentation
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.page import ProjectPage
    from postille.gui.window import Window


class CorrectionTools:
    def __init__(self, window: "Window", page: "ProjectPage") -> None:
        self._page = page
        self.workspace: Workspace = page.workspace
        self.finder: Finder = Finder(self.workspace)
        self.search: Search = Search(page, self.finder, window.notices)
        self.everywhere: Everywhere = Everywhere(page, self.finder)
        self.segmentation: Segmentation = Segmentation(self.workspace, self.everywhere.offer)
        self.bar = CorrectionBar(self.workspace, window.commands)
        page.centre.addWidget(self.bar)
        self.everywhere.offered.connect(self.bar.show_offer)

    @cached_property
    def doubtful(self) -> DoubtQueue:
        return DoubtQueue(self._page, self.finder)

    @cached_property
    def disagreements(self) -> DisagreementQueue:
        return DisagreementQueue(self._page, self.finder)

    @cached_property
    def sample(self) -> RandomSample:
        return RandomSample(self._page, self.finder)

    @cached_property
    def tag_prompt(self) -> TagPrompt:
        return TagPrompt(self._page)

    @cached_property
    def split_prompt(self) -> SplitPrompt:
        return SplitPrompt(self._page, self.segmentation.split_token)

    @cached_property
    def details(self) -> DetailsPrompt:
        return DetailsPrompt(self._page)

    @cached_property
    def history(self) -> HistoryPrompt:
        return HistoryPrompt(self._page)
