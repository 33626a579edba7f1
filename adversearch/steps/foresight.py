"""Refusing a search that is sure to pass the limit, without waiting for it to get there."""

from collections import deque
from collections.abc import Callable, Iterable
from math import inf
from typing import Any

from adversearch.base import limits
from adversearch.game import Game, InputError, State, listed_actions
from adversearch.legal import legal_actions
from adversearch.steps.frames import is_ours
from adversearch.steps.identity import original
from adversearch.textbook.search import expectimax, expectiminimax, maxn, minimax
from adversearch.wrappers import Cutoff, Noisy, Ordered, innermost, wrappers_of


def sure_to_pass(limit: int, algorithm: Callable[..., Any], game: Game, state: State) -> bool:
    """Whether the search must enter more than `limit` nodes. False where that cannot be known.

    It is known for the searches that prune nothing, on the built-in games. Listing moves is far
    quicker than making them under the watcher, and it calls none of the learner's code.
    """
    whole = original(algorithm, (minimax, expectimax, expectiminimax, maxn))
    if whole is None:
        return False
    chance, tuples, depth = whole is not minimax, whole in (maxn, expectimax), inf
    while isinstance(game, Cutoff | Noisy | Ordered) and _built_in(game):
        if isinstance(game, Cutoff):
            depth = min(depth, game.depth - state.moves)
        state, game = game.inside(state), game.game
    if not _built_in(game):
        return False
    size = 1
    waiting: deque[tuple[Iterable[State], float]] = deque([([state], depth)])
    while waiting:
        states, left = waiting.popleft()
        for state in states if left > 0 else ():
            if game.is_terminal(state):
                continue
            try:
                actions = legal_actions(game, state, chance=chance, tuples=tuples)
            except InputError:  # the wrong search for this game, as the run itself will say
                return False
            if (size := size + len(actions)) > limit:
                return True
            waiting.append((map(game.result, [state] * len(actions), actions), left - 1))
    return False


def can_loop(game: Game, state: State) -> bool:
    """Whether play is seen to come back to a position, within the first states that it reaches."""
    line: list[State] = []
    cleared: set[State] = set()

    def loops(state: State) -> bool:
        far = len(line) > limits.DEPTH or len(cleared) > limits.DRAWN_NODES
        if far or state in cleared or game.is_terminal(state):
            return False
        line.append(state)
        children = [game.result(state, action) for action in listed_actions(game, state)]
        if any(child in line for child in children) or any(map(loops, children)):
            return True
        cleared.add(line.pop())
        return False

    return not any(isinstance(layer, Cutoff) for layer in wrappers_of(game)) and loops(state)


def is_repeatable(algorithm: Callable[..., Any], game: Game, options: dict[str, Any]) -> bool:
    """Whether the run calls no code but ours, so that a second run would do just the same."""
    return is_all_ours(game) and all(map(is_ours, filter(callable, [algorithm, *options.values()])))


def is_all_ours(game: Game) -> bool:
    """Whether the game, with its wrappers and the functions given to them, is built in."""
    layers = (*wrappers_of(game), innermost(game))
    given = [value for layer in layers for value in vars(layer).values()]
    return all(map(_built_in, layers)) and all(map(is_ours, filter(callable, given)))


def _built_in(game: Game) -> bool:
    rules = (game.to_move, game.actions, game.result, game.is_terminal)
    return all(map(is_ours, (*rules, game.utility, game.probability, game.evaluate)))
