"""What is known about a node while it is searched, worked out from what its children return.

The reasons rest on no variable's name, so they hold for any style of code.
"""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import inf, isclose
from typing import Any

from adversearch.base.exact import exact, is_number
from adversearch.base.linear import Linear
from adversearch.bounds import Bounds
from adversearch.game import CHANCE, MAX, Action, Number
from adversearch.games.graph import GameGraph, Vertex
from adversearch.steps.record import (
    Record,
    Visit,
    guesses,
    is_round,
    last_round,
    on_offer,
    value_in,
)
from adversearch.textbook.search import (
    alphabeta,
    expectimax,
    expectiminimax,
    iterative_deepening,
    minimax,
)
from adversearch.wrappers import Extra

Window = tuple[Number, Number]
ALPHAS, BETAS = ("alpha", "α", "a"), ("beta", "β", "b")
BOUNDS = tuple(zip(ALPHAS, BETAS, strict=True))
_PLAIN = {f.__code__ for f in (minimax, alphabeta, expectiminimax, iterative_deepening)}


@dataclass(frozen=True)
class Habits:
    """How a function is written, as far as its run shows."""

    negamax: bool  # it returns the mover's value, not MAX's
    windowed: bool  # it is handed bounds, so what it returns may be only a bound
    tuples: bool  # it returns a utility for each player
    averages: bool = False  # it takes every opponent's move for a throw of a fair die
    bounds: tuple[tuple[str, str], ...] = BOUNDS  # what it may call alpha and beta
    limits: Bounds | None = None  # on the leaves, if it takes its window through chance nodes
    remembers: bool = False  # it answers for some states from memory

    @classmethod
    def of(cls, record: Record) -> "Habits":
        visits, waiting = [], [record.root]
        while waiting:
            visits.append(waiting.pop())
            waiting += visits[-1].children
        windowed = any(window_in(visit.arguments) for visit in visits)
        done = [visit for visit in visits if visit.finished]
        tuples = any(_utilities_in(visit) for visit in done if visit.game.is_terminal(visit.state))
        plain = cls(False, windowed, tuples, remembers=any(visit.remembered for visit in done))
        negamax = replace(plain, negamax=True)
        if tuples:
            return plain
        if windowed and (limits := _limits_in(visits)):
            return replace(plain, limits=limits)
        averaging, meant = replace(plain, averages=True), record.root.game.random_opponents
        if meant or any(moment.code is expectimax.__code__ for moment in record.moments):
            return averaging
        if record.moments and record.moments[0].code in _PLAIN:
            return plain
        likely = [plain, negamax] + [averaging] * (meant is None)
        return max(likely, key=lambda habits: sum(map(habits._explains, done)))

    def mover(self, visit: Visit) -> int:
        """Who moves, as the function sees it."""
        mover = visit.game.to_move(visit.state)
        return CHANCE if self.averages and mover != MAX else mover

    def value(self, visit: Visit) -> Any:
        """What the visit returned, as MAX's value or a tuple. None if it is neither."""
        if self.tuples:
            return _utilities_in(visit)
        value = value_in(visit.returned)
        if not is_number(value) or value != value:
            return None
        return -value if self.flips(visit) else value

    def utility(self, visit: Visit) -> Any:
        """What the rules give at a leaf, in the form in which the function should return it."""
        game, state = visit.game, visit.state
        if self.tuples:
            return tuple(game.utility(state, player) for player in range(len(game.players)))
        return game.utility(state, MAX)

    def window(self, variables: dict[str, Any]) -> Window | None:
        window = window_in(variables, self.bounds)
        if window and self.limits:
            return max(window[0], self.limits.low), min(window[1], self.limits.high)
        return window

    def flips(self, visit: Visit) -> bool:
        return self.negamax and visit.game.to_move(visit.state) not in (MAX, CHANCE)

    def _explains(self, visit: Visit) -> bool:
        game, state = visit.game, visit.state
        if game.is_terminal(state):
            return bool(self.value(visit) == game.utility(state, MAX))
        values = [v for child in visit.children if (v := self.value(child)) is not None]
        if self.averages and values and game.to_move(state) not in (MAX, CHANCE):
            return same(self.value(visit), sum(values) * Fraction(1, len(values)))
        if game.to_move(state) == CHANCE and any(isinstance(v, Linear) for v in values):
            return True  # to compare them would ask more than the search did
        best = max if game.to_move(state) == MAX else min
        return bool(values and self.value(visit) == best(values))


def leaves_read(root: Visit, habits: Habits) -> list[Any]:
    """What the rules give at each leaf entered, or the function's guess where it stopped short."""
    ends = (v for v in last_round(root) if guesses(v) or v.game.is_terminal(v.state))
    return [habits.value(v) if guesses(v) else habits.utility(v) for v in ends]


