"""The actions of the window itself."""

import sys
from functools import partial
from typing import TYPE_CHECKING

from postille.core import samples
from postille.core.desktop_entry import install_desktop_entry
from postille.core.i18n import LANGUAGES, N_, _, language
from postille.core.project.edits import Change
from postille.gui import preferences
from postille.gui.actions import Action, Menu, Needs, later
from postille.gui.shell import exercise, layers, panes, receiving, safekeeping
from postille.gui.shell.pipeline_box import chosen_pipeline
from postille.gui.shell.shortcuts import ShortcutSheet
from postille.gui.theme import apply_theme
from postille.gui.widgets.choosers import choose_files, choose_folder

if TYPE_CHECKING:
    from postille.gui.window import Window

_TOPICS_UNTIL_THE_FIRST_EDIT = ("resumed", "hint", "prediction")
_THEMES = {"": N_("As the system"), "light": N_("Light"), "dark": N_("Dark")}


def attach(window: "Window") -> None:
    safekeeping.back_up_when_due(window)
    layers.offer_reference(window)
    exercise.offer_key(window)

    def dismiss_openers(change: Change) -> None:
        if change.only_assigns:
            for topic in _TOPICS_UNTIL_THE_FIRST_EDIT:
                window.notices.dismiss(topic)

    window.workspace.changed.connect(dismiss_openers)


def _open(window: "Window") -> None:
    window.opener.open(choose_files(window, _("Open")))


def _open_folder(window: "Window") -> None:
    if folder := choose_folder(window, _("Open a folder of texts")):
        window.opener.open([folder])


def _explain_saving(window: "Window") -> None:
    window.say(_("Every change is already saved, in {file}").format(file=window.workspace.project.path))


def _offer_taggers(window: "Window") -> None:
    assert window.page
    toolbar = window.page.toolbar
    toolbar.taggers.popup(toolbar.tag_button.mapToGlobal(toolbar.tag_button.rect().bottomLeft()))


def _set_theme(name: str, window: "Window") -> None:
    preferences.keep("theme", name)
    apply_theme()


def _set_language(code: str, window: "Window") -> None:
    preferences.keep("language", code)
    if code != language():
        window.language_changed.emit()


def _add_to_desktop(window: "Window") -> None:
    install_desktop_entry()
    window.say(_("Postille is now in your applications menu."))


def _open_quick_start(window: "Window") -> None:
    steps = _(
        "1. Open a text, or try a sample.\n"
        "2. Press Space if a tag is right, or the key of the right tag. The keys are at the bottom.\n"
        "3. If you touch only the errors, press Ctrl+Enter to confirm the words that you have read.\n"
        "4. Click a cell of the matrix to see its words. Tab walks them.\n"
        "5. Export the corrected text or a report. There is nothing to save: each key is kept."
    )
    window.notices.post("help", steps)


_anytime = partial(Action, needs=Needs.NOTHING)
_in_project = partial(Action, needs=Needs.PROJECT)

ACTIONS = [
    _anytime("open", N_("Open…"), _open, Menu.FILE, 10, ("Ctrl+O",)),
    _anytime("open_folder", N_("Open a folder…"), _open_folder, Menu.FILE, 10),
    _anytime("paste", N_("Paste a text"), receiving.paste, Menu.FILE, 10, ("Ctrl+V",)),
    _anytime(
        "sample",
        N_("Sample: Hymne à la Beauté"),
        lambda window: window.opener.open_sample("Hymne à la Beauté", samples.poem),
        Menu.FILE,
        15,
    ),
    _anytime("exercise", N_("Sample: an exercise"), exercise.open_exercise, Menu.FILE, 15),
    _in_project("saved", N_("Show where the project is saved"), _explain_saving, Menu.FILE, 80, ("Ctrl+S",)),
    _in_project("save_as", N_("Save as…"), safekeeping.save_as, Menu.FILE, 80, ("Ctrl+Shift+S",)),
    _anytime(
        "restore",
        N_("Restore a backup…"),
        lambda window: safekeeping.BackupDialog(window).open(),
        Menu.FILE,
        80,
    ),
    _in_project(
        "close", N_("Close the project"), lambda window: window.close_project(), Menu.FILE, 90, ("Ctrl+W",)
    ),
    _anytime("quit", N_("Quit"), lambda window: window.close(), Menu.FILE, 90, ("Ctrl+Q",)),
    _in_project("undo", N_("Undo"), lambda window: window.workspace.undo(), Menu.EDIT, 10, ("Ctrl+Z",)),
    _in_project(
        "redo", N_("Redo"), lambda window: window.workspace.redo(), Menu.EDIT, 10, ("Ctrl+Shift+Z", "Ctrl+Y")
    ),
    _in_project(
        "tag",
        N_("Tag with the default tagger"),
        lambda window: window.tagging.start(chosen_pipeline()),
        Menu.TAGGER,
        10,
        ("Ctrl+T",),
    ),
    _in_project("tag_with", N_("Tag with…"), _offer_taggers, Menu.TAGGER, 10, ("Ctrl+Shift+T",)),
    _in_project(
        "next_pane", N_("Next pane"), lambda window: panes.focus_next(window, 1), Menu.VIEW, 70, ("F6",)
    ),
    _in_project(
        "previous_pane",
        N_("Previous pane"),
        lambda window: panes.focus_next(window, -1),
        Menu.VIEW,
        70,
        ("Shift+F6",),
    ),
    _anytime(
        "cancel",
        N_("Cancel the work in progress"),
        lambda window: window.job_bar.cancel(),
        Menu.EDIT,
        90,
        ("Shift+Esc",),
    ),
    *(
        _anytime(
            f"theme.{name or 'system'}",
            title,
            partial(_set_theme, name),
            Menu.VIEW,
            90,
            checked=partial(lambda name, _window: preferences.recall("theme", "") == name, name),
            submenu=N_("Theme"),
        )
        for name, title in _THEMES.items()
    ),
    *(
        _anytime(
            f"language.{code}",
            name,
            partial(_set_language, code),
            Menu.VIEW,
            90,
            checked=partial(lambda code, _window: language() == code, code),
            submenu=N_("Language"),
        )
        for code, name in LANGUAGES.items()
    ),
    _anytime(
        "shortcuts",
        N_("Keyboard shortcuts…"),
        lambda window: ShortcutSheet(window.commands, window).show(),
        Menu.HELP,
        10,
        ("F1",),
    ),
    _anytime("quick_start", N_("How to start"), _open_quick_start, Menu.HELP, 10),
    _anytime("about", N_("About Postille"), later("shell.about.show"), Menu.HELP, 90),
]
if sys.platform == "linux":
    ACTIONS.append(_anytime("desktop", N_("Add to the applications menu"), _add_to_desktop, Menu.HELP, 50))
