"""What Open does with files. The readers load here, once there is a file, and not as the window starts."""

from collections.abc import Sequence
from pathlib import Path

from postille.core.corpus.layer import Document
from postille.core.errors import InputError
from postille.core.formats.options import AUTOMATIC, ReadOptions
from postille.core.i18n import _
from postille.core.progress import Progress


class HoldsItems(InputError):
    """The file is a classifier's items, which have a window of their own."""


def refuse_items(path: Path) -> None:
    from postille.core.course.classifier.detection import holds_items

    if holds_items(path):
        raise HoldsItems.at(path, _("This file holds a classifier’s items, not tagged words."))


def read_for_window(paths: Sequence[Path], options: ReadOptions, progress: Progress) -> Document:
    from postille.core.evaluation.gathering import with_training_marks
    from postille.core.formats.together import read_together

    if len(paths) == 1 and options == AUTOMATIC:
        refuse_items(paths[0])
    document = read_together(paths, options, progress)
    return Document(
        document.corpus, [with_training_marks(layer, document.corpus) for layer in document.layers]
    )
