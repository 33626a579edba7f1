"""The picture of a Monte Carlo tree. It is laid out at its final size, so nothing ever moves."""

import heapq
from itertools import count

from adversearch.game import CHANCE
from adversearch.pictures.mcts.words import Count, child_name, fraction, player_name
from adversearch.pictures.scene import Mark, Point, around, hidden, label
from adversearch.pictures.styles import SMALL, mover_hue, text_width
from adversearch.playouts import Node
from adversearch.textbook.drawing import Graph, tree_layout

WHOLE = 300  # a tree of up to so many nodes is drawn whole
_KEPT = 28  # of a larger one, the most visited nodes
_DEEPEST = 4  # down to this depth, which is as far as a notebook shows without scrolling
_HEIGHT, _ROW = 34, 74


class GrowingTree:
    def __init__(self, root: Node, *, top: float = 0, least_width: float = 0) -> None:
        self.root = root
        nodes = list(root.descendants())
        self.trimmed = len(nodes) > WHOLE + 1
        shown = _most_visited(root) if self.trimmed else set(nodes)
        self.ids = {node: f"n{i}" for i, node in enumerate(n for n in nodes if n in shown)}
        self.parent = {child: node for node in nodes for child in node.children}
        whole = all((2 * node.wins).is_integer() for node in nodes)
        self._widths = {node: self._width(node, ".5" if whole else ".55") for node in shown}

        import networkx as nx  # slow to load, and most pictures need none of it

        graph: Graph = nx.empty_graph([root], nx.DiGraph)
        for node in self.ids:
            children = [child for child in node.children if child in shown]
            if node.mover == CHANCE and children:
                order = list(node.game.actions(node.state))
                children.sort(key=lambda child: order.index(child.action))
            graph.add_edges_from((node, child) for child in children)
        places = tree_layout(graph, lambda node: (self._reach(node), self._reach(node)))
        left = min(x - self._reach(node) for node, (x, _) in places.items())
        right = max(x + self._reach(node) for node, (x, _) in places.items())
        self.width = max(least_width, right - left + 16)
        shift = (self.width - right - left) / 2
        row = _ROW if min(y for _, y in places.values()) > -5 else _ROW - 9
        self.at = {node: (x + shift, top + 24 - row * y) for node, (x, y) in places.items()}
        self.height = max(y for _, y in self.at.values()) + (38 if self.trimmed else 26)

    def name(self, node: Node) -> str:
        if node is self.root:
            return node.game.appearance(node.state).name or "the root"
        return child_name(self.parent[node], node)

    def box(self, node: Node, margin: float = 0) -> tuple[Point, Point]:
        return around(*self.at[node], self._widths[node] + margin, _HEIGHT + margin)

    def marks(self, node: Node, tally: Count | None, lit: bool = False) -> dict[str, Mark]:
        """A node with its edge. Without a tally it has not been added yet."""
        (x, y), colour = self.at[node], mover_hue(node.player)
        marks = {}
        if node is not self.root:
            x0, y0 = self.at[self.parent[node]]
            line = ((x0, y0 + _HEIGHT / 2), (x, y - _HEIGHT / 2 - 23), (x, y - _HEIGHT / 2 - 20))
            marks["e"] = Mark("line", line, "edge-chosen" if lit else "edge-unseen")
            ink = "small-strong" if lit else "small"
            marks["a"] = label(x, y - _HEIGHT / 2 - 12, ink, self.name(node))
        elif name := node.game.appearance(node.state).name:
            marks["a"] = label(self.box(node)[0][0] - 8, y, "small", name, "end")
        style = f"{colour}-open" if node.over else f"{colour}-done"
        chance = node.mover == CHANCE and not node.over
        marks["s"] = Mark("oval" if chance else "box", self.box(node), style)
        marks["w"] = label(x, y - 8, "small", self._whose(node))
        marks["t"] = label(x, y + 7, "small-strong", fraction(tally or (0, 0)))
        marks = hidden(marks) if tally is None else marks
        return {self.ids[node] + part: mark for part, mark in marks.items()}

    def more(self, node: Node, seen: bool) -> dict[str, Mark]:
        """Dots under a node none of whose children are drawn."""
        if not node.children or any(child in self.ids for child in node.children):
            return {}
        x, y = self.at[node]
        style = "text-strong" if seen else "hidden"
        return {f"{self.ids[node]}m": label(x, y + 23, style, "…")}

    def _whose(self, node: Node) -> str:
        return f"for {player_name(node.game, node.player)}"

    def _width(self, node: Node, part: str) -> float:
        texts = self._whose(node), f"{node.playouts - 1}{part}/{node.playouts}"
        return max(text_width(text, SMALL) for text in texts) + (24 if node.mover == CHANCE else 8)

    def _reach(self, node: Node) -> float:
        name = 0 if node is self.root else text_width(self.name(node), SMALL)
        return max(self._widths[node], name) / 2 + 4


def _most_visited(root: Node) -> set[Node]:
    """The root's most played moves, and below them the busiest branches."""
    first = sorted(root.children, key=lambda child: -child.playouts)[:9]
    kept, order = {root, *first}, count()
    waiting = [(-n.playouts, next(order), 2, n) for child in first for n in child.children]
    heapq.heapify(waiting)
    while waiting and len(kept) < _KEPT:
        _, _, depth, node = heapq.heappop(waiting)
        kept.add(node)
        for child in node.children if depth < _DEEPEST else ():
            heapq.heappush(waiting, (-child.playouts, next(order), depth + 1, child))
    return kept
