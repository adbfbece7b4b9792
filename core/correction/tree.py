"""Keeping an imported dependency tree valid while its words and sentences are cut again.

Nodes point at one another, not at numbers, so renumbering is only a matter of writing them out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from postille.core.corpus.words import Words

COLUMNS = ("head", "deprel", "deps", "empty_nodes", "empty_nodes_before")
_UNKNOWN_RELATION = "dep"


@dataclass(eq=False, slots=True)
class Node:
    head: "Node | None" = None
    deprel: str = ""
    edges: list[tuple["Node", str]] = field(default_factory=list)  # the enhanced graph, DEPS
    empty_nodes: list["Node"] = field(default_factory=list)  # those that follow it
    line: dict[str, str] = field(default_factory=dict)  # the fields of an empty node

    def depth(self) -> int:
        node, seen = self, set()
        # An imported file may hold a cycle.
        while node.head and node not in seen:
            seen.add(node)
            node = node.head
        return len(seen)


def has_tree(words: Words, rows: range) -> bool:
    return any(column in words and words[column][rows.start : rows.stop].any() for column in COLUMNS)


class Tree:
    """One sentence. `top` is the node numbered 0, on which the root depends."""

    def __init__(self, nodes: list[Node], top: Node) -> None:
        self.nodes, self.top = nodes, top

    @classmethod
    def read(cls, words: Words, sentence: range, fields: Sequence[str]) -> "Tree":
        rows = slice(sentence.start, sentence.stop)
        heads, deprels, deps, empties, leading = (words.strings(column, rows) for column in COLUMNS)
        tree = cls([Node(deprel=deprel) for deprel in deprels], Node())
        for node, lines in zip([tree.top, *tree.nodes], [leading[0], *empties], strict=True):
            for line in filter(None, lines.split("\n")):
                node.empty_nodes.append(Node(line=dict(zip(fields, line.split("\t"), strict=False))))
        named = {name: node for node, name in tree._names().items()}

        def edges(written: str) -> list[tuple[Node, str]]:
            pairs = (edge.partition(":") for edge in written.split("|")) if written else ()
            return [(named[head], relation) for head, _colon, relation in pairs if head in named]

        for node, head, written in zip(tree.nodes, heads, deps, strict=True):
            node.head, node.edges = named.get(head), edges(written)
        for node in tree._empty_nodes():
            node.edges = edges(node.line.get("DEPS", ""))
        return tree

    def replace(self, first: int, count: int, relations: Sequence[str], heir: int) -> None:
        """Put new words, one for each relation, in the place of `count` words. The heir takes their links."""
        old = self.nodes[first : first + count]
        chief = min(old, key=Node.depth)
        new = [Node() for _relation in relations]
        new[heir].head, new[heir].deprel = chief.head, chief.deprel
        known = {*old, *(head for head, _relation in chief.edges)}
        new[heir].edges = [edge for edge in chief.edges if edge[0] not in old]
        new[heir].edges += [edge for node in old for edge in node.edges if edge[0] not in known]
        new[-1].empty_nodes = [empty for node in old for empty in node.empty_nodes]
        for node, relation in zip(new, relations, strict=True):
            if node is not new[heir] and chief.head:
                # The article of `du` depends on the noun, as its preposition does.
                sibling = relation == "det" and chief.deprel.startswith(("case", "det"))
                node.head = chief.head if sibling and chief.head is not self.top else new[heir]
                node.deprel = relation or _UNKNOWN_RELATION
                if node.head is chief.head and chief.deprel.startswith("det"):
                    new[heir].deprel, new[heir].edges = "case", []
        self.nodes[first : first + count] = new
        self._redirect(dict.fromkeys(old, new[heir]))

    def split(self, at: int) -> tuple["Tree", "Tree"]:
        """Words that lose their head depend on the root of their part: its word that was highest."""
        parts = Tree(self.nodes[:at], self.top), Tree(self.nodes[at:], Node())
        depths = {node: node.depth() for node in self.nodes}
        for part in parts:
            inside = set(part.nodes)
            orphans = [node for node in part.nodes if node.head and node.head not in inside]
            root = min(orphans, key=lambda node: (node.deprel == "punct", depths[node]), default=None)
            for node in orphans:
                node.head, node.deprel = (part.top, "root") if node is root else (root, _below(node.deprel))
        parts[1]._redirect({self.top: parts[1].top})
        return parts

    def join(self, following: "Tree") -> None:
        """The second root depends on the first, as a clause set beside it."""
        roots = [node for tree in (self, following) for node in tree.nodes if node.head is tree.top]
        self.nodes[-1].empty_nodes += following.top.empty_nodes
        self.nodes += following.nodes
        self._redirect({following.top: self.top})
        for node in roots[1:]:
            node.head, node.deprel = roots[0], "parataxis"
            node.edges = [edge for edge in node.edges if edge[0] is not self.top]
        for node in self.nodes:
            if roots and node.head is None:
                node.head, node.deprel = roots[0], _UNKNOWN_RELATION

    def write(self, columns: dict[str, list[str]], *, enhanced: bool) -> None:
        """Add the sentence to lists named as in COLUMNS."""
        names = self._names()
        if enhanced:
            self._mend_graph(names)
        rank = {node: rank for rank, node in enumerate(names)}

        def deps(node: Node) -> str:
            edges = sorted(set(node.edges), key=lambda edge: (rank[edge[0]], edge[1]))
            return "|".join(f"{names[head]}:{relation}" for head, relation in edges)

        def lines(holder: Node) -> str:
            fresh = (
                (node.line, {"ID": names[node], "DEPS": deps(node) or "_"}) for node in holder.empty_nodes
            )
            return "".join("\t".join(map(new.get, old, old.values())) + "\n" for old, new in fresh)

        columns["head"] += [names[node.head] if node.head else "" for node in self.nodes]
        columns["deprel"] += [node.deprel for node in self.nodes]
        columns["deps"] += [deps(node) if node.edges else "" for node in self.nodes]
        columns["empty_nodes"] += [lines(node) if node.empty_nodes else "" for node in self.nodes]
        columns["empty_nodes_before"] += [lines(self.top), *[""] * (len(self.nodes) - 1)]

    @property
    def enhanced(self) -> bool:
        return any(node.edges for node in (*self.nodes, *self._empty_nodes()))

    def _empty_nodes(self) -> Iterator[Node]:
        return (empty for node in (self.top, *self.nodes) for empty in node.empty_nodes)

    def _names(self) -> dict[Node, str]:
        names = {}
        for number, node in enumerate((self.top, *self.nodes)):
            names[node] = str(number)
            for rank, empty in enumerate(node.empty_nodes, 1):
                names[empty] = f"{number}.{rank}"
        return names

    def _redirect(self, successors: dict[Node, Node]) -> None:
        for node in (*self.nodes, *self._empty_nodes()):
            if node.head in successors:
                node.head = successors[node.head]
            if node.edges:
                node.edges = [(successors.get(head, head), relation) for head, relation in node.edges]

    def _mend_graph(self, names: dict[Node, str]) -> None:
        """Drop the edges that leave the sentence; a node left out of reach falls back on the basic tree."""
        for node in names:
            node.edges = [edge for edge in node.edges if edge[0] in names and edge[0] is not node]
        root = next((node for node in self.nodes if node.head is self.top), self.top)
        reached = {self.top}
        for node in [*sorted(self.nodes, key=Node.depth), *self._empty_nodes()]:
            while node not in reached and (
                more := {n for n in names if n not in reached and any(h in reached for h, _r in n.edges)}
            ):
                reached |= more
            if node not in reached:
                node.edges.append((node.head or root, node.deprel or _UNKNOWN_RELATION))
                reached.add(node)


def _below(relation: str) -> str:
    return _UNKNOWN_RELATION if relation == "root" else relation
