"""The actions of correction beyond the tag keys. Their keys are letters, which every layout has."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from postille.core.i18n import N_
from postille.gui.actions import Action, Menu
from postille.gui.concordance.model import LEFT, RIGHT, WORD
from postille.gui.correction.queues import show_disputed, show_inconsistencies
from postille.gui.correction.tools import CorrectionTools

if TYPE_CHECKING:
    from postille.gui.page import ProjectPage
    from postille.gui.window import Window


def attach(window: "Window") -> None:
    tools = _page(window).correction = CorrectionTools(window, _page(window))
    if "sample" in window.workspace.project.settings:
        tools.sample  # noqa: B018 (once made, it keeps the headline's estimate up to date)


def _page(window: "Window") -> "ProjectPage":
    assert window.page
    return window.page


def _tool(
    id: str, title: str, run: Callable[[CorrectionTools], object], menu: Menu, group: int, *keys: str
) -> Action:
    letter = bool(keys) and len(keys[0]) == 1
    return Action(id, title, lambda window: run(_page(window).correction), menu, group, keys, on_words=letter)


def _view(
    id: str,
    title: str,
    run: Callable[["ProjectPage"], object],
    group: int,
    *keys: str,
    checked: Callable[["ProjectPage"], bool] | None = None,
) -> Action:
    state = (lambda window: checked(_page(window))) if checked else None
    return Action(id, title, lambda window: run(_page(window)), Menu.VIEW, group, keys, checked=state)


def _sort(id: str, title: str, place: int, key: str) -> Action:
    submenu = N_("Sort the selection")
    return Action(
        id,
        title,
        lambda window: _page(window).concordance.sort(place),
        Menu.REVIEW,
        20,
        (key,),
        on_words=True,
        submenu=submenu,
    )


REVIEW, EDIT = Menu.REVIEW, Menu.EDIT
ACTIONS = [
    _tool("tag_by_name", N_("Choose a tag by name…"), lambda tools: tools.tag_prompt.open(), REVIEW, 10, "F"),
    _tool("everywhere", N_("Fix everywhere…"), lambda tools: tools.everywhere.open(), REVIEW, 10, "E"),
    _sort("sort_left", N_("By left context"), LEFT, "Ctrl+Left"),
    _sort("sort_word", N_("By word"), WORD, "Ctrl+Down"),
    _sort("sort_right", N_("By right context"), RIGHT, "Ctrl+Right"),
    _tool("doubtful", N_("Doubtful words first"), lambda tools: tools.doubtful.open(), REVIEW, 30, "Ctrl+D"),
    _tool("random_sample", N_("Random sample"), lambda tools: tools.sample.open(), REVIEW, 30, "Ctrl+G"),
    _tool(
        "disagreements",
        N_("Where two taggers disagree"),
        lambda tools: tools.disagreements.open(),
        REVIEW,
        30,
        "Ctrl+Shift+D",
    ),
    _tool(
        "inconsistencies",
        N_("Same context, different tags"),
        lambda tools: show_inconsistencies(tools.finder),
        REVIEW,
        30,
        "Ctrl+L",
    ),
    _tool(
        "disputed",
        N_("Reviewed tags that the tagger disputes"),
        lambda tools: show_disputed(tools.workspace, tools.finder),
        REVIEW,
        30,
        "Ctrl+Shift+L",
    ),
    _tool("search", N_("Search"), lambda tools: tools.search.open(), EDIT, 20, "Ctrl+F"),
    _tool(
        "word_details",
        N_("Lemma, features and XPOS…"),
        lambda tools: tools.details.open("lemma"),
        EDIT,
        30,
        "L",
    ),
    _tool("note", N_("Leave a note…"), lambda tools: tools.details.open("note"), EDIT, 30, "Ctrl+N"),
    _tool("history", N_("History of the word"), lambda tools: tools.history.open(), EDIT, 30, "H"),
    _tool("split_token", N_("Split the token…"), lambda tools: tools.split_prompt.open(), EDIT, 40, "K"),
    _tool(
        "merge_tokens",
        N_("Merge with the next token"),
        lambda tools: tools.segmentation.merge_tokens(),
        EDIT,
        40,
        "G",
    ),
    _tool(
        "contraction",
        N_("Split or rejoin the contraction"),
        lambda tools: tools.segmentation.toggle_contraction(),
        EDIT,
        40,
        "Z",
    ),
    _tool(
        "split_sentence",
        N_("Begin a sentence here"),
        lambda tools: tools.segmentation.split_sentence(),
        EDIT,
        40,
        "Ctrl+K",
    ),
    _tool(
        "join_sentences",
        N_("Join with the next sentence"),
        lambda tools: tools.segmentation.join_sentences(),
        EDIT,
        40,
        "Ctrl+J",
    ),
    _view(
        "table",
        N_("Words as a table"),
        lambda page: page.show_table(not page.shows_table),
        10,
        "Ctrl+M",
        checked=lambda page: page.shows_table,
    ),
    _view(
        "texts",
        N_("List of texts"),
        lambda page: page.texts.toggle(),
        10,
        checked=lambda page: page.texts.wanted,
    ),
    _view("next_text", N_("Next text"), lambda page: page.texts.step(1), 10, "Ctrl+PgDown"),
    _view("previous_text", N_("Previous text"), lambda page: page.texts.step(-1), 10, "Ctrl+PgUp"),
    # On most layouts, `=` is `+` without Shift; on AZERTY, `à` is `0`.
    _view("zoom_in", N_("Zoom in"), lambda page: page.text.zoom_by(1), 20, "Ctrl+=", "Ctrl++"),
    _view("zoom_out", N_("Zoom out"), lambda page: page.text.zoom_by(-1), 20, "Ctrl+-"),
    _view("zoom_reset", N_("Normal size"), lambda page: page.text.set_zoom(1), 20, "Ctrl+0", "Ctrl+À"),
]
