"""Items to classify, with their reference and the answers of each system."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from postille.core.corpus.layer import Kind, Layer, LayerInfo
from postille.core.corpus.text import Corpus
from postille.core.corpus.vocabulary import Vocabulary
from postille.core.corpus.words import Indices, Words
from postille.core.course.classifier.curves import Values
from postille.core.errors import InputError
from postille.core.evaluation.confusion import alphabetical
from postille.core.evaluation.segmentation import Segmentation
from postille.core.i18n import _

_CONTEXT = 70


@dataclass(frozen=True)
class System:
    """It has labels, probabilities or both."""

    name: str
    labels: Indices | None = None  # codes of the items' classes; 0 for no answer
    probabilities: Mapping[str, Values] = field(default_factory=dict)  # by class

    def has_probabilities_for(self, items: "Items", name: str) -> bool:
        """Of two classes, either one's give the other's."""
        binary = bool(name and self.probabilities) and len(items.classes) == 3
        return binary or name in self.probabilities

    def probability(self, row: int, name: str) -> float | None:
        return float(self.probabilities[name][row]) if name in self.probabilities else None


@dataclass
class Items:
    """Each item is one row of the reference layer, so a project can keep it and undo its edits.

    Its class is the row's tag; an item with none is not checked yet.
    """

    name: str
    corpus: Corpus
    reference: Layer
    systems: list[System]
    source: str = ""  # the file, for messages
    positive: str = ""  # the class that a threshold is about, unless the user names another
    notes: list[str] = field(default_factory=list)
    words: Indices | None = None  # in a running text, the reference's word that each item stands for
    representative: bool = True  # False when the items themselves were picked out
    segmentation: Segmentation | None = None  # how the system cut the words, where it was measured

    @classmethod
    def of(cls, name: str, texts: Sequence[str], classes: Vocabulary, expected: Indices) -> "Items":
        lengths = np.fromiter(map(len, texts), np.int64, len(texts))
        ends = (lengths + 1).cumsum() - 1
        columns = {"start": ends - lengths, "end": ends, "tag": expected}
        layer = Layer(
            LayerInfo("reference", Kind.ANNOTATION, "other"), Words(len(texts), columns, {"tag": classes})
        )
        return cls(name, Corpus.of([(name, "\n".join(texts))]), layer, [])

    def __len__(self) -> int:
        return len(self.reference.words)

    @property
    def classes(self) -> Vocabulary:
        return self.reference.words.vocabulary("tag")

    @property
    def expected(self) -> Indices:
        return self.reference.words["tag"]

    @property
    def in_context(self) -> bool:
        return self.words is not None

    def class_names(self) -> list[str]:
        """In the order of the matrix."""
        return [
            self.classes[code] for code in alphabetical(range(1, len(self.classes)), self.classes.strings)
        ]

    def error(self, message: str) -> InputError:
        return InputError.at(self.source or self.name, message)

    def copy(self) -> "Items":
        """A frozen twin, for work in a thread while the reference is edited."""
        return replace(self, reference=self.reference.copy())

    def most_confused(self) -> str:
        """The class that the first system misses most often."""
        missed = self.expected[self.expected != self.systems[0].labels]
        return self.classes[int(np.bincount(missed if len(missed) else self.expected).argmax())]

    def text(self, row: int) -> str:
        words, content = self.reference.words, self.corpus.content
        start, end = int(words["start"][row]), int(words["end"][row])
        if not self.in_context:
            return content[start:end]
        first, stop = max(start - _CONTEXT, 0), end + _CONTEXT
        before, after = content[first:start], content[end:stop]
        if first:
            before = "… " + before.split(" ", 1)[-1]
        if stop < len(content):
            after = after.rsplit(" ", 1)[0] + " …"
        return " ".join(f"{before}⟦{content[start:end]}⟧{after}".split())

    def find_class(self, written: str) -> str:
        """The class that a user names, in any letter case."""
        names = self.classes.strings[1:]
        for name in sorted(names, key=lambda name: name != written):
            if name.casefold() == written.strip().casefold():
                return name
        message = _("There is no class “{name}”. The classes are: {classes}.")
        raise self.error(message.format(name=written, classes=listed(names)))

    def single_class_problem(self) -> str:
        """Why there is nothing to evaluate, if every item has the same reference."""
        expected = self.expected
        # A glance at a few items nearly always settles it, and a key has no time to read them all.
        if not expected[0] or any((some != expected[0]).any() for some in (expected[::1000], expected)):
            return ""
        message = _("The reference holds a single class, “{name}”. An evaluation needs items of two classes.")
        return message.format(name=self.classes[expected[0]])


def listed(names: Sequence[str], most: int = 12) -> str:
    return ", ".join([*sorted(names)[:most], *["…"] * (len(names) > most)])
