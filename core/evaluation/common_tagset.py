"""The one set of labels in which layers of different tagsets are compared."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from postille.core.corpus.layer import Layer
from postille.core.tagsets.catalogue import tagset_named
from postille.core.tagsets.tagset import UPOS

Meanings = dict[str, tuple[str, ...]]


class CommonTagset:
    """Layers that share a tagset are compared in it; others through UPOS.

    A distinction that one tagset never makes (KON is CCONJ or SCONJ) is dropped for every layer, so
    that all sit the same exam. A tag that is merely ambiguous keeps several labels, any of them right.
    """

    def __init__(self, layers: Sequence[Layer], rivals: Sequence[Layer] = ()) -> None:
        """Among `rivals`, the doubt that one system's tag leaves on a word is granted to all."""
        self.tagsets = list(dict.fromkeys(layer.info.tagset for layer in layers))
        self._meanings = {name: _meanings_of(name) for name in self.tagsets}
        self.unmapped = [name for name in self.tagsets if name != UPOS and not self._meanings[name]]
        self.through_upos = len(self.tagsets) > 1 and not self.unmapped
        pairs = [pair for meanings in self._meanings.values() for pair in _never_told_apart(meanings)]
        self.groups = join_groups(pairs) if self.through_upos else []
        self._group_of = {tag: "/".join(group) for group in self.groups for tag in group}
        self.rivals = [layer for layer in rivals if layer.info.tagset != UPOS]

    @property
    def in_upos(self) -> bool:
        return self.through_upos or self.tagsets == [UPOS]

    def upos(self, tagset: str, tag: str) -> tuple[str, ...]:
        """What a tag may stand for, the usual meaning first; nothing if that is unknown."""
        return (tag,) if tagset == UPOS else self._meanings[tagset].get(tag, ())

    def labels(self, tagset: str, tag: str) -> tuple[str, ...]:
        meanings = self.upos(tagset, tag) if self.through_upos else ()
        return tuple(dict.fromkeys(map(self.label_of_upos, meanings))) or (tag,)

    def label_of_upos(self, upos: str) -> str:
        return self._group_of.get(upos, upos)


def join_groups(groups: Iterable[Iterable[str]]) -> list[tuple[str, ...]]:
    """Unite the groups that share a member."""
    joined: list[set[str]] = []
    for group in map(set, groups):
        touching = [other for other in joined if other & group]
        joined = [other for other in joined if other not in touching] + [group.union(*touching)]
    return sorted(tuple(sorted(group)) for group in joined if len(group) > 1)


def _meanings_of(tagset: str) -> Meanings:
    if tagset == UPOS:
        return {}
    # A contraction, "ADP+DET", stands for its first word: the second is implied by its form.
    return {
        tag.name: tuple(dict.fromkeys(option.split("+")[0] for option in tag.upos))
        for tag in tagset_named(tagset).tags
        if tag.upos
    }


def _never_told_apart(meanings: Meanings) -> list[tuple[str, str]]:
    """The UPOS tags that have no tag of their own and always hide behind the same other one."""
    hosts = defaultdict(set)
    for usual, *others in meanings.values():
        for upos in (usual, *others):
            hosts[upos].add(usual)
    return [(upos, *usual) for upos, usual in hosts.items() if len(usual) == 1 and upos not in usual]  # type: ignore[misc]
