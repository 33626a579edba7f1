"""The picture of a game tree, in any state of a search.

A node's row holds, from the left: its window or note, its shape, and its value. An edge fans out
from under the parent and then drops straight into the child; a label breaks the straight part.
"""

from collections.abc import Iterable, Mapping
from math import hypot

from adversearch.base.exact import show, write_probability
from adversearch.game import CHANCE, MAX, MIN, Board, shorten
from adversearch.games.graph import GameGraph, Vertex
from adversearch.games.grid import GridGame
from adversearch.games.merged import Merged, shape
from adversearch.pictures.boards import board_marks
from adversearch.pictures.links import Links
from adversearch.pictures.scene import Mark, Point, Scene, Target, around, label
from adversearch.pictures.styles import CHESS_CELLS, SMALL, mover_hue, text_width
from adversearch.steps.story import Shown
from adversearch.textbook.drawing import tree_layout
from adversearch.wrappers import innermost, wrappers_of

SHAPE = 38  # the width of a triangle
GAP = 4
LINE = 14  # the height of a line of small text
WIDEST, TALLEST = 1000, 420  # a larger picture is packed closer, so that a laptop shows it whole


class TreePicture:
    """Lays a tree out once, with room for every standing in `shown`, so that nothing ever moves."""

    def __init__(
        self, graph: GameGraph, shown: Iterable[tuple[Vertex, Shown]] = (), margin: float = 0
    ) -> None:
        self.graph = graph
        self.vertices = list(graph.root.descendants())
        self.ids = {vertex: f"n{index}" for index, vertex in enumerate(self.vertices)}
        self._pill: dict[Vertex, float] = {}  # the widest value and window of each node
        self._window: dict[Vertex, float] = {}
        for vertex, standing in shown:
            if value := self._value_text(vertex, standing):
                self._pill[vertex] = max(self._pill.get(vertex, 0), _pill_width(value))
            for line in _window_lines(standing):
                self._window[vertex] = max(self._window.get(vertex, 0), text_width(line, SMALL))

        self._layers, self._links = self._layer_names(), Links(graph)
        board = max((vertex.look.board for vertex in self.vertices), key=len)
        self._cell = CHESS_CELLS[0] if Board.of(board).chess else 15  # of a board drawn as a node
        self._tall = max(32, self._cell * len(board) + 4)
        self._labelled = {len(v.path) for v in self.vertices if self._arc(v)}
        self.depth = max(len(vertex.path) for vertex in self.vertices)
        self._narrow = self._short = False
        self._lay_out(margin)
        self._narrow, self._short = self.width > WIDEST, self.height > TALLEST
        if self._narrow or self._short:
            self._lay_out(margin)

    def _lay_out(self, margin: float) -> None:
        places = tree_layout(self.graph.digraph, lambda path: self._reach(self.graph.at[path]))
        xs = {self.graph.at[path]: x for path, (x, _) in places.items()}
        spans = [0.0] * (self.depth + 1)
        for vertex in self.vertices[1:]:
            assert vertex.parent
            spans[len(vertex.path)] = max(
                spans[len(vertex.path)], abs(xs[vertex] - xs[vertex.parent])
            )
        self._rows = [self._tall / 2 + 14]
        least, slope = (14, 10) if self._short else (32 if self.depth < 4 else 24, 6)
        captioned = {len(vertex.path) for vertex in self.vertices if self._caption(vertex)}
        for depth in range(1, self.depth + 1):
            fan = min(60, max(least, 24 * (depth - 1 in captioned), spans[depth] / slope))
            self._rows.append(self._rows[-1] + self._tall + fan + self._drop(depth))

        foot = 26 if captioned or margin else 12
        names = (text_width(name, SMALL) for name, _ in self._layers.values())
        margin = 18 + max([margin, *names])
        left = min(xs[vertex] - self._reach(vertex)[0] for vertex in self.vertices)
        self.at = {v: (xs[v] - left + margin, self._rows[len(v.path)]) for v in self.vertices}
        self.width: float = 10 + max(self.at[v][0] + self._reach(v)[1] for v in self.vertices)
        self.height: float = self._rows[-1] + self._tall / 2 + foot
        self.height += 24 * any(map(self._hangs, self.vertices))

    def scene(self, standing: Mapping[Vertex, Shown] | None = None) -> Scene:
        leaves = [v for v in self.vertices if v.utilities is not None]
        values = shorten(", ".join(show(leaf.value) for leaf in leaves[:60]), 160)
        said = f"A game tree of {len(self.vertices)} nodes. Its leaves, left to right: {values}."
        scene = Scene(self.width, self.height, said, self.pointers(None, None))
        for depth, (name, hue) in self._layers.items():
            scene.text(8, self._rows[depth], f"{hue}-text", name, "start")
        scene.marks |= self._links.marks(self.at, self._tall)
        for part in (self.edge_marks, self.node_marks):
            for vertex in self.vertices:
                scene.marks |= part(vertex, (standing or {}).get(vertex, Shown()))
        scene.marks["arrow"] = scene.marks.pop("arrow")  # in front of the edges
        for vertex in self.vertices:
            scene.targets.append(Target(self.ids[vertex], self.box(vertex), self.title(vertex)))
        return scene

    def hints(self) -> list[str]:
        """How to draw it narrower, if it is too wide and some of its boards are symmetric."""
        game = self.graph.game
        merged = any(isinstance(wrapper, Merged) for wrapper in wrappers_of(game))
        if self.width <= WIDEST or merged or not isinstance(innermost(game), GridGame):
            return []
        families = ([shape(child.look.board) for child in v.children] for v in self.vertices)
        twins = any(len(set(shapes)) < len(shapes) for shapes in families)
        return ["To merge symmetric boards, put adv.Merged(...) around the game."] * twins

    def title(self, vertex: Vertex) -> str:
        value = vertex.value
        what = (
            f"{self.graph.player(vertex.mover)} moves" if value is None else f"leaf {show(value)}"
        )
        return ", ".join(filter(None, (vertex.name, what, vertex.look.note, f"path {vertex.path}")))

    def box(self, vertex: Vertex) -> tuple[Point, Point]:
        return around(*self.at[vertex], *self._size(vertex))

    def edge(self, vertex: Vertex) -> tuple[Point, ...]:
        """From the parent down to the node."""
        assert vertex.parent
        (x0, y0), (x, y) = self.at[vertex.parent], self.at[vertex]
        start, end = (x0, y0 + self._size(vertex.parent)[1] / 2), (x, y - self._size(vertex)[1] / 2)
        return start, (x, y - self._tall / 2 - self._drop(len(vertex.path))), end

    def pointers(self, here: Vertex | None, reason: Vertex | None) -> dict[str, Mark]:
        """The glow behind the current node; at a cut, the ancestor and the arrow up to it."""
        nowhere = ((0.0, 0.0), (0.0, 0.0))
        marks = {name: Mark("box", nowhere, "hidden") for name in ("reason", "here")}
        marks["arrow"] = Mark("polygon", nowhere, "hidden")
        for name, vertex in (("reason", reason), ("here", here)):
            if vertex:
                (x, y), (left, right) = self.at[vertex], self._reach(vertex, with_labels=False)
                half = (
                    max(self._size(vertex)[1], LINE * len(self._side_lines(vertex, True))) / 2 + 4
                )
                top = y - half - 2 * LINE * self._perched(len(vertex.path))
                marks[name] = Mark("box", ((x - left, top), (x + right, y + half)), name)
        if here and reason:
            (x0, y0), (x1, y1), _ = self.edge(self.graph.at[here.path[: len(reason.path) + 1]])
            dx, dy = (x1 - x0) / hypot(x1 - x0, y1 - y0), (y1 - y0) / hypot(x1 - x0, y1 - y0)
            x, y = x0 + 18 * dx, y0 + 18 * dy
            head = ((x0, y0), (x - 7 * dy, y + 7 * dx), (x + 7 * dy, y - 7 * dx))
            marks["arrow"] = Mark("polygon", head, "arrow")
        return marks

    def horizon(self, depth: int | None) -> Mark:
        """The line under the last level that a cutoff lets the search see."""
        if depth is None:
            return Mark("line", ((0, 0), (0, 0)), "hidden")
        y = self._rows[depth] + self._tall / 2 + 7
        return Mark("line", ((6, y), (self.width - 6, y)), "horizon")

    def verdict(self, depth: int, text: str) -> Mark:
        """A note in the margin, just under a level's horizon."""
        y = self._rows[depth] + self._tall / 2 + 17
        return label(8, y, "small-strong", text, "start")

    def edge_marks(self, vertex: Vertex, standing: Shown, style: str = "") -> dict[str, Mark]:
        if vertex.parent is None:
            return {}
        name, points = self.ids[vertex], self.edge(vertex)
        (x0, y0), (x1, y1), _ = points
        along = max(0.5, 1 - 22 / hypot(x1 - x0, y1 - y0))
        x, y = x0 + (x1 - x0) * along, y0 + (y1 - y0) * along
        if len(vertex.path) not in self._labelled:
            x, y = x1, y1 + 2  # on the bend, where siblings are furthest apart
        cross = ((x - 5, y - 5), (x + 5, y + 5), (x, y), (x + 5, y - 5), (x - 5, y + 5))
        return {
            f"{name}e": Mark("line", points, style or f"edge-{standing.edge}"),
            f"{name}x": Mark("line", cross, "cross" if standing.edge == "cut" else "hidden"),
        }

    def node_marks(self, vertex: Vertex, standing: Shown) -> dict[str, Mark]:
        (x, y), (width, height) = self.at[vertex], self._size(vertex)
        marks = self._body(vertex, standing)
        ink = "small-muted" if standing.status == "pruned" else "small"
        if arc := self._arc(vertex):
            at = (x, y - self._tall / 2 - 16 - self._links.room(len(vertex.path)))
            marks["ab"] = Mark("box", around(*at, text_width(arc, SMALL), LINE + 1), "backing")
            marks["a"] = label(*at, ink, arc)
        if caption := self._caption(vertex):
            marks["c"] = label(x, y + height / 2 + 11, ink, caption)
        if estimate := _subscript(vertex):
            marks["g"] = label(x + self._subscript_start(vertex), y + 10, ink, estimate, "start")
        fixed = self._side_lines(vertex, False)
        lines = fixed + (_window_lines(standing) or ["", ""]) * (vertex in self._window)
        if self._perched(len(vertex.path)) and vertex in self._window:
            for index, line in enumerate(lines[-2:]):
                at = (x + GAP + 2, y - height / 2 + LINE * (index - 1.5) - 2)
                marks[f"above{index}"] = label(*at, ink, line, "start")
            lines = fixed
        for index, line in enumerate(lines):
            at = (x - width / 2 - GAP, y + LINE * (index - (len(lines) - 1) / 2))
            marks[f"w{index}"] = label(*at, ink, line, "end")
        if vertex in self._pill:
            value = self._value_text(vertex, standing)
            left = x + width / 2 + self._pill_gap(vertex)
            if self._hangs(vertex):
                left, y = x - _pill_width(value) / 2, y + height / 2 + 21
            right = left + (_pill_width(value) if value else 0)
            style = "hidden" if not value else "pill-exact" if standing.exact else "pill-bound"
            marks["p"] = Mark("box", ((left, y - 11), (right, y + 11)), style)
            style = "text-exact" if standing.exact else "text"
            marks["v"] = label((left + right) / 2, y, style, value)
        return {self.ids[vertex] + part: mark for part, mark in marks.items()}

    def _body(self, vertex: Vertex, standing: Shown) -> dict[str, Mark]:
        (x, y), ((left, top), (right, bottom)) = self.at[vertex], self.box(vertex)
        leaf, pruned = vertex.utilities is not None, standing.status == "pruned"
        style = f"{'leaf' if leaf else mover_hue(vertex.mover)}-{standing.status}"
        frame = {"s": Mark("box", self.box(vertex), style)}
        if vertex.repeats:  # a loop state has a double box
            ring = ((left - 3, top - 3), (right + 3, bottom + 3))
            frame = {"r": Mark("box", ring, style)} | frame
        if board := vertex.look.board:
            before = vertex.parent.look.board if vertex.parent else ()
            return frame | board_marks(board, left + 2, top + 2, self._cell, before)
        if leaf:
            ink = {"pruned": "text-muted", "unseen": "text"}.get(standing.status, "text-strong")
            value = label(x, y, ink, self._leaf_text(vertex))
            return frame | {"t": value}
        lift = 0
        if vertex.mover == CHANCE:
            form = Mark("oval", around(x, y, 32, 32), style)
        elif self.graph.tuples or vertex.mover not in (MAX, MIN):
            upper = (left, y), (left + 9, top), (right - 9, top), (right, y)
            form = Mark("polygon", (*upper, (right - 9, bottom), (left + 9, bottom)), style)
        elif vertex.mover == MAX:
            form, lift = Mark("polygon", ((x, top), (right, bottom), (left, bottom)), style), 6
        else:
            form, lift = Mark("polygon", ((x, bottom), (right, top), (left, top)), style), -6
        inside = vertex.name if _fits_inside(vertex) else ""
        ink = "small-muted" if pruned else "small-strong"
        return {"s": form, "t": label(x, y + lift, ink, inside)}

    def _size(self, vertex: Vertex) -> tuple[float, float]:
        if board := vertex.look.board:
            return self._cell * Board.of(board).width + 4, self._cell * len(board) + 4
        if vertex.utilities is None:
            return SHAPE, 32
        return max(28, text_width(self._leaf_text(vertex)) + 10), 28

    def _reach(self, vertex: Vertex, with_labels: bool = True) -> tuple[float, float]:
        half = self._size(vertex)[0] / 2
        widths = [text_width(line, SMALL) for line in self._side_lines(vertex, False)]
        window, perched = self._window.get(vertex, 0), self._perched(len(vertex.path))
        side = max([*widths, 0 if perched else window])
        gaps = [GAP, GAP]
        if self._narrow and vertex.utilities is not None and vertex.parent:  # in tight families
            gaps = [3 if vertex is vertex.parent.children[end] else 1 for end in (0, -1)]
        left = half + (side and side + GAP) + gaps[0]
        pill = 0 if self._hangs(vertex) else self._pill.get(vertex, 0)
        right = half + pill + self._pill_gap(vertex) + gaps[1]
        right = max(right, window + 2 * GAP) if perched else right
        if with_labels and vertex.look.board:  # so that a name is nearest its own
            right += 4 if self._hangs(vertex) else 12
        labels = (self._arc(vertex), self._caption(vertex)) if with_labels else ("",)
        words = max(text_width(text, SMALL) for text in labels) / 2 + GAP
        return max(left, words), max(right, words)

    def _pill_gap(self, vertex: Vertex) -> float:
        if estimate := _subscript(vertex):
            end = self._subscript_start(vertex) + text_width(estimate, SMALL) + GAP
            return max(1, end - self._size(vertex)[0] / 2)
        return GAP if vertex.look.board or self.graph.tuples else 1

    def _subscript_start(self, vertex: Vertex) -> float:
        """A downward triangle has room beside its tip."""
        tucked = vertex.mover == MIN and not (vertex.look.board or self.graph.tuples)
        return 11 if tucked else self._size(vertex)[0] / 2 + 2

    def _drop(self, depth: int) -> float:
        """The length of the straight part of the edges into a level."""
        plain = 34 if self._perched(depth) else 8
        labelled = 27 if self._short else 33
        return (labelled if depth in self._labelled else plain) + self._links.room(depth)

    def _hangs(self, vertex: Vertex) -> bool:
        """Whether its value stands under it, as in a crowded last row of unfinished boards."""
        last = len(vertex.path) == self.depth and vertex.utilities is None
        return self._narrow and last and bool(vertex.look.board) and vertex in self._pill

    def _perched(self, depth: int) -> bool:
        """Whether a level's windows stand above its nodes, as the most crowded level's may."""
        free = self._narrow and not self._short and depth not in self._labelled
        return free and bool(self._window) and self._tall == 32 and depth == self.depth - 1 > 0

    def _leaf_text(self, vertex: Vertex) -> str:
        return shorten(show(vertex.value), 32)

    def _value_text(self, vertex: Vertex, standing: Shown) -> str:
        """A leaf shows its own value, so it gets another only if the code returned another."""
        if vertex.utilities is not None and standing.value == show(vertex.value):
            return ""
        return shorten(standing.value, 32)

    def _arc(self, vertex: Vertex) -> str:
        obvious = vertex.look.board and not Board.of(vertex.look.board).chess  # from the highlight
        move = "" if obvious else shorten(vertex.label, 16)
        odds = (
            "" if vertex.probability is None else shorten(write_probability(vertex.probability), 16)
        )
        return f"{move}: {odds}" if move and odds else move or odds

    def _caption(self, vertex: Vertex) -> str:
        """Under a leaf: its name, or what its state is."""
        if vertex.utilities is None:
            return ""
        if above := vertex.repeats:
            return f"{shorten(vertex.look.note, 16)} loop to {shorten(above.name, 8)}".lstrip()
        if vertex.look.board:
            return self._leaf_text(vertex)
        return shorten(vertex.name or vertex.look.note, 16)

    def _side_lines(self, vertex: Vertex, with_window: bool) -> list[str]:
        if vertex.utilities is not None:
            return []
        parts = ["" if _fits_inside(vertex) else shorten(vertex.name, 16)]
        if len(vertex.path) not in self._layers and (self.graph.tuples or vertex.look.board):
            parts.append(shorten(self.graph.player(vertex.mover), 12))
        parts.append(shorten(self._links.names.get(vertex, vertex.look.note), 16))
        line = " ".join(filter(None, parts))
        beside = with_window and vertex in self._window and not self._perched(len(vertex.path))
        return [line] * bool(line) + ["", ""] * beside

    def _layer_names(self) -> dict[int, tuple[str, str]]:
        """The mover's name and hue, for each level that has only one mover."""
        movers: dict[int, set[int]] = {}
        for vertex in self.vertices:
            if vertex.utilities is None:
                movers.setdefault(len(vertex.path), set()).add(vertex.mover)
        single = {depth: min(found) for depth, found in movers.items() if len(found) == 1}
        return {d: (shorten(self.graph.player(m), 12), mover_hue(m)) for d, m in single.items()}


def _fits_inside(vertex: Vertex) -> bool:
    return not vertex.look.board and text_width(vertex.name, SMALL) < 20


def _subscript(vertex: Vertex) -> str:
    return "" if vertex.look.estimate is None else shorten(show(vertex.look.estimate), 12)


def _pill_width(value: str) -> float:
    return max(22, text_width(value) + 8, text_width(value) * 1.17)  # it may be bold


def _window_lines(standing: Shown) -> list[str]:
    if standing.status == "remembered":
        return ["from", "memory"]
    bounds = zip("αβ", standing.window or (), strict=False)
    return [f"{letter}={shorten(text, 12)}" for letter, text in bounds]
