"""A tree beside its table: each cell lights its path, and an empty threat its node."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from adversearch.base import limits
from adversearch.base.exact import show
from adversearch.base.words import listing
from adversearch.game import CHANCE, Game
from adversearch.games.graph import GameGraph
from adversearch.matrix.game import Cell
from adversearch.pictures.matrix.table import Look, TablePicture
from adversearch.pictures.scene import Mark, Scene, hidden
from adversearch.pictures.show import Frame, Show
from adversearch.pictures.tree_show import legend
from adversearch.pictures.trees import TALLEST, WIDEST, TreePicture
from adversearch.plans.subgames import Subgame
from adversearch.plans.tree import Moves, Node
from adversearch.steps.listing import Listing
from adversearch.steps.story import Shown
from adversearch.textbook.extensive import follow, normal_form, subgame_perfect
from adversearch.textbook.matrix import pure_nash

_KEYS = {
    "edge-solution": "played",
    "edge-chosen": "planned, but not reached",
    "edge-reason": "would not be carried out",
}


def reached(node: Node, moves: Moves) -> Iterator[Node]:
    """The nodes below this one that play can come to."""
    for index, child in enumerate(node.children):
        here = node.decision
        if here.mixture[index] if here.player == CHANCE else index == moves.get(here, 0):
            yield child
            yield from reached(child, moves)


def _excess(width: float, height: float) -> float:
    """How many times too large for a laptop's screen a picture is."""
    return max(1, width / WIDEST, height / TALLEST)


class TreeAndTable:
    def __init__(self, game: Game) -> None:
        self.whole = Subgame.of(game)
        self.tree = tree = TreePicture(GameGraph(game, game.initial, limits.DRAWN_NODES, "drawn"))
        self.game = normal_form(self.whole)
        under, narrow = TablePicture(self.game), TablePicture(self.game, room=WIDEST - tree.width)
        beside = _excess(tree.width + narrow.width, max(tree.height, narrow.height)) <= _excess(
            max(tree.width, under.width), tree.height + under.height
        )
        self.table = narrow if beside else under
        self._corner = (tree.width + 24, 0) if beside else (0, tree.height + 8)
        self._changed: dict[str, Mark] = {}
        self.scene = scene = self.with_table(Look())
        self._plain = dict(scene.marks)

    def _moved(self, thing: Any) -> Any:
        left, top = self._corner
        return thing._replace(points=tuple((x + left, y + top) for x, y in thing.points))

    def with_table(self, look: Look) -> Scene:
        scene, table, (left, top) = self.tree.scene(), self.table.scene(look), self._corner
        scene.marks |= {name: self._moved(mark) for name, mark in table.marks.items()}
        scene.targets += (self._moved(self.table.cell_target(cell)) for cell in self.game.cells())
        scene.description += f" {table.description}"
        scene.width = max(scene.width, left + table.width)
        scene.height = max(scene.height, top + table.height)
        return scene

    def lit(self, cell: Cell) -> dict[Node, str]:
        """The style of the edge into each node that the cell's plans choose."""
        moves = self.whole.moves(cell)
        edges = {node.children[a]: "edge-chosen" for d, a in moves.items() for node in d.nodes}
        return edges | dict.fromkeys(reached(self.whole.top, moves), "edge-solution")

    def marks(self, look: Look, edges: dict[Node, str], at: Node | None = None) -> dict[str, Mark]:
        """What differs from the last call's picture."""
        vertex = self.tree.graph.at
        now = {name: self._moved(mark) for name, mark in self.table.changes(look).items()}
        now |= self.tree.pointers(vertex[at.path] if at else None, None)
        for node, style in edges.items():
            now |= self.tree.edge_marks(vertex[node.path], Shown(), style)
        undone, self._changed = {name: self._plain[name] for name in self._changed}, now
        return undone | now

    def payoffs(self, cell: Cell) -> list[tuple[int, Cell]]:
        return [(player, cell) for player in range(len(cell))]

    def written(self, cell: Cell) -> list[str]:
        """The marks of the cell's numbers."""
        names = (
            f"{mark}{player}{cell}" for player in range(len(cell)) for mark in ("pay", "comma")
        )
        return [name for name in names if name in self._plain]

    def variables(self, cell: Cell) -> tuple[tuple[str, str, bool], ...]:
        moves = ", ".join(f"{d.name}: {d.labels[a]}" for d, a in self.whole.moves(cell).items())
        return ("cell", self.game.cell_name(cell), True), ("moves", moves, True)

    def new_show(self, functions: Iterable[Any], keys: int) -> Show:
        line = ((1.0, 10.0), (25.0, 10.0))
        meanings = [(words, [Mark("line", line, style)]) for style, words in _KEYS.items()]
        return Show(self.scene, Listing(f.__code__ for f in functions), legend(meanings[:keys]))


