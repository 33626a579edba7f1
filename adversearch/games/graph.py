"""A game's networkx graph, with each node as a record that pictures and sentences can hold."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from adversearch.base.branching import Branching
from adversearch.base.collector import collector_paused
from adversearch.game import CHANCE, Appearance, Game, Number, Path, State, view_of
from adversearch.textbook.drawing import Graph, game_graph
from adversearch.wrappers import Trail, bare


@dataclass(slots=True, eq=False)
class Vertex(Branching):
    """A node of a game's tree. One that is not terminal and has no children was left closed."""

    path: Path
    state: State
    mover: int
    look: Appearance
    utilities: tuple[Number, ...] | None  # only where the game is over
    name: str
    player: str | None
    value: Any  # what a leaf's box holds; None for any other node
    parent: "Vertex | None" = None
    label: str = ""  # on the arc from the parent
    probability: Number | None = None
    children: list["Vertex"] = field(default_factory=list)

    @property
    def repeats(self) -> "Vertex | None":
        """At a loop state, the ancestor that has the same position."""
        state = self.state
        while type(state) is not Trail and state is not bare(state):
            state = state.inner
        above: Vertex | None = self
        for _ in range(state.loop if type(state) is Trail else 0):
            above = above and above.parent
        return None if above is self else above


class GameGraph:
    """The tree below `state`, opened wherever `opens(path)` holds. Inner nodes get letters."""

    @collector_paused()
    def __init__(
        self,
        game: Game,
        state: State,
        limit: int,
        done: str,
        opens: Callable[[Path], bool] = lambda path: True,
    ) -> None:
        self.game = game
        self.digraph = graph = game_graph(game, state, opens=opens, limit=limit, done=done)
        self.tuples: bool = graph.graph["tuples"]
        self.at: dict[Path, Vertex] = {p: Vertex(p, **node) for p, node in graph.nodes.items()}
        self.root = self.at[()]
        for above, below, arc in graph.edges.data():
            child = self.at[below]
            child.parent, child.label = self.at[above], arc["label"]
            child.probability = arc["probability"]
            child.parent.children.append(child)

    def player(self, mover: int) -> str:
        return str(self.digraph.graph["players"][mover])

    def information_sets(self) -> dict[tuple[int, Hashable], list[Vertex]]:
        """By mover and what the mover knows, left to right. Empty if nothing is hidden."""
        sets: dict[tuple[int, Hashable], list[Vertex]] = {}
        for vertex in self.root.descendants() if self.game.keeps_secrets else ():
            if vertex.utilities is None and vertex.mover != CHANCE:
                sets.setdefault(view_of(self.game, vertex.state), []).append(vertex)
        return sets

    def to_networkx(self) -> Graph:
        """A copy with only the documented attributes, which graph files can hold, depth first."""
        graph = type(self.digraph)()
        for v in self.root.descendants():
            graph.add_node(
                v.path, name=v.name, player=v.player, value=v.value, estimate=v.look.estimate
            )
            if v.parent:
                graph.add_edge(v.parent.path, v.path, label=v.label, probability=v.probability)
        return graph
