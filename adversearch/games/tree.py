"""A game whose whole tree is written out."""

import os
from collections import Counter
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from adversearch.base import limits
from adversearch.base.dice import Dice
from adversearch.base.drawable import Drawable
from adversearch.base.exact import exact
from adversearch.base.linear import lettered, refuse_slips, unknowns_in
from adversearch.formats import files, gambit, graphs, nodes, outlines, tree_notation
from adversearch.formats.nodes import TreeNode
from adversearch.game import (
    CHANCE,
    MAX,
    MIN,
    Appearance,
    Game,
    InputError,
    Number,
    Path,
    State,
    brief,
    shorten,
    starting_state,
    whole_number,
)
from adversearch.games.graph import GameGraph, Vertex
from adversearch.plans.tree import WholeTree
from adversearch.rules import constant_sum
from adversearch.textbook.drawing import letters

if TYPE_CHECKING:
    import networkx as nx


class Tree(Game, Drawable):
    """An explicit game tree. An action is a child's index, and a leaf v is worth v to MAX.

    >>> tree = Tree([[3, 12, 8], [2, 4, 6]])
    >>> tree == Tree.parse("max(min(3, 12, 8), min(2, 4, 6))")
    True
    """

    initial: Path = ()  # a state is the node's path

    def __init__(self, nested: Any, *, first: str = "max") -> None:
        if isinstance(nested, TreeNode):
            self.root = nested
        elif isinstance(nested, str):
            self.root = _parse(nested, _player(first))
        elif graphs.is_graph(nested):
            self.root = _without_letters(graphs.read(nested, _player(first)))
        else:
            self.root = nodes.from_lists(nested, _player(first))
        self._looks: dict[Path, Appearance] = {}  # of the game that this tree was unfolded from
        self._nodes = {self.initial: self.root}
        level = [(self.initial, self.root)]
        while level:
            level = [((*p, i), child) for p, n in level for i, child in enumerate(n.children)]
            self._nodes.update(level)

        values = [node.value for node in self._nodes.values() if node.mover is None]
        self.tuple_leaves = isinstance(values[0], tuple)
        odds = [node.probability for node in self._nodes.values() if node.probability is not None]
        self.unknowns = unknowns_in(values + odds)
        refuse_slips(self.unknowns)
        known = [value for value in values if not unknowns_in([value])] if self.unknowns else values
        if self.tuple_leaves:
            self.players = tuple(f"P{number + 1}" for number in range(len(values[0])))
            self.opposed = len(self.players) == 2 and constant_sum(values)
            self.utility_range = (min(map(min, known), default=0), max(map(max, known), default=1))
        else:
            reach = max(map(abs, known), default=1) or 1
            self.utility_range = (-reach, reach)

        sets = Counter((n.mover, n.information) for n in self._nodes.values() if n.information)
        self._shared = {key for key, members in sets.items() if members > 1}
        if type(self).information is Tree.information:
            self.keeps_secrets = bool(self._shared)
        if self._shared:
            WholeTree(self)  # which refuses imperfect recall

    @classmethod
    def parse(cls, text: str, *, first: str = "max") -> "Tree":
        """The tree in nested lists, max(min(3, 12), 8), an outline or Gambit's .efg."""
        return cls(_parse(text, _player(first)))

    @classmethod
    def read(cls, path: str | os.PathLike[str], *, first: str = "max") -> "Tree":
        """The tree written in a text file."""
        return files.read(path, lambda text: cls.parse(text, first=first))

    @classmethod
    def from_leaves(cls, leaves: Any, branching: int | list[int], *, first: str = "max") -> "Tree":
        """The tree over a row of leaves. `branching` is one number, or one for each level.

        >>> print(Tree.from_leaves("3 12 x 2", 2))
        [[3, 12], [x, 2]]
        """
        return cls(outlines.nested(leaves, branching), first=first)

    @classmethod
    def random(cls, branching: int, depth: int, *, seed: int = 0) -> "Tree":
        """A uniform tree with leaves from 0 to 99. A seed gives the same tree everywhere."""
        branching = whole_number(branching, "branching", 1)
        depth = whole_number(depth, "depth", 0)
        if depth > limits.DEPTH:
            raise limits.LimitError(f"At this depth {nodes.TOO_DEEP}")
        if sum(min(branching, limits.NODES) ** level for level in range(depth + 1)) > limits.NODES:
            raise limits.too_many_nodes(limits.NODES, "built", "Lower the branching or the depth.")
        dice = Dice("tree", seed)

        def grow(levels: int) -> Any:
            return [grow(levels - 1) for _ in range(branching)] if levels else dice.roll(0, 99)

        return cls(grow(depth))

    @classmethod
    def unfold(cls, game: Game, state: State | None = None, *, depth: int | None = None) -> "Tree":
        """The explicit tree of any game. At `depth`, the game's evaluation stands as a leaf."""
        state = starting_state(game, state)
        last = None if depth is None else whole_number(depth, "depth", 0)
        graph = GameGraph(game, state, limits.NODES, "unfolded", lambda path: len(path) != last)
        looks, sets = {}, _information_sets(graph)

        def copy(vertex: Vertex, path: Path, risky: bool) -> TreeNode:
            looks[path] = look = vertex.look
            name = game._node(vertex.state).name if isinstance(game, Tree) else ""
            arc: dict[str, Any] = {"label": vertex.label, "probability": vertex.probability}
            if not vertex.children:
                return TreeNode(value=_leaf_value(graph, vertex, risky), name=name, **arc)
            risky = risky or vertex.mover == CHANCE
            children = tuple(copy(c, (*path, i), risky) for i, c in enumerate(vertex.children))
            arc["information"] = sets.get(vertex, "")
            return TreeNode(vertex.mover, children, None, name, look.estimate, **arc)

        tree = cls(copy(graph.root, (), False))
        tree._looks = looks
        return tree

    def to_move(self, state: Path) -> int:
        mover = self._node(state).mover
        if mover is not None:
            return mover
        for length in reversed(range(len(state))):
            last = self._nodes[state[:length]].mover
            if last is not None and last != CHANCE:
                return (last + 1) % len(self.players)
        return MAX

    def actions(self, state: Path) -> list[int]:
        return list(range(len(self._node(state).children)))

    def result(self, state: Path, action: int) -> Path:
        try:
            if (child := (*state, action)) in self._nodes:
                return child
        except TypeError:
            pass
        raise InputError(
            f"{brief(action)} is not an action at {self._call(state)}. "
            f"Its actions are {brief(self.actions(state))}."
        )

    def is_terminal(self, state: Path) -> bool:
        return self._node(state).mover is None

    def utility(self, state: Path, player: int) -> Number:
        value = self._node(state).value
        if value is None:
            raise InputError(
                f"{self._call(state)} is not a leaf, so it has no utility. "
                "Test game.is_terminal(state) first."
            )
        if player not in range(len(self.players)):
            raise InputError(
                f"{brief(player)} is not a player. Give an index from 0 to {len(self.players) - 1}."
            )
        worth: Number = value[player] if self.tuple_leaves else value if player == MAX else -value
        return worth

    def probability(self, state: Path, action: int) -> Number:
        probability = self._nodes[self.result(state, action)].probability
        if probability is None:
            raise InputError(f"{self._call(state)} is not a chance node: it has no probabilities.")
        return probability

    def evaluate(self, state: Path) -> Number:
        estimate = self._node(state).estimate
        return super().evaluate(state) if estimate is None else estimate

    def information(self, state: Path) -> Hashable:
        """The name of the node's information set, if it shares one; else the state."""
        node = self._node(state)
        return node.information if (node.mover, node.information) in self._shared else state

    def position(self, node: str | Path) -> Path:
        """The state at a node, given its path or the name that pictures show on it."""
        if not isinstance(node, str):
            path = tuple(node) if isinstance(node, list) else node
            self.check_state(path)
            return path
        found = [path for path, name in self._names.items() if name == node]
        if len(found) != 1:
            how_many = "Several nodes are" if found else "No node is"
            raise InputError(f"{how_many} called {brief(node)}. Give a path, such as (1, 0).")
        return found[0]

    def to_networkx(self) -> "nx.DiGraph[Path]":
        """A graph whose nodes are paths, with `name`, `player`, `value` and `estimate`.

        Its edges have `label` and `probability`, and a node that is in one has `information_set`.
        """
        graph = GameGraph(self, self.initial, limits.NODES, "converted").to_networkx()
        for path, node in self._nodes.items():
            if node.information:
                graph.nodes[path]["information_set"] = node.information
        return graph

    def with_leaf(self, path: Path, text: str) -> "Tree":
        """A copy in which the leaf at `path` holds the number, or the tuple, in `text`."""
        parts = text.strip().strip("()").split(",") if self.tuple_leaves else [text]
        if self.tuple_leaves and len(parts) != len(self.players):
            raise InputError(f"Give {len(self.players)} numbers, with commas between them.")
        values = tuple(map(lettered, parts))
        node = self._node(path)._replace(value=values if self.tuple_leaves else values[0])
        for length in reversed(range(len(path))):
            parent = self._nodes[path[:length]]
            if parent.mover == CHANCE and nodes.is_infinite(values):
                raise InputError("Infinity cannot be averaged. Use a large number.")
            children = list(parent.children)
            children[path[length]] = node
            node = parent._replace(children=tuple(children))
        tree = Tree(node)
        tree.players = self.players
        tree._looks = self._looks | {path: self._looks.get(path, Appearance())._replace(note="")}
        return tree

    def nodes(self) -> dict[Path, TreeNode]:
        """By path, level by level."""
        return self._nodes

    def with_numbers(self, change: Callable[[Any], Any]) -> "Tree":
        """A copy in which every utility and probability has gone through `change`."""

        def copy(node: TreeNode) -> TreeNode:
            value, odds = node.value, node.probability
            if value is not None:
                value = tuple(map(change, value)) if self.tuple_leaves else change(value)
            children = tuple(map(copy, node.children))
            return node._replace(children=children, value=value, probability=odds and change(odds))

        tree = Tree(copy(self.root))
        tree._looks, tree.players = self._looks, self.players
        return tree

    def appearance(self, state: Path) -> Appearance:
        look, estimate = self._looks.get(state, Appearance()), self._node(state).estimate
        return Appearance(self._names.get(state, ""), look.note, look.board, estimate)

    def action_label(self, state: Path, action: int) -> str:
        return self._nodes[(*state, action)].label

    def check_state(self, state: State) -> None:
        self._node(state)

    def _node(self, state: Path) -> TreeNode:
        try:
            return self._nodes[state]
        except (KeyError, TypeError):
            raise InputError(
                f"{brief(state)} is not a state of this tree. "
                "Start from game.initial, and get further states from game.result(state, action)."
            ) from None

    def _call(self, state: Path) -> str:
        self.check_state(state)
        return self._names.get(state) or f"the leaf at {state}"

    @cached_property
    def _names(self) -> dict[Path, str]:
        fresh = letters({node.name for node in self._nodes.values()}.union(self.unknowns))
        return {p: n.name or next(fresh) for p, n in self._nodes.items() if n.name or n.children}

    def __eq__(self, other: object) -> bool:
        """A name that was given equals the same letter given by default."""
        if not isinstance(other, Tree) or self._hash != other._hash:
            return False
        return self.root == other.root or (
            self._names == other._names and _unnamed(self.root) == _unnamed(other.root)
        )

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(tuple((node.mover or 0, node.value or 0) for node in self._nodes.values()))

    def __str__(self) -> str:
        if self.tuple_leaves:
            movers = {node.mover for node in self._nodes.values()} - {None, CHANCE}
            if len(self.players) == 1 or not movers:  # the notation has no such tuples
                return gambit.write_tree(self.root, len(self.players))
        return tree_notation.write(self.root, self.tuple_leaves)

    def __repr__(self) -> str:
        return f"Tree.parse({shorten(str(self), 400)!r})"