def table_show(both: TreeAndTable) -> Show:
    whole, game, film = both.whole, both.game, both.new_show((normal_form, follow), 2)
    row, plain = film.listing.row_of, dict(both.scene.marks)
    both.scene.marks |= hidden({n: plain[n] for cell in game.cells() for n in both.written(cell)})
    film.add(Frame("start", whole.counts(), {}, "", row("Subgame.of")))
    for cell in game.cells():
        moves, key = whole.moves(cell), both.table.cell_target(cell).key
        path = [whole.top, *reached(whole.top, moves)]
        ends, outcome = [node for node in path if not node.children], show(game.outcome(cell))
        say = f"With {game.cell_name(cell)}, play "
        if len(ends) == 1:
            say += f"follows the path {' → '.join(ends[0].line())}, which pays {outcome}."
        else:
            say += f"can end at {len(ends)} leaves. Weighted by their chances, they pay {outcome}."
        if idle := [d.name for d in moves if set(d.nodes).isdisjoint(path)]:
            say += f" It never reaches {listing(idle)}, so what is planned there costs nothing."
        marks = both.marks(Look(lit=both.payoffs(cell)), both.lit(cell))
        film.jumps[key] = len(film.frames)
        place = key, row("outcomes[cell] ="), "", both.variables(cell)
        film.add(Frame("cell", say, {n: plain[n] for n in both.written(cell)} | marks, *place))
    say = "That is the whole table. Click any cell to light its path again."
    film.add(Frame("end", say, both.marks(Look(), {}), "", row("whole.table")))
    return film


def threats_show(both: TreeAndTable) -> Show:
    whole, game, film = both.whole, both.game, both.new_show((subgame_perfect,), 3)
    result, stable, name = subgame_perfect(whole), pure_nash(game), game.cell_name
    rings = {(step.player, cell) for step in stable.steps for cell in step.marked}
    look = Look(best=sorted(rings), framed=list(stable))
    film.words = {"lines": "Every cell"}

    def add(kind: str, say: str, line: str, marks: dict[str, Mark], cell: Cell = ()) -> None:
        frame = Frame(kind, say, marks, row=film.listing.row_of(line))
        if cell:
            key = both.table.cell_target(cell).key
            film.jumps[key] = len(film.frames)
            frame = frame._replace(focus=key, variables=both.variables(cell))
        film.add(frame, finer=kind == "unstable")

    add("start", whole.counts(), "normal_form(whole)", {})
    add(
        "Nash",
        f"The rings mark best responses. {stable.say}",
        "alive, threats =",
        both.marks(look, {}),
    )
    for cell in game.cells():
        restless = [who for p, who in enumerate(game.players) if (p, cell) not in rings]
        say = f"{name(cell)} pays {show(game.outcome(cell))}. "
        say += f"{listing(restless) or 'Nobody'} can gain by changing plan alone."
        marks = both.marks(replace(look, lit=both.payoffs(cell)), both.lit(cell))
        add("unstable" if restless else "equilibrium", say, "alive, threats =", marks, cell)
    for part in whole.parts():
        add("subgame", _solved(part), "stable = ", both.marks(look, {}, part.top))
        for threat in (threat for threat in result.threats if threat.part.top is part.top):
            cell, nodes = threat.cell, [n for d in threat.switch()[1] for n in d.nodes]
            empty = {node.children[threat.moves[node.decision]]: "edge-reason" for node in nodes}
            look = replace(look, framed=[kept for kept in look.framed if kept != cell])
            beaten = replace(look, beaten=both.payoffs(cell))
            marks = both.marks(beaten, both.lit(cell) | empty, nodes[0])
            say = f"{threat.say} So {name(cell)} is not subgame perfect."
            add("empty threat", say, "alive.remove", marks, cell)
    marks = both.marks(look, both.lit(result[0]) if len(result) == 1 else {})
    add("end", result.say, "return Perfect", marks)
    return film


def _solved(part: Subgame) -> str:
    own, movers = normal_form(part), [p for p, mine in enumerate(part.decisions) if mine]
    say = f"Take the subgame from {part.top.decision.name} as a game of its own."
    stable = pure_nash(own)
    if len(movers) > 1:
        return f"{say} Its pure equilibria: {listing(map(own.cell_name, stable)) or 'none'}."
    best = listing((own.actions[movers[0]][cell[movers[0]]] for cell in stable), "or")
    return f"{say} Only {own.players[movers[0]]} chooses in it, and does best with {best}."
