"""Every feature of the window. One brings actions, and may add widgets to each project's page.

These modules load at start, so they import whatever is heavy inside the function that needs it.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from postille.gui import unsharing
from postille.gui.actions import Action
from postille.gui.correction import actions as correction
from postille.gui.course import actions as course
from postille.gui.evaluation import actions as evaluation
from postille.gui.files import actions as files
from postille.gui.review import actions as review
from postille.gui.shell import actions as shell
from postille.gui.shell import layers
from postille.gui.taggers import actions as taggers
from postille.gui.tagsets import actions as tagsets

if TYPE_CHECKING:
    from postille.gui.window import Window

ACTIONS: list[Action] = [
    action
    for feature in (shell, review, layers, files, tagsets, correction, taggers, evaluation, course)
    for action in feature.ACTIONS
]

# Called when a project is shown, once `window.page` and `window.workspace` are there.
ATTACHMENTS: list[Callable[["Window"], None]] = [
    unsharing.attach,
    shell.attach,
    files.attach,
    correction.attach,
    evaluation.attach,
]
