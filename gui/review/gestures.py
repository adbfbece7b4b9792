"""What the keys of review do."""

from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QApplication

from postille.core.corpus.columns import Route, Status
from postille.core.corpus.layer import Layer
from postille.core.corpus.words import Indices
from postille.core.correction import doubt
from postille.core.errors import InputError
from postille.core.i18n import _, ngettext, number
from postille.core.project import review
from postille.core.project.edits import Assign
from postille.gui.concordance.table import ConcordanceTable
from postille.gui.workspace import Workspace

Gesture = Callable[[Layer, Indices, Route], list[Assign]]


def review_word(workspace: Workspace, wording: str, gesture: Gesture) -> None:
    """Review the word under the cursor, and advance. `wording` may name its {word}."""
    word = workspace.cursor
    label = wording.replace("{word}", workspace.words.string("form", word))
    edits = gesture(workspace.layer, np.array([word]), _route(workspace))
    if not edits or workspace.edit(label, edits):
        _advance(workspace, word, word)


def set_tag(workspace: Workspace, tag: str) -> None:
    wording = _("“{word}” tagged {tag}").format(word="{word}", tag=tag)
    review_word(workspace, wording, lambda layer, words, route: review.set_tag(layer, words, tag, route))


def alternatives(workspace: Workspace) -> list[tuple[str, float]]:
    """The tagger's best tags for the cursor's word, with their probabilities."""
    prediction = doubt.source_of_doubt(workspace.layer, workspace.system, workspace.project.layers)
    if prediction is None or not len(workspace.words):
        return []
    return doubt.alternatives(workspace.words, prediction.words, workspace.cursor)


def take_second_choice(workspace: Workspace) -> None:
    current = workspace.words.string("tag", workspace.cursor)
    if others := [tag for tag, _probability in alternatives(workspace) if tag != current]:
        set_tag(workspace, others[0])
    else:
        workspace.said.emit(_("The tagger has no other choice for this word"))


def mark_unsure(workspace: Workspace) -> None:
    review_word(workspace, _("“{word}” marked unsure"), review.mark_unsure)


def mark_wrong(workspace: Workspace) -> None:
    review_word(workspace, _("“{word}” marked wrong"), review.mark_wrong)


def confirm_word(workspace: Workspace) -> None:
    review_word(workspace, _("“{word}” confirmed"), review.confirm)


def confirm_sentence(workspace: Workspace) -> None:
    """Confirm from the cursor to the end of its sentence; in a random sample, the whole sentence."""
    word, route = workspace.cursor, _route(workspace)
    sentence = workspace.words.sentence_of(word)
    if _confirm(workspace, range(sentence.start if route is Route.SAMPLE else word, sentence.stop), route):
        _advance(workspace, word, sentence.stop - 1)


def confirm_up_to_here(workspace: Workspace) -> None:
    """Confirm this text up to the cursor. A word that the cursor reached by itself is not yet read."""
    if workspace.selection.unreviewed_only and workspace.selection.rank_of(workspace.cursor) is not None:
        raise InputError(
            _("A queue skips words. If you have read all those before this one, press Esc first.")
        )
    words = workspace.words
    text = workspace.project.corpus.text_at(int(words["start"][last := _last_word_read(workspace)]))
    if _confirm(workspace, range(words.between(text.start, text.end).start, last + 1), Route.IN_ORDER):
        workspace.move_to(last + 1, after=last)


def unreview(workspace: Workspace) -> None:
    label = _("“{word}” back to unreviewed").format(word=workspace.words.string("form", workspace.cursor))
    workspace.edit(label, review.unreview(workspace.layer, np.array([workspace.cursor])))


def _route(workspace: Workspace) -> Route:
    """A word of a sample or a queue was reached through it, even if the last steps were arrow keys."""
    selection = workspace.selection
    if selection.queue and selection.rank_of(workspace.cursor) is not None:
        return selection.route
    # The neighbours of a sampled sentence were not drawn.
    return Route.PICKED if selection.queue or workspace.route is Route.SAMPLE else workspace.route


def _advance(workspace: Workspace, first: int, last: int) -> None:
    """Leave the words that were just reviewed."""
    selection, statuses = workspace.selection, workspace.words["status"]
    if not selection.queue and len(selection) and isinstance(QApplication.focusWidget(), ConcordanceTable):
        # There, the next word is the one on the next line.
        workspace.move_to(selection.neighbour(first, 1), selection.route, after=first)
        return
    if not selection.unreviewed_only:
        workspace.advance(first if selection.queue else last)
        return
    following = selection.next_unreviewed(first, statuses)
    sentence = workspace.words.sentence_of(first)
    if selection.route is Route.SAMPLE and following not in sentence and selection.rank_of(first) is not None:
        # A sentence counts only once it is whole.
        skipped = np.flatnonzero(statuses[sentence.start : sentence.stop] == Status.UNREVIEWED)
        following = sentence.start + int(skipped[0]) if len(skipped) else following
    if following is None:
        workspace.said.emit(_("Every word of the selection is reviewed"))
    else:
        workspace.move_to(following, selection.route)


def _last_word_read(workspace: Workspace) -> int:
    return workspace.cursor if workspace.just_reviewed is None else workspace.just_reviewed


def _confirm(workspace: Workspace, words: range, route: Route) -> bool:
    """Whether these words now stand reviewed."""
    edits = workspace.work_out(
        len(words), lambda: review.confirm(workspace.layer, np.arange(words.start, words.stop), route)
    )
    count = sum(len(edit.words) for edit in edits)
    label = ngettext("{count} word confirmed", "{count} words confirmed", count).format(count=number(count))
    return not edits or workspace.edit(label, edits)