def _limits_in(visits: list[Visit]) -> Bounds | None:
    """The first `bounds` that a call was given."""
    given = next((v.arguments["bounds"] for v in visits if "bounds" in v.arguments), None)
    pair = isinstance(given, tuple | list) and len(given) == 2 and all(map(is_number, given))
    return Bounds(*map(exact, given)) if given and pair and given[0] <= given[1] else None


def _utilities_in(visit: Visit) -> tuple[Number, ...] | None:
    """The tuple of utilities in what was returned, alone or paired with an action."""
    for found in (value_in(visit.returned), visit.returned):
        whole = isinstance(found, tuple | list) and len(found) == len(visit.game.players)
        if whole and all(map(is_number, found)):
            return tuple(found)
    return None


def window_in(
    variables: dict[str, Any], names: tuple[tuple[str, str], ...] = BOUNDS
) -> Window | None:
    """Alpha and beta, found by their names."""
    for alpha, beta in names:
        if is_number(variables.get(alpha)) and is_number(variables.get(beta)):
            return variables[alpha], variables[beta]
    return None


def same(one: Any, other: Any) -> bool:
    """Equal, allowing for the rounding of a function that works in floats."""
    if isinstance(one, tuple) and isinstance(other, tuple):
        return all(map(same, one, other))
    if is_number(one) and is_number(other) and float in (type(one), type(other)):
        return isclose(one, other, abs_tol=1e-12)
    return bool(one == other)


@dataclass(frozen=True)
class Bound:
    value: Number
    holder: "Tally | None" = None  # the ancestor that set it; None if it was given at the start
    source: "Tally | None" = None  # the child of the holder that it came from
    limit: bool = False  # whether it is only the bound on every leaf

    @property
    def chosen(self) -> bool:
        """Whether a player has a move that gets it, or it is no bound at all."""
        return self.value in (inf, -inf) or bool(self.holder and self.holder.mover != CHANCE)


