"""The game that a learner's search is tried on: a tree that gives away no more than any game."""

from itertools import count
from string import ascii_lowercase
from typing import Any

from adversearch.formats.nodes import TreeNode
from adversearch.game import MAX, Action, InputError, Number, Path, brief
from adversearch.games.tree import Tree

_START, _SERIALS = "case", count()


def fresh_state() -> Path:
    """A start that no other game has, so that a memo which outlives a run meets it empty."""
    return _START, next(_SERIALS)


def holds_a_state(key: object) -> bool:
    """Whether a memo's key is a state of some `Case`, or has one in it."""
    parts = key if isinstance(key, tuple) else ()
    return any(part is _START or holds_a_state(part) for part in parts)


class Case(Tree):
    """Equal nodes with the same name are one state. With `lettered`, the moves are "a", "b", ..."""

    def __init__(self, root: TreeNode, lettered: bool = False, start: Path | None = None) -> None:
        self.initial = fresh_state() if start is None else start
        super().__init__(root)
        self.lettered = lettered
        low, high = self.utility_range  # widened, so that no leaf is known to be the best there is
        self.utility_range = (low - 1, high + 1)
        first: dict[TreeNode, Path] = {}
        self._twins = {
            path: first.setdefault(node._replace(probability=None), path)
            for path, node in self._nodes.items()
            if node.name
        }
        self.tested: list[Path] = []  # the states that is_terminal was asked about
        self.evaluated = False

    def actions(self, state: Path) -> list[Any]:
        width = len(self._node(state).children)
        return list(ascii_lowercase[:width] if self.lettered else range(width))

    def _child(self, state: Path, action: Action) -> Path:
        if not self.lettered:
            return super().result(state, action)
        if action not in (actions := self.actions(state)):
            raise InputError(
                f"{brief(action)} is not an action at {self._call(state)}. "
                f"Its actions are {brief(actions)}."
            )
        return *state, actions.index(action)

    def result(self, state: Path, action: Action) -> Path:
        child = self._child(state, action)
        return self._twins.get(child, child)

    def is_terminal(self, state: Path) -> bool:
        self.tested.append(state)
        return self._node(state).mover is None

    def to_move(self, state: Path) -> int:
        try:
            return super().to_move(state)
        except KeyError:  # a leaf with only chance above it
            return MAX

    def probability(self, state: Path, action: Action) -> Number:
        probability = self._nodes[self._child(state, action)].probability
        if probability is None:
            raise InputError(f"{self._call(state)} is not a chance node: it has no probabilities.")
        return probability

    def evaluate(self, state: Path) -> Number:
        self.evaluated = True
        return super().evaluate(state)

    def action_label(self, state: Path, action: Action) -> str:
        return str(action) if self.lettered else ""

    def with_leaf(self, path: Path, text: str) -> "Case":
        edited = Tree(self.root).with_leaf(path[len(self.initial) :], text)
        twin = Case(edited.root, self.lettered, self.initial)
        twin.random_opponents = self.random_opponents
        return twin


Case.__name__ = "Tree"  # in Python's own errors, the name that the learner knows
