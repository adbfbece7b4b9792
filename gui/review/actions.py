"""The keys of review. None is a digit or a shifted sign, which AZERTY keyboards make awkward."""

from collections.abc import Callable, Container
from functools import partial

from postille.core.i18n import N_
from postille.core.tagsets.tagset import Tagset
from postille.gui.actions import Action, Menu
from postille.gui.review import gestures
from postille.gui.selection import Selection
from postille.gui.workspace import Workspace

TAG_PREFIX = "tag."


def on_words(id: str, title: str, run: Callable[[Workspace], object], *keys: str, group: int = 10) -> Action:
    return Action(id, title, lambda window: run(window.workspace), Menu.REVIEW, group, keys, on_words=True)


def tag_actions(tagset: Tagset, taken: Container[str] = ()) -> list[Action]:
    """One for each tag that has a key. They show in the key bar rather than in a menu."""
    return [
        Action(
            f"{TAG_PREFIX}{tagset.name}.{tag.name}",
            tag.name,
            partial(lambda name, window: gestures.set_tag(window.workspace, name), tag.name),
            keys=() if tag.key.lower() in taken else (tag.key,),
            on_words=True,
        )
        for tag in tagset.tags
        if tag.key
    ]


ACTIONS = [
    on_words("confirm", N_("Confirm the word"), gestures.confirm_word, "Space"),
    on_words(
        "confirm_sentence",
        N_("Confirm the rest of the sentence"),
        gestures.confirm_sentence,
        "Enter",
        "Return",
    ),
    on_words(
        "confirm_up_to_here",
        N_("Confirm everything up to here"),
        gestures.confirm_up_to_here,
        "Ctrl+Enter",
        "Ctrl+Return",
    ),
    on_words("second_choice", N_("Take the tagger’s second choice"), gestures.take_second_choice, "B"),
    on_words("unsure", N_("Mark as unsure"), gestures.mark_unsure, "Q"),
    on_words("wrong", N_("Mark as wrong, without a tag"), gestures.mark_wrong, "W"),
    on_words("unreview", N_("Back to unreviewed"), gestures.unreview, "Del"),
    on_words("next", N_("Next word of the selection"), lambda workspace: workspace.walk(1), "Tab", group=20),
    on_words(
        "previous",
        N_("Previous word of the selection"),
        lambda workspace: workspace.walk(-1),
        "Shift+Tab",
        group=20,
    ),
    on_words(
        "deselect",
        N_("Clear the selection"),
        lambda workspace: workspace.select(Selection()),
        "Esc",
        group=20,
    ),
]
