"""A game without the moves that are only turned or mirrored copies of others."""

import copy
from collections import Counter
from collections.abc import Hashable, Iterable

from adversearch.base import limits
from adversearch.base.drawable import Drawable
from adversearch.game import CHANCE, Action, Game, InputError, State, brief
from adversearch.rules import utilities_at
from adversearch.wrappers import Wrapper, bare

_MOST_COMPARED = 10_000  # different states


def shape(board: Iterable[str]) -> Hashable:
    """The same for a board, its rotations and its mirror images."""
    rows, images = tuple(map(tuple, board)), []
    for _ in range(4):
        rows = tuple(zip(*reversed(rows), strict=True))
        images += [rows, rows[::-1]]
    return min(images)


class Merged(Wrapper, Drawable):
    """The same game, with only the first of any moves that lead to symmetric boards.

    Two moves are merged only if all that can follow them is alike too, so every minimax value stays
    as it is, even under a lopsided evaluation. Put any Cutoff or Noisy inside.

    >>> import adversearch as adv
    >>> game = Merged(adv.Cutoff(adv.TicTacToe(), 2))
    >>> game.actions(game.initial)
    [0, 1, 4]
    """

    def __init__(self, game: Game, *, start: State | None = None) -> None:
        super().__init__(game, start)
        if not game.appearance(self.initial).board:
            raise InputError(f"{brief(game)} has no board, so it has no symmetric boards to merge.")
        self._futures: dict[State, int] = {}
        self._kinds: dict[Hashable, int] = {}
        self._kept: dict[State, set[Action]] = {}  # by the innermost game's state
        self._settled = False

    def actions(self, state: State) -> list[Action]:
        game, actions = self.game, list(self.game.actions(state))
        if self._settled or game.to_move(state) == CHANCE:
            kept = self._kept.get(bare(state), actions) if self._settled else actions
            return [action for action in actions if action in kept]
        children = [game.result(state, action) for action in actions]
        shapes = [shape(game.appearance(child).board) for child in children]
        counts, first = Counter(shapes), dict[Hashable, Action]()
        for action, child, own in zip(actions, children, shapes, strict=True):
            first.setdefault((own, counts[own] > 1 and self._future(child)), action)
        self._kept.setdefault(bare(state), set()).update(first.values())
        return list(first.values())

    def _future(self, state: State, depth: int = 0) -> int:
        """A number that two states share if their trees differ only in the order of moves."""
        if state not in self._futures:
            if len(self._futures) > _MOST_COMPARED or depth > limits.DEPTH:
                raise limits.LimitError(
                    f"Merged compares all that follows two moves, up to {_MOST_COMPARED:,} "
                    "positions. Put a smaller game inside it: adv.Merged(adv.Cutoff(game, 2))."
                )
            game, mover = self.game, self.game.to_move(state)
            ends = utilities_at(game, state)
            below = Counter(
                (
                    mover == CHANCE and game.probability(state, action),
                    self._future(game.result(state, action), depth + 1),
                )
                for action in (game.actions(state) if ends is None else ())
            )
            kind = mover, ends, frozenset(below.items())
            self._futures[state] = self._kinds.setdefault(kind, len(self._kinds))
        return self._futures[state]

    def drawn(self, inner: Game) -> Game:
        twin = copy.copy(self)
        twin._hold(inner)
        twin._settled = True  # it keeps the moves that the search was given
        return twin
