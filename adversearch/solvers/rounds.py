"""One round of the engine: alpha-beta to a fixed depth, with a table, ordering and quiescence."""

from collections.abc import Callable, Iterable
from itertools import islice
from math import inf
from time import perf_counter
from typing import Any, TypeAlias

from adversearch.base import limits
from adversearch.base.validators import check_number
from adversearch.game import MAX, MIN, Action, Game, InputError, Number, State, brief
from adversearch.legal import legal_actions
from adversearch.solvers.outlook import outlook

# MAX's value, then haste: 0, or for a win (negative for a loss) WIN plus the depth that was left
# at the end. Comparing scores as tuples prefers quick wins and leaves the value alone.
Score: TypeAlias = tuple[Number, float]
WIN = 1_000_000

Line: TypeAlias = "tuple[Action, Line] | None"

# The depth searched, a lower and an upper bound on the score, the line that was found, and
# whether the bounds are sure: they rest on no estimate, and so hold at any greater depth.
Entry: TypeAlias = tuple[int, Score | None, Score | None, Line, bool]


class Transpositions:
    """At most `size` entries in each of three dicts; a full one forgets its older half.

    An entry answers only for its own depth, or a greater one if it is sure. So the table changes
    how long a search takes, and never the value.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.latest: dict[State, Entry] = {}
        self.by_depth: dict[tuple[State, int], Entry] = {}  # those that `latest` has let go
        self.estimates: dict[State, Score] = {}
        self.stores = self.newcomers = 0

    def recall(self, state: State, depth: int, latest: Entry) -> Entry | None:
        """The entry for this depth, when the latest one is for another."""
        searched, lower, upper, line, sure = latest
        if sure and searched < depth:
            return (
                depth,
                _deeper(lower, depth - searched),
                _deeper(upper, depth - searched),
                line,
                True,
            )
        return self.by_depth.get((state, depth))

    def store(self, state: State, entry: Entry) -> None:
        self.stores += 1
        old = self.latest.get(state)
        if old is None:
            self.newcomers += 1
            self.make_room(self.latest)
        elif old[0] != entry[0]:
            self.make_room(self.by_depth)
            self.by_depth[state, old[0]] = old
        self.latest[state] = entry

    def make_room(self, entries: dict[Any, Any]) -> None:
        if len(entries) >= self.size:
            for key in list(islice(entries, (self.size + 1) // 2)):
                del entries[key]


def _deeper(score: Score | None, more: int) -> Score | None:
    if score is None or not score[1]:
        return score
    return score[0], score[1] + (more if score[1] > 0 else -more)


def _score(plies: int, depth: int) -> Score:
    """That of MAX's win in so many plies, of a loss if they are negative, or of a draw if 0."""
    sign = (plies > 0) - (plies < 0)
    return sign, sign * (WIN + depth) - plies


# A score, the line that leads to it, and whether it is sure: no deeper search would change it.
Found: TypeAlias = tuple[Score, Line, bool]

WORST: Score = (-inf, -inf)
BEST: Score = (inf, inf)


class OutOfTime(Exception):
    """The clock has run out."""


class OutOfRange(Exception):
    """A number has shown that nothing can be concluded from the game's utility_range."""