@dataclass(eq=False)
class Tally:
    """One visit, as the story sees it. Values are MAX's."""

    visit: Visit
    vertex: Vertex
    parent: "Tally | None"
    alpha: Bound  # the window received
    beta: Bound
    mover: int
    actions: tuple[Action, ...]
    seen: list["Tally"] = field(default_factory=list)  # the children that have returned
    best: "Tally | None" = None
    total: Any = None  # a chance node's weighted sum so far
    rest: Number = 1  # the probability of the outcomes that are still to be counted
    weight: Number = 1  # this visit's probability under a chance node
    value: Any = None  # what it returned
    relation: str = ""  # "", "≤" or "≥"
    skipped: list[Vertex] = field(default_factory=list)
    held: Window | None = None  # the code's own alpha and beta, at the last event
    limits: Bounds | None = None

    @classmethod
    def start(
        cls, visit: Visit, parent: "Tally | None", graph: GameGraph, habits: Habits
    ) -> "Tally":
        if parent is None or is_round(visit):
            low, high = habits.window(visit.arguments) or (-inf, inf)
            low, high = (-high, -low) if habits.flips(visit) else (low, high)
            alpha, beta = Bound(low), Bound(high)
        else:
            alpha, beta = parent.window()
        mover, actions, vertex = habits.mover(visit), on_offer(visit), graph.at[visit.spot.path]
        if limits := habits.limits:
            alpha = alpha if alpha.value > limits.low else Bound(limits.low, limit=True)
            beta = beta if beta.value < limits.high else Bound(limits.high, limit=True)
        if limits and mover == CHANCE:
            actions = tuple(a for a in actions if visit.game.probability(visit.state, a))
        return cls(visit, vertex, parent, alpha, beta, mover, actions, limits=limits)

    @property
    def layer(self) -> bool:
        """Whether this is a wrapper's extra layer, or a round, at the same node as its parent."""
        return self.parent is not None and self.parent.vertex is self.vertex

    @property
    def chosen(self) -> bool:
        """Whether this is only the case in which a careless player does choose."""
        return self.layer and bool(self.actions) and not is_round(self.visit)

    @property
    def deepens(self) -> bool:
        return any(map(is_round, self.visit.children[:1]))

    @property
    def estimated(self) -> bool:
        """Whether its value rests on an evaluation."""
        cut_off = not (self.actions or self.visit.remembered) and self.vertex.utilities is None
        return cut_off or any(child.estimated for child in self.seen)

    @property
    def running(self) -> Any:
        """The best value so far, or the sum so far."""
        return self.total if self.mover == CHANCE else self.best and self.best.value

    @property
    def next_weight(self) -> Number:
        return Fraction(1) * self._probability(self.visit.children[len(self.seen)])

    def reach(self, rest: Number) -> Window:
        """The least and the most that the sum so far can become, by outcomes of this weight."""
        assert self.limits
        least, most = self.limits.times(rest)
        return (self.total or 0) + least, (self.total or 0) + most

    def window(self) -> tuple[Bound, Bound]:
        """The window that the next child gets."""
        if self.mover == CHANCE and self.limits and (p := self.next_weight):
            least, most = self.reach(self.rest - p)
            floor, ceiling = (self.alpha.value - most) / p, (self.beta.value - least) / p
            return Bound(floor, self), Bound(ceiling, self)
        if self.mover == CHANCE:
            return Bound(-inf), Bound(inf)
        if is_number(self.running):
            own = Bound(self.running, self, self.best)
            if self.mover == MAX and own.value > self.alpha.value:
                return own, self.beta
            if self.mover != MAX and own.value < self.beta.value:
                return self.alpha, own
        return self.alpha, self.beta

    def merit(self, value: Any) -> Any:
        """What the mover makes of a value: more is better."""
        if isinstance(value, tuple):
            return value[self.mover]
        return value if self.mover == MAX else -value

    def add(self, child: "Tally") -> None:
        self.seen.append(child)
        if child.value is None:
            self.rest -= child.weight
            return
        if self.deepens:
            self.best = child
        elif self.mover == CHANCE:
            child.weight = self._probability(child.visit)
            self.rest -= child.weight
            if isinstance(child.value, tuple):
                sums = zip(self.total or [0] * len(child.value), child.value, strict=True)
                self.total = tuple(so_far + child.weight * part for so_far, part in sums)
            else:
                self.total = (self.total or 0) + child.weight * child.value
        elif self.best is None or self.merit(child.value) > self.merit(self.best.value):
            self.best = child

    def _probability(self, child: Visit) -> Number:
        game, state = self.visit.game, self.visit.state
        if game.to_move(state) != CHANCE:  # an opponent, taken to move at random
            return Fraction(1, len(self.actions))
        action = Extra.CHOOSE if child.spot is self.visit.spot else child.spot.path[-1]
        weight = game.probability(state, action)
        return exact(weight) if self.limits else weight

    def cut_reason(self) -> Bound | None:
        """The bound that makes the remaining children irrelevant, if there is one."""
        if self.deepens or not is_number(self.running):
            return None
        if self.mover == CHANCE:
            if not self.limits:
                return None
            least, most = self.reach(self.rest)
            if most <= self.alpha.value:
                return self.alpha
            return self.beta if least >= self.beta.value else None
        bound = self.beta if self.mover == MAX else self.alpha
        return bound if self.merit(self.running) >= self.merit(bound.value) else None

    def settle(self, habits: Habits) -> None:
        """Take what the visit returned. Only a value strictly inside the window is sure."""
        self.value = habits.value(self.visit)
        bounded = habits.windowed or self.skipped or any(child.relation for child in self.seen)
        if (
            bounded
            and (self.seen or self.visit.remembered)
            and is_number(self.value)
            and self.value not in (inf, -inf)
        ):
            if self.value <= self.alpha.value:
                self.relation = "≤"
            elif self.value >= self.beta.value:
                self.relation = "≥"
            if self.limits and self.value == self.limits[self.relation == "≥"]:
                self.relation = ""  # no leaf lies beyond it

    def as_expected(self) -> bool:
        """Whether it returned its running value, or that value moved to the edge of the window."""
        if self.mover == CHANCE and self.skipped and (reason := self.cut_reason()):
            return same(self.value, self.reach(self.rest)[reason is self.alpha])
        if same(self.value, self.running):
            return True
        if not (self.relation and is_number(self.running)):
            return False
        return bool(
            self.running < self.value if self.relation == "≤" else self.running > self.value
        )

    def true_utility(self, habits: Habits) -> Any:
        """What a leaf should give."""
        if guesses(self.visit):  # only a written estimate can show the function's guess wrong
            return self.value if self.vertex.look.estimate is None else self.vertex.look.estimate
        return habits.utility(self.visit)

    def is_sound(self, habits: Habits) -> bool:
        """Whether what it returned follows from the rules, or from what its children returned."""
        if self.value is None:
            return False
        if self.visit.remembered:
            return True
        if self.actions:
            return bool(self.seen) and self.as_expected()
        return same(self.value, self.true_utility(habits))

    def progress(self) -> str:
        """How the running value bounds the true one: "≥", "≤", or "" if it does not."""
        if self.best is None or not is_number(self.running):
            return ""
        sign, other = ("≥", "≤") if self.mover == MAX else ("≤", "≥")
        return "" if self.best.relation == other else sign
