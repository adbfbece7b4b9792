"""What the keys of review do."""

from collections.abc import Callable

import numpy as np

from postille.core.corpus.columns import Route
from postille.core.corpus.layer import Layer
from postille.core.corpus.words import Indices
from postille.core.i18n import _, ngettext, number
from postille.core.project import review
from postille.core.project.edits import Assign
from postille.gui.workspace import Workspace

Gesture = Callable[[Layer, Indices, Route], list[Assign]]


def review_word(workspace: Workspace, wording: str, gesture: Gesture) -> None:
    """Review the word under the cursor, and advance. `wording` may name its {word}."""
    word = workspace.cursor
    label = wording.replace("{word}", workspace.words.string("form", word))
    edits = gesture(workspace.layer, np.array([word]), workspace.route)
    if not edits or workspace.edit(label, edits):
        workspace.advance(word)


def set_tag(workspace: Workspace, tag: str) -> None:
    wording = _("“{word}” tagged {tag}").format(word="{word}", tag=tag)
    review_word(workspace, wording, lambda layer, words, route: review.set_tag(layer, words, tag, route))


def confirm_word(workspace: Workspace) -> None:
    review_word(workspace, _("“{word}” confirmed"), review.confirm)


def confirm_sentence(workspace: Workspace) -> None:
    """Confirm from the cursor to the end of its sentence."""
    stop = workspace.words.sentence_of(workspace.cursor).stop
    if _confirm(workspace, np.arange(workspace.cursor, stop), workspace.route):
        workspace.advance(stop - 1)


def confirm_up_to_here(workspace: Workspace) -> None:
    """Confirm this text up to the cursor. A word that the cursor reached by itself is not yet read."""
    words = workspace.words
    text = workspace.project.corpus.text_at(int(words["start"][last := _last_word_read(workspace)]))
    if _confirm(workspace, np.arange(words.between(text.start, text.end).start, last + 1), Route.IN_ORDER):
        workspace.move_to(last + 1, after=last)


def unreview(workspace: Workspace) -> None:
    label = _("“{word}” back to unreviewed").format(word=workspace.words.string("form", workspace.cursor))
    workspace.edit(label, review.unreview(workspace.layer, np.array([workspace.cursor])))


def _last_word_read(workspace: Workspace) -> int:
    return workspace.cursor if workspace.just_reviewed is None else workspace.just_reviewed


def _confirm(workspace: Workspace, words: Indices, route: Route) -> bool:
    """Whether these words now stand reviewed."""
    edits = review.confirm(workspace.layer, words, route)
    count = sum(len(edit.words) for edit in edits)
    label = ngettext("{count} word confirmed", "{count} words confirmed", count).format(count=number(count))
    return not edits or workspace.edit(label, edits)