class Searcher:
    """Holds what one round learns for the next."""

    def __init__(
        self,
        game: Game,
        evaluate: Callable[[State], Number],
        forcing: Callable[[State], Iterable[Action]] | None,
        deadline: float,
        ordering: bool,
        table: Transpositions | None,
        *,
        informed: bool = False,
    ) -> None:
        self.game, self.evaluate, self.forcing = game, evaluate, forcing
        self.deadline, self.ordering, self.table = deadline, ordering, table
        self.low, self.high = game.utility_range
        self.bounded = True  # so far, utilities are within the range and estimates strictly so
        self.likely_order = getattr(game, "likely_order", None) if ordering else None
        self.informed = informed  # whether `outlook` knows this game
        self.killers: dict[int, Action] = {}  # at each depth, the move that last caused a cut
        self.nodes = 0
        self.leader: Found | None = None  # the best so far in this round

    def tick(self) -> None:
        self.nodes += 1
        if perf_counter() > self.deadline:
            raise OutOfTime

    def round(self, state: State, depth: int, previous: Line) -> Found:
        """The exact score at this depth. Of equally good actions the game's first is chosen."""
        while True:
            try:
                if depth == 0 or self.game.is_terminal(state):
                    return self.search(state, 0, WORST, BEST, None)
                return self._root(state, depth, previous)
            except OutOfRange:
                self.bounded = False
                self.table = self.table and Transpositions(self.table.size)

    def _root(self, state: State, depth: int, previous: Line) -> Found:
        self.tick()
        listed = legal_actions(self.game, state)
        sign = 1 if self.game.to_move(state) == MAX else -1
        best, line, all_sure = (WORST if sign > 0 else BEST), None, True
        for action in self._ordered(state, depth, previous):
            child = self.game.result(state, action)
            bar, hint = best, previous[1] if previous and previous[0] == action else None
            if line and listed.index(action) < listed.index(line[0]):
                bar = (best[0], best[1] - sign / 2)  # a tie is enough
            alpha, beta = (bar, BEST) if sign > 0 else (WORST, bar)
            if line and self.ordering:
                score, rest, sure = self._scout(child, depth - 1, alpha, beta, sign > 0)
            else:
                score, rest, sure = self.search(child, depth - 1, alpha, beta, hint)
            all_sure &= sure
            if alpha < score < beta:
                best, line = score, (action, rest)
                self.leader = best, line, False
        # With quiescence, a win just past the horizon is also the quickest.
        return best, line, all_sure or (self.bounded and abs(best[1]) >= WIN - 1)

    def search(self, state: State, depth: int, alpha: Score, beta: Score, hint: Line) -> Found:
        """Fail-soft: a score outside the window is only a bound."""
        self.nodes += 1
        if perf_counter() > self.deadline:
            raise OutOfTime
        game, table = self.game, self.table
        if game.is_terminal(state):
            return self._end(state, depth), None, True
        if depth == 0:
            if self.forcing:
                return self._quiesce(state, alpha, beta, ())
            return self._estimate(state), None, False

        if self.bounded:  # nothing beats winning with the next move
            if alpha[1] >= WIN + depth - 1 and alpha[0] == self.high:
                return (self.high, WIN + depth - 1), None, True
            if beta[1] <= 1 - WIN - depth and beta[0] == self.low:
                return (self.low, 1 - WIN - depth), None, True
        if table and (latest := table.latest.get(state)):
            hint = latest[3]
            if entry := latest if latest[0] == depth else table.recall(state, depth, latest):
                _, lower, upper, line, sure = entry
                if lower and (lower >= beta or lower == upper):
                    return lower, line, sure
                if upper and upper <= alpha:
                    return upper, line, sure

        mover = game.to_move(state)
        if mover != MAX and mover != MIN:
            legal_actions(game, state)  # says what is wrong
        maximizing = mover == MAX
        promising = None
        if self.informed and self.bounded and depth > 1:
            best_case, worst_case, promising = outlook(state)
            sign = 1 if maximizing else -1
            goal = _score(sign * best_case, depth)
            least, most = sorted((goal, _score(sign * worst_case, depth)))
            if most <= alpha:
                return most, None, True
            if least >= beta:
                return least, None, True
        floor, ceiling = alpha, beta
        best, line, all_sure = (WORST if maximizing else BEST), None, True
        scouting = self.ordering and depth > 2 and (alpha[0] != beta[0])
        for action in self._ordered(state, depth, hint, promising):
            child = game.result(state, action)
            if line and scouting:
                score, rest, sure = self._scout(child, depth - 1, alpha, beta, maximizing)
            else:
                onward = hint[1] if hint and not line else None
                score, rest, sure = self.search(child, depth - 1, alpha, beta, onward)
            all_sure &= sure
            if maximizing:
                if score > best:
                    best, line = score, (action, rest)
                    if score > alpha:
                        alpha = score
            elif score < best:
                best, line = score, (action, rest)
                if score < beta:
                    beta = score
            if alpha >= beta:
                self.killers[depth], all_sure = action, sure  # this move alone proves the bound
                break
            if promising and best == goal:
                all_sure = sure
                break
            if self.bounded and best[1] == (WIN + depth - 1 if maximizing else 1 - WIN - depth):
                break
        if line is None:
            legal_actions(game, state)  # says that there are none
        all_sure = all_sure or (self.bounded and abs(best[1]) >= WIN)
        if table:
            lower, upper = best if best > floor else None, best if best < ceiling else None
            table.store(state, (depth, lower, upper, line, all_sure))
        return best, line, all_sure

    def _scout(self, state: State, depth: int, alpha: Score, beta: Score, for_max: bool) -> Found:
        """Ask first whether a later move beats the best, which is cheaper than by how much."""
        if for_max:
            found = self.search(state, depth, alpha, (alpha[0], alpha[1] + 0.25), None)
        else:
            found = self.search(state, depth, (beta[0], beta[1] - 0.25), beta, None)
        return (
            self.search(state, depth, alpha, beta, found[1]) if alpha < found[0] < beta else found
        )

    def _ordered(
        self, state: State, depth: int, hint: Line, promising: list[Action] | None = None
    ) -> Iterable[Action]:
        """The best move last time, then the game's own guess or else the latest move to cut."""
        if promising:
            actions = promising
        elif self.likely_order:
            actions = self.likely_order(state)
        else:
            actions = list(self.game.actions(state) or ())
            if not self.ordering:
                return actions
            if depth in self.killers and self.killers[depth] in actions:
                actions.insert(0, actions.pop(actions.index(self.killers[depth])))
        if hint and hint[0] in actions:
            actions.insert(0, actions.pop(actions.index(hint[0])))
        return actions

    def _quiesce(self, state: State, alpha: Score, beta: Score, path: tuple[State, ...]) -> Found:
        """Past the horizon, the mover accepts the estimate or makes a forcing move."""
        assert self.forcing
        game, best, line = self.game, self._estimate(state), None
        mover = game.to_move(state)
        if (best >= beta if mover == MAX else best <= alpha) or state in path:
            return best, line, False
        if len(path) >= limits.DEPTH:
            raise limits.LimitError(
                f"forcing still lists moves {limits.DEPTH} moves past the limit on depth. "
                "Let it list only moves that must run out, such as captures."
            )
        actions = self.forcing(state)
        if not hasattr(actions, "__iter__"):
            raise InputError(
                f"forcing gives {brief(actions)} in the state {brief(state)}. "
                "It must give a list of actions, which may be empty."
            )
        for action in actions:
            if mover != MAX and mover != MIN:
                legal_actions(game, state)  # says what is wrong
            alpha, beta = (max(alpha, best), beta) if mover == MAX else (alpha, min(beta, best))
            if alpha >= beta:
                break
            self.tick()
            child = game.result(state, action)
            if game.is_terminal(child):
                score, rest = self._end(child, -len(path) - 1), None
            else:
                score, rest, _ = self._quiesce(child, alpha, beta, (*path, state))
            if score > best if mover == MAX else score < best:
                best, line = score, (action, rest)
        return best, line, False

    def _end(self, state: State, depth: int) -> Score:
        value = self.game.utility(state, MAX)
        if type(value) is not int:
            check_number(value, "utility", state)
        if self.bounded and not self.low <= value <= self.high:
            raise OutOfRange
        return value, (WIN + depth) * (int(value >= self.high) - int(value <= self.low))

    def _estimate(self, state: State) -> Score:
        table = self.table
        if table and (known := table.estimates.get(state)):
            return known
        value = self.evaluate(state)
        if isinstance(value, float) and value == value:
            value = float(value)  # NumPy's floats are slow to compare
        elif type(value) is not int:
            check_number(value, "evaluate", state)
        if self.bounded and not self.low < value < self.high:
            raise OutOfRange
        if table:
            table.make_room(table.estimates)
            table.estimates[state] = value, 0
        return value, 0
