"""A game as a networkx graph, its layout, and the graph drawn with networkx.

Every picture of a tree in the course starts from `game_graph` and `tree_layout`. `draw_graph` is
the shortest way on from there, to build on; `adv.draw` and the stepper add values and windows.
"""

from collections import deque
from collections.abc import Callable, Container, Hashable, Iterator
from itertools import count, product
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, TypeAlias

from adversearch.base.exact import show, write_probability
from adversearch.base.limits import DEPTH, DRAWN_NODES, too_deep, too_many_nodes
from adversearch.game import CHANCE, MAX, Action, Game, Path, State, starting_state
from adversearch.rules import constant_sum, distinct_actions, probabilities_at, utilities_at

if TYPE_CHECKING:  # networkx is slow to load, so each function imports it when it is called
    import networkx as nx

Graph: TypeAlias = "nx.DiGraph[Any]"
# How far a subtree reaches to the left and to the right of its root, level by level.
Outline: TypeAlias = list[tuple[float, float]]


def game_graph(
    game: Game,
    state: State | None = None,
    *,
    opens: Callable[[Path], bool] = lambda path: True,
    limit: int = DRAWN_NODES,
    done: str = "drawn",
) -> Graph:
    """The tree below `state`. A node is the path of actions that leads to it, so the root is ().

    A node has its `state`, its `mover`, its `utilities` (None unless it is a leaf), its `look`, and
    what `name_nodes` adds. An edge has a `label`, and under chance a `probability`. Only the nodes
    for which `opens(path)` holds get their children. Past `limit` nodes, it cannot be `done`.
    """
    import networkx as nx

    graph: Graph = nx.DiGraph()
    waiting: deque[tuple[Path, State, tuple[Action, ...]]] = deque()
    size = 0  # below the root

    def add(path: Path, state: State) -> None:
        nonlocal size
        utilities, mover = utilities_at(game, state), game.to_move(state)
        look = game.appearance(state)
        graph.add_node(path, state=state, mover=mover, utilities=utilities, look=look)
        if utilities is None and opens(path):
            actions = distinct_actions(game, state)
            waiting.append((path, state, actions))
            size += len(actions)  # counted long before they are made
            if size > limit or len(path) >= DEPTH:
                raise too_deep() if len(path) >= DEPTH else too_many_nodes(limit, done)

    add((), starting_state(game, state))
    while waiting:  # level by level
        path, state, actions = waiting.popleft()
        chances = probabilities_at(game, state, actions)
        for action in actions:
            child, label = (*path, action), game.action_label(state, action)
            add(child, game.result(state, action))
            graph.add_edge(path, child, label=label, probability=chances.get(action))
    name_nodes(graph, game)
    return graph


def name_nodes(graph: Graph, game: Game) -> None:
    """Give each node a `name`, an inner one its `player`, and a leaf its `value`."""
    nodes = list(graph.nodes.values())
    ends = [node["utilities"] for node in nodes if node["utilities"] is not None]
    # If one of two players always loses what the other wins, a leaf needs only MAX's number.
    tuples = len(game.players) != 2 or game.tuple_leaves or not constant_sum(ends)
    players = dict(enumerate(game.players if tuples else ("MAX", "MIN"))) | {CHANCE: "chance"}
    graph.graph.update(tuples=tuples, players=players)
    fresh = letters({node["look"].name for node in nodes})
    for node in nodes:
        name, utilities = node["look"].name, node["utilities"]
        if utilities is None:
            node.update(name=name or next(fresh), player=players.get(node["mover"]), value=None)
        else:
            node.update(name=name, player=None, value=utilities if tuples else utilities[MAX])


def letters(taken: Container[str]) -> Iterator[str]:
    """A, B, ... Z, AA, AB, ..., leaving out the names that are taken."""
    for length in count(1):
        for parts in product(ascii_uppercase, repeat=length):
            if (name := "".join(parts)) not in taken:
                yield name


def tree_layout(
    graph: Graph, reach: Callable[[Any], tuple[float, float]] = lambda node: (0.5, 0.5)
) -> dict[Any, tuple[float, int]]:
    """Each node's (x, y): children in order, each parent centred over them, and the root at (0, 0).

    `reach(node)` is the room that a node needs to its left and right. Siblings stand as close as
    their outlines allow, so a leaf can sit above a cousin's children.
    """
    import networkx as nx

    root = next(node for node, parents in graph.in_degree if parents == 0)
    offset: dict[Hashable, float] = {}  # from the parent
    outlines: dict[Hashable, Outline] = {}
    edges = list(nx.bfs_edges(graph, root))
    for node in reversed([root, *(child for _, child in edges)]):  # children before parents
        children, below = list(graph[node]), Outline()
        for child in children:
            own = outlines.pop(child)
            gaps = (right - left for (_, right), (left, _) in zip(below, own, strict=False))
            offset[child] = x = max(gaps, default=0)
            moved = [(left + x, right + x) for left, right in own]
            joined = [(old[0], new[1]) for old, new in zip(below, moved, strict=False)]
            below = joined + max(below, moved, key=len)[len(joined) :]
        middle = offset[children[-1]] / 2 if children else 0
        for child in children:
            offset[child] -= middle
        left, right = reach(node)
        outlines[node] = [(-left, right), *((a - middle, b - middle) for a, b in below)]
    places = {root: (0.0, 0)}
    for parent, child in edges:
        x, y = places[parent]
        places[child] = x + offset[child], y - 1
    return places


def draw_graph(graph: Graph, *, ax: Any = None) -> None:
    """MAX is an upward triangle, MIN a downward one, chance a circle, and a leaf a box."""
    import networkx as nx

    places = tree_layout(graph)
    shapes = {"MAX": "^", "MIN": "v", "chance": "o", None: "s"}
    nx.draw_networkx_edges(graph, places, ax=ax, arrows=False, edge_color="grey")
    for player in dict.fromkeys(node["player"] for node in graph.nodes.values()):
        nodes = [path for path, node in graph.nodes.items() if node["player"] == player]
        look: dict[str, Any] = {"node_size": 700, "node_color": "white", "edgecolors": "black"}
        shape = shapes.get(player, "H")  # a hexagon for any other player
        nx.draw_networkx_nodes(graph, places, nodes, ax=ax, node_shape=shape, **look)
    names = {
        path: node["name"] if node["value"] is None else show(node["value"])
        for path, node in graph.nodes.items()
    }
    nx.draw_networkx_labels(graph, places, names, ax=ax, font_size=10)
    arcs = {
        edge: arc["label"] if arc["probability"] is None else write_probability(arc["probability"])
        for edge, arc in graph.edges.items()
    }
    arcs = {edge: text for edge, text in arcs.items() if text}
    nx.draw_networkx_edge_labels(graph, places, arcs, ax=ax, font_size=9, rotate=False)