def _parse(text: str, first: int) -> TreeNode:
    return gambit.read_tree(text) if gambit.is_gambit(text) else tree_notation.parse(text, first)


def _information_sets(graph: GameGraph) -> dict[Vertex, str]:
    """A name for each node that shares one: what the mover knows, if that will serve."""
    sets = {key: [v for v in own if v.children] for key, own in graph.information_sets().items()}
    shared = {key: members for key, members in sets.items() if len(members) > 1}
    names = [known for _, known in shared if isinstance(known, str) and known]
    if len(set(map(str.casefold, names))) < len(shared):
        names = [f"h{number + 1}" for number in range(len(shared))]
    return {v: name for name, own in zip(names, shared.values(), strict=True) for v in own}


def _unnamed(node: TreeNode) -> TreeNode:
    if not node.children:
        return node
    return node._replace(name="", children=tuple(map(_unnamed, node.children)))


def _without_letters(root: TreeNode) -> TreeNode:
    """The tree without its inner nodes' names, if they would get just those by default."""
    bare = _unnamed(root)
    return bare if Tree(bare)._names == Tree(root)._names else root


def _player(first: object) -> int:
    if isinstance(first, str) and first.lower() in ("max", "min"):
        return MAX if first.lower() == "max" else MIN
    if type(first) is int and first in (MAX, MIN):
        return first
    raise InputError(f'first must be "max" or "min", not {brief(first)}.')


def _leaf_value(graph: GameGraph, vertex: Vertex, risky: bool) -> Any:
    value: Any = vertex.value
    if value is None and graph.tuples:
        raise InputError("An evaluation is one number, not one for each player. Leave `depth` out.")
    try:
        if value is None:
            return exact(graph.game.evaluate(vertex.state))
        if risky and nodes.is_infinite(value):
            raise InputError("infinity cannot be averaged. Use a large number.")
        return tuple(map(exact, value)) if graph.tuples else exact(value)
    except InputError as error:
        raise InputError(f"In the state {brief(vertex.state)}: {error}") from None
