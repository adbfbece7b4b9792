"""Which class each column of probabilities is for, and which system it belongs to."""

import re
from dataclasses import replace

import numpy as np

from postille.core.corpus.words import Indices
from postille.core.course.classifier.cells import usual_positive
from postille.core.course.classifier.curves import Values
from postille.core.course.classifier.items import Items, System, listed
from postille.core.errors import InputError
from postille.core.formats.tables.table import folded
from postille.core.i18n import _

_ABOUT_PROBABILITY = re.compile(
    r"^(p|probs?|probas?|probabilit[a-zé]+|score)(?![a-zé])[ _.:(\[]*((of|de|d|class|classe)[ _'’]+)*"
    r"|[ _.]+(p|prob|proba|probabilit[a-zé]+|score)$",
)


class WhichClass(InputError):
    """The table does not say which class its one column of probabilities is for."""

    classes: list[str]


def systems_from(items: Items, labelled: list[System], scored: dict[str, Values], positive: str) -> Items:
    """`scored` holds the columns of probabilities by header: a row an item, with one number or several."""
    lone = {name: values[:, 0] for name, values in scored.items() if values.shape[1] == 1}
    # Labels and probabilities side by side, one of each, are one system.
    own = labelled[0].labels if len(labelled) == 1 else None
    found = {
        name: _by_position(items, name, values, own) for name, values in scored.items() if name not in lone
    }
    named = {name: _class_in(items, name) for name in lone}
    if len(set(named.values()) - {""}) > 1 or (len(lone) > 1 and _sum_to_one(lone)):
        by_class = {named[name] or _new_class(items, name): values for name, values in lone.items()}
        found[_("probabilities")] = by_class
    else:
        for name, values in lone.items():
            partner = own if len(scored) == 1 else None
            found[name] = {named[name]: values} if named[name] else _lone(items, values, partner, positive)
    systems = [
        System(name, _likeliest(items, columns), columns) for name, columns in found.items() if columns
    ]
    if len(labelled) == len(systems) == 1:
        systems = [replace(labelled[0], probabilities=systems[0].probabilities)]
    else:
        systems = labelled + systems
    names = items.classes.strings[1:]
    alone = [next(iter(columns)) for columns in found.values() if len(columns) == 1]
    usual = usual_positive(names) or (_in_order(names)[-1] if scored and len(names) == 2 else "")
    return replace(items, systems=systems, positive=alone[0] if alone else usual)


def _lone(items: Items, values: Values, labels: Indices | None, positive: str) -> dict[str, Values]:
    """One column whose header names no class."""
    names = items.classes.strings[1:]
    if labels is not None and len(codes := np.unique(labels[labels > 0])) > 1:
        for code in codes.tolist():
            if values[labels == code].min() > values[labels != code].max() and values.min() < 0.5:
                return {items.classes[code]: values}
        if len(names) == 2 and values.min() >= 0.5:
            items.notes.append(_("The probabilities are read as the confidence in each predicted label."))
            return {
                name: np.where(labels == code, values, np.round(1 - values, 15))
                for code, name in enumerate(names, 1)
            }
    if labels is not None and len(names) > 2:
        items.notes.append(_("The probabilities are not used: their header names no class."))
        return {}
    usual = usual_positive(names)
    chosen = items.find_class(positive) if positive else usual
    if not chosen:
        message = _("The table does not say which class its probabilities are for: {classes}.")
        cause = message.format(classes=listed(names))
        error = WhichClass.at(items.source, f"{cause} {_('Name it with --positive.')}")
        error.classes = names
        raise error
    if usual and usual != chosen:
        # With classes 0 and 1, "--positive 0" asks about class 0; it seldom says that the column is for it.
        sides = [values[items.expected == items.classes.find(name)] for name in (usual, chosen)]
        if not all(map(len, sides)) or sides[0].mean() > sides[1].mean():
            chosen = usual
        items.notes.append(_("The probabilities are read as those of “{name}”.").format(name=chosen))
    return {chosen: values}


def _by_position(items: Items, header: str, values: Values, labels: Indices | None) -> dict[str, Values]:
    """Cells such as [0.4, 0.6]. As in scikit-learn, classes are in sorted order by default."""
    width, known = values.shape[1], items.classes.strings[1:]
    in_header = re.split(r"\s*[,;]\s*", header.partition("[")[2].rstrip("] "))
    indices = list(map(str, range(width)))
    names = indices if set(known) <= set(indices) else _in_order(known)
    if len(in_header) == width:
        names = [_class_in(items, name) or name for name in in_header]
    elif labels is not None:
        chosen = [labels[values.argmax(axis=1) == rank] for rank in range(width)]
        usual = [items.classes[int(np.bincount(codes, minlength=1).argmax())] for codes in chosen]
        names = usual if len(set(usual) - {""}) == width else names
    if len(names) != width:
        message = _(
            "Each cell lists {count} probabilities, but the classes are: {classes}. "
            "Name them in order in the header, as in: probability [a, b, c]."
        )
        raise items.error(message.format(count=width, classes=listed(known)))
    items.classes.encode(names)
    items.notes.append(_("Probabilities are read in this order: {classes}.").format(classes=", ".join(names)))
    return dict(zip(names, np.ascontiguousarray(values.T), strict=True))


def _class_in(items: Items, header: str) -> str:
    """The class that a header names: "spam", "p_spam", "P(spam)", "probability of spam"."""
    names = items.classes.strings[1:]
    exact = (name for name in names if name.casefold() in (header.casefold(), _bare(header)))
    loose = (name for name in names if folded(name) and folded(name) == folded(_bare(header)))
    return next(exact, "") or next(loose, "")


def _bare(header: str) -> str:
    return _ABOUT_PROBABILITY.sub("", header.casefold()).strip("()[] ")


def _new_class(items: Items, header: str) -> str:
    """A class that has its column, but no item in the reference."""
    name = _bare(header) or header
    items.classes.encode([name])
    if np.count_nonzero(items.expected):
        items.notes.append(_("No item has the reference “{name}”, which has a column.").format(name=name))
    return name


def _sum_to_one(columns: dict[str, Values]) -> bool:
    return bool(np.allclose(sum(columns.values()), 1, atol=0.02))


def _likeliest(items: Items, columns: dict[str, Values]) -> Indices | None:
    """With more than two classes, the answer is the likeliest. With two, a threshold decides."""
    if len(columns) == 1 or len(items.classes) <= 3:
        return None
    return np.asarray(items.classes.encode(list(columns))[np.argmax(list(columns.values()), axis=0)])


def _in_order(names: list[str]) -> list[str]:
    return sorted(names, key=int) if all(re.fullmatch(r"-?\d+", name) for name in names) else sorted(names)
