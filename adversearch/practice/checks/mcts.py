"""Checks a learner's Monte Carlo tree search by the moves that it picks."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from inspect import signature
from itertools import chain
from math import inf, log, sqrt
from typing import Any, NamedTuple

from adversearch.base.exact import is_number
from adversearch.game import MAX, Action, Game, InputError, State, brief
from adversearch.games.tree import Tree
from adversearch.practice.checks.case import Case, fresh_state
from adversearch.practice.checks.runner import Report, Trial, run_trials
from adversearch.practice.checks.style import Candidate

_SEEDS = 3
ENDLESS = "it does not finish. Does every loop come to an end?"


class _Puzzle(NamedTuple):
    tree: str
    best: int
    playouts: int
    advice: str
    unlucky: int = 0  # runs that a right search may get wrong


_PUZZLES = (
    _Puzzle(
        "max(-1, 1, -1)",
        1,
        20,
        "It misses a win in one. Does each playout start from the new node? And a node must count "
        "the wins of the player who chose it, not of the one who moves next.",
    ),
    _Puzzle(
        "min(1, -1, 1)",
        1,
        20,
        "It plays for MAX when MIN is to move. Ask game.utility for the reward of the player who "
        "chose each node.",
    ),
    _Puzzle(
        "max(-1, 0, -1)", 1, 30, "It rates a draw no higher than a loss. A draw counts a half."
    ),
    _Puzzle("max(0, 1, 0)", 1, 30, "It rates a draw as high as a win. A draw counts a half."),
    _Puzzle(
        "max(0, min(1, 1, -1), -1)",
        0,
        150,
        "It trusts MIN to miss the winning reply. Does the tree grow below the first moves, and "
        "does MIN select by MIN's own wins?",
    ),
    _Puzzle(
        "max(0, max(1, 1, -1, 1), 0)",
        1,
        100,
        "MAX moves twice in a row here. Ask game.to_move who chose each node.",
        unlucky=2,
    ),
)
WRONG_BONUSES: dict[str, Callable[[int, int], float]] = {
    "without its square root": lambda total, n: log(total) / n,
    "with n outside the square root": lambda total, n: sqrt(log(total)) / n,
    "without its logarithm": lambda total, n: sqrt(total / n),
    "with n inside the logarithm": lambda total, n: sqrt(log(total / n)),
}


class Marathon(Game):
    """The first move decides, but the game has too many endings to list. It notes those reached."""

    def __init__(self, moves: int, results: dict[str, int]) -> None:
        self.initial, self.moves, self.results = (fresh_state(), ""), moves, results
        self.endings: list[str] = []

    def to_move(self, state: State) -> int:
        return len(state[1]) % 2

    def actions(self, state: State) -> list[str]:
        return [] if self.is_terminal(state) else list("ab" if state[1] else self.results)

    def result(self, state: State, action: str) -> State:
        if action not in self.actions(state):
            raise InputError(f"{brief(action)} is not a move. They are {self.actions(state)}.")
        line = state[1] + action
        if len(line) == self.moves:
            self.endings.append(line)
        return state[0], line

    def is_terminal(self, state: State) -> bool:
        return len(state[1]) >= self.moves

    def utility(self, state: State, player: int) -> int:
        return self.results[state[1][0]] * (1 if player == MAX else -1)


def _wrong_move(game: Game, best: Action, advice: str, result: Any) -> str:
    action, legal = getattr(result, "action", result), list(game.actions(game.initial))
    if not (is_number(action) or isinstance(action, str)) or action not in legal:
        return f"it returns {brief(action)}. It must return a move, one of {legal}."
    if action != best:
        return f"it plays move {action!r}, and move {best!r} is better. {advice}"
    return ""


def _solving(puzzle: _Puzzle) -> Iterator[Trial]:
    tree, misses = Tree.parse(puzzle.tree), []

    def fault(game: Game, result: Any) -> str:
        misses.append(_wrong_move(game, puzzle.best, puzzle.advice, result))
        return misses[-1] if sum(map(bool, misses)) > puzzle.unlucky else ""

    for seed in range(_SEEDS):
        game = Case(tree.root)
        game.utility_range = tree.utility_range
        random.seed(seed)
        opening = f"On {puzzle.tree}, with {puzzle.playouts} playouts,"
        arguments = game, game.initial, puzzle.playouts
        yield Trial(opening, arguments, partial(fault, game), tree, ENDLESS)


def _wrong_playouts(game: Marathon, result: Any) -> str:
    advice = "Does each playout go on to the end of the game?"
    if wrong := _wrong_move(game, "b", advice, result):
        return wrong
    return monotony(game)


def monotony(game: Marathon) -> str:
    """What to say if the playouts never vary."""
    tails = {ending[-12:-2] for ending in game.endings}  # far below the tree
    if len(game.endings) < 10 or len(tails) > 1:
        return ""
    (tail,) = tails
    moves = {"a": "takes the first move", "b": "takes the last move"}[tail[0]]
    moves = moves if len(set(tail)) == 1 else "makes the same moves"
    return f"every playout {moves}, so it never sees the other endings. Choose them at random."


def _fits(bonus: Callable[[int, int], float], moves: list[str], rates: dict[str, int]) -> bool:
    """Whether some c makes each move one with the highest rate + c * bonus(N, n).

    The scale of the rewards changes only c. N may count one playout more, from the root itself.
    """
    for extra in (0, 1):
        low, high, counts = 0.0, inf, dict.fromkeys(rates, 0)
        for total, move in enumerate(moves, extra):
            for other in rates.keys() - move if all(counts.values()) else ():
                lead = bonus(total, counts[move]) - bonus(total, counts[other])
                lag = rates[other] - rates[move]
                if lead < 0:
                    high = min(high, lag / lead)
                elif lag > 0:
                    low = max(low, lag / lead if lead else inf)
            counts[move] += 1
        if low <= high * (1 + 1e-9) and low < inf:
            return True
    return False


def _wrong_bonus(game: Marathon, result: Any) -> str:
    """Only a wrong formula that explains every choice is blamed: other good ones exist."""
    moves = [ending[0] for ending in game.endings]
    ucb1 = "UCB1's bonus is c * sqrt(log(N) / n)."
    if len(moves) > len(game.results) == len(set(moves)):
        later = moves[len(game.results) + 1 :]
        if set(later) <= {"b", "d"} and abs(later.count("b") - later.count("d")) > 2:
            return (
                "it never gives a poor start another look, and does not share its playouts evenly "
                f"between the two wins. Does a move that is played less get a higher bonus? {ucb1}"
            )
        if not _fits(lambda total, n: sqrt(log(total) / n), moves, game.results):
            for slip, bonus in WRONG_BONUSES.items():
                if _fits(bonus, moves, game.results):
                    return f"its choices are just those of a bonus {slip}. {ucb1}"
    best = "d" if str(getattr(result, "action", result)) == "d" else "b"
    return _wrong_move(game, best, "Play the move that has had most playouts.", result)


def _puzzles() -> Iterator[Trial]:
    for puzzle in _PUZZLES:
        yield from _solving(puzzle)
    too_wide = "it does not finish. Follow one line of play at a time, not every line."
    for seed in range(_SEEDS):
        game = Marathon(30, {"a": -1, "b": 1, "c": -1})
        random.seed(seed)
        opening = "On a game of 30 moves in which the first decides, with 20 playouts,"
        judge = partial(_wrong_playouts, game)
        yield Trial(opening, (game, game.initial, 20), judge, None, too_wide)
    game = Marathon(12, {"a": 0, "b": 1, "c": -1, "d": 1})
    opening = "On a game whose four first moves always draw, win, lose and win, with 200 playouts,"
    yield Trial(opening, (game, game.initial, 200), partial(_wrong_bonus, game), None, too_wide)


def check_mcts(function: Callable[..., Any], like: Callable[..., Any]) -> Report:
    praise = (
        f"Right: it finds the best move in all {len(_PUZZLES) + 2} games. Moves "
        "alone do not show whether N is the parent's count, as it must be, or the root's. The "
        "check of the selection by itself, like=adv.mcts.select, shows that."
    )
    trials, call = _puzzles(), Candidate(function)
    try:  # the third parameter may have any name; or `playouts` may be keyword-only, as ours is
        signature(function).bind("game", "state", "playouts")
    except (TypeError, ValueError):
        if not call.fits(playouts=1):
            return Report(None, call.advice("mcts", "playouts"))
        trials = (
            t._replace(arguments=t.arguments[:2], options={"playouts": t.arguments[2]})
            for t in trials
        )
    first = next(trials)
    report = run_trials(function, chain([first], trials), lambda _: praise)
    if report.counterexample and not (first.arguments[0].tested or call.looks_like_ours()):
        return Report(None, call.advice("mcts"))
    return report
