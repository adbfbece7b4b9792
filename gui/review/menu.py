"""The menu of a word, for those who correct with the mouse."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from postille.core.i18n import _, percent
from postille.gui.review.gestures import set_tag
from postille.gui.review.word_panel import likely_tags
from postille.gui.widgets.labels import caption

if TYPE_CHECKING:
    from postille.gui.window import Window

_MOST_TAGS = 40


def fill_word_menu(menu: QMenu, window: "Window") -> None:
    workspace = window.workspace
    likely = likely_tags(workspace)
    for tag, probability in likely.items():
        menu.addAction(caption(f"{tag}\t{percent(probability, 0)}"), partial(set_tag, workspace, tag))
    menu.addSeparator()
    tags = workspace.tagset.tags
    for first in range(0, len(tags), _MOST_TAGS):
        some = tags[first : first + _MOST_TAGS]
        parent = (
            menu if len(tags) <= _MOST_TAGS else menu.addMenu(caption(f"{some[0].name} … {some[-1].name}"))
        )
        for each in some:
            title = f"{each.name} · {each.title}" if each.title else each.name
            parent.addAction(caption(f"{title}\t{each.key}"), partial(set_tag, workspace, each.name))
    menu.addSeparator()
    commands = window.commands
    more = menu.addMenu(_("More"))
    more.addActions(
        [commands[name] for name, record in commands.records.items() if record.on_words and record.menu]
    )
