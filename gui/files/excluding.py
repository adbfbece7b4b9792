"""Excluding a passage from tagging, scores and exports."""

from typing import TYPE_CHECKING

from postille.core.i18n import _
from postille.core.revision.exclusion import Span, boilerplate, exclude
from postille.gui.workspace import Workspace

if TYPE_CHECKING:
    from postille.gui.window import Window


def sentence_span(workspace: Workspace) -> Span:
    rows = workspace.words.sentence_of(workspace.cursor)
    return int(workspace.words["start"][rows[0]]), int(workspace.words["end"][rows[-1]])


def sentence(window: "Window") -> None:
    _exclude(window, sentence_span(window.workspace))


def up_to_here(window: "Window") -> None:
    start, end = sentence_span(window.workspace)
    _exclude(window, (window.workspace.project.corpus.text_at(start).start, end))


def from_here(window: "Window") -> None:
    start, _end = sentence_span(window.workspace)
    _exclude(window, (start, window.workspace.project.corpus.text_at(start).end))


def begin_passage(window: "Window") -> None:
    workspace = window.workspace

    def token() -> Span:
        return int(workspace.words["start"][workspace.cursor]), int(workspace.words["end"][workspace.cursor])

    def finish() -> None:
        _exclude(window, (min(*first, *token()), max(*first, *token())))

    first = token()
    message = _("The passage starts at “{word}”. Go to its last word.")
    word = workspace.project.corpus.content[slice(*first)]
    window.notices.post("exclusion", message.format(word=word), {_("Exclude up to here"): finish})


def offer_boilerplate(window: "Window") -> None:
    project = window.workspace.project
    if project.corpus.excluded or project.settings.get("keeps_header") or not boilerplate(project.corpus):
        return
    offers = {
        _("Exclude it"): lambda: _exclude(window, *boilerplate(project.corpus)),
        _("Keep it"): lambda: project.remember(keeps_header=True),
    }
    window.notices.post("exclusion", _("The book comes with its library’s header or licence."), offers)


def _exclude(window: "Window", *spans: Span) -> None:
    workspace = window.workspace
    if workspace.edit(_("Passage excluded"), [exclude(workspace.project.corpus, *spans)]):
        for start, end in spans:
            if workspace.cursor in (rows := workspace.words.between(start, end)):
                workspace.move_to(rows.stop)
