"""The one tuned search. It deepens round by round, until a limit or until the game is solved."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate, count
from math import inf
from time import perf_counter
from typing import TypeVar

from adversearch.base.limits import DEPTH, LimitError
from adversearch.base.progress import IN_A_BROWSER, inside_a_run
from adversearch.base.validators import check_function, check_seconds
from adversearch.game import MAX, Action, Game, Number, State, starting_state, whole_number
from adversearch.legal import legal_actions
from adversearch.solvers.outlook import has_outlook, plies_left
from adversearch.solvers.perfect import solve_backward
from adversearch.solvers.rounds import Found, OutOfTime, Searcher, Transpositions
from adversearch.wrappers import Wrapper, bare, innermost

T = TypeVar("T")

_SEARCHING = 0.97  # of the time allowed; freeing the table takes the rest
_BROWSER_SECONDS = 20
_LAST_PLIES = 14  # this near to the end, one round costs less than the rounds in between


@dataclass(frozen=True)
class Analysis:
    value: Number  # for MAX
    action: Action
    line: tuple[Action, ...]  # the best play found for both sides
    depth: int  # of the last round that was finished
    nodes: int = 0  # states entered, in all rounds together
    solved: bool = False  # the value is exact, and rests on no estimate
    plies: int | None = None  # the length of a forced win or loss
    interrupted: bool = False

    def __repr__(self) -> str:
        shown = (item for item in vars(self).items() if item[0] != "interrupted" or item[1])
        return f"Analysis({', '.join(f'{name}={value!r}' for name, value in shown)})"


def analyse(
    game: Game,
    state: State | None = None,
    *,
    depth: int | None = None,
    seconds: float | None = None,
    evaluate: Callable[[State], Number] | None = None,
    forcing: Callable[[State], Iterable[Action]] | None = None,
    ordering: bool = True,
    table: bool = True,
    table_size: int = 200_000,
) -> Analysis:
    """The best move in a zero-sum game of two, searched to `depth`, for `seconds`, or to the end.

    It wins as quickly and loses as slowly as it can. With no limit at all, an interrupt gives
    the best move so far, marked as `interrupted`.
    """
    started = perf_counter()
    state = starting_state(game, state)
    if not game.is_terminal(state):
        legal_actions(game, state)  # refuses chance, and games that are not zero-sum
    if depth is not None:
        depth = whole_number(depth, "depth", 0)
    check_seconds(seconds)
    for name, given in (("evaluate", evaluate), ("forcing", forcing)):
        if given is not None:
            check_function(given, name, " of the state")
    size = whole_number(table_size, "table_size", 1)
    if isinstance(game, Wrapper):
        evaluate, forcing = _on_bare(evaluate), _on_bare(forcing)
    deadline = inf if seconds is None else started + _SEARCHING * float(seconds)
    unstoppable = IN_A_BROWSER and depth is None and deadline == inf
    searcher = Searcher(
        game,
        game.evaluate if evaluate is None else evaluate,
        forcing,
        started + _BROWSER_SECONDS if unstoppable else deadline,
        ordering,
        Transpositions(size) if table else None,
        informed=ordering and depth is None and seconds is None and has_outlook(game),
    )
    stride = 2 if depth is None and deadline == inf else 1  # only the last round counts
    best, interrupted = None, False
    try:
        for best in _deepen(searcher, state, depth, size, stride):  # noqa: B007
            pass
    except OutOfTime:
        if unstoppable:
            raise LimitError(
                f"This search has not ended in {_BROWSER_SECONDS} seconds, and Python in a browser "
                "cannot be interrupted. Give analyse a depth, or a limit in seconds."
            ) from None
    except KeyboardInterrupt:
        if depth is not None or deadline < inf or inside_a_run():
            raise
        interrupted = True
    except RecursionError:
        if best is None:
            raise
        if seconds is None:
            raise LimitError(
                f"This game goes on for more than {best.depth} moves, deeper than Python can "
                "search. Give analyse a smaller depth, or a limit in seconds."
            ) from None
    return replace(
        best or _unfinished(searcher, state), nodes=searcher.nodes, interrupted=interrupted
    )


def _on_bare(function: Callable[[State], T] | None) -> Callable[[State], T] | None:
    return None if function is None else lambda state: function(bare(state))


def _deepen(
    searcher: Searcher, state: State, limit: int | None, size: int, stride: int
) -> Iterator[Analysis]:
    """The answer after each round."""
    game, line, retry = searcher.game, None, 0
    for depth in count(0 if limit == 0 or game.is_terminal(state) else 1, stride):
        if depth and searcher.informed and plies_left(state) - depth < _LAST_PLIES:
            depth = plies_left(state)
        found = searcher.round(state, depth, line)
        line = found[1]
        yield (answer := _answer(game, state, found, depth))
        if answer.solved or depth == limit:
            return
        # Deepening never reaches the end of a game that repeats. Few states can all be listed.
        if limit is None and searcher.nodes >= retry and _circling(searcher, state, answer):
            most = min(size, searcher.nodes)
            if solution := solve_backward(game, state, most, searcher.tick):
                yield _analysis(game, state, solution.value, solution.line, depth, True)
                return
            retry = 4 * searcher.nodes


def _circling(searcher: Searcher, state: State, answer: Analysis) -> bool:
    """Whether the search keeps coming back to the same states."""
    if searcher.table:
        return searcher.table.stores > 8 * searcher.table.newcomers or answer.depth > DEPTH
    states = list(accumulate(answer.line, searcher.game.result, initial=state))
    return len(set(states)) < len(states) or answer.depth > DEPTH


def _answer(game: Game, state: State, found: Found, depth: int) -> Analysis:
    (value, _), line, sure = found
    actions = []
    while line:
        action, line = line
        actions.append(action)
    return _analysis(game, state, value, tuple(actions), depth, sure)


def _analysis(
    game: Game, state: State, value: Number, line: tuple[Action, ...], depth: int, solved: bool
) -> Analysis:
    low, high = game.utility_range
    decided = solved and (value >= high) != (value <= low)
    if decided:  # the end of a Cutoff is no win
        decided = innermost(game).is_terminal(bare(reduce(game.result, line, state)))
    plies = len(line) if decided else None
    return Analysis(value, line[0] if line else None, line, depth, solved=solved, plies=plies)


def _unfinished(searcher: Searcher, state: State) -> Analysis:
    """What can be said when even the first round was stopped."""
    game = searcher.game
    if searcher.leader:
        return _answer(game, state, searcher.leader, 0)
    if game.is_terminal(state):
        return _analysis(game, state, game.utility(state, MAX), (), 0, True)
    return _analysis(
        game, state, searcher.evaluate(state), legal_actions(game, state)[:1], 0, False
    )
