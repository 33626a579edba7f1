"""Variations on a search, each written as a game around another game."""

import copy
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from functools import partial
from math import inf
from operator import itemgetter
from typing import Any, NamedTuple, Self

from adversearch.base import limits
from adversearch.base.drawable import Drawable
from adversearch.base.exact import exact, is_number
from adversearch.base.linear import Undecided
from adversearch.base.validators import check_function
from adversearch.game import (
    CHANCE,
    MAX,
    Action,
    Appearance,
    Evaluation,
    Game,
    InputError,
    Number,
    State,
    brief,
    starting_state,
    whole_number,
)
from adversearch.legal import legal_actions

_MOST_SORTED = 50_000  # different states
_ORDERS = {"best": "best", "worst": "worst", "reversed": "reversed", "right to left": "reversed"}


class Counted(NamedTuple):
    """A state of a Cutoff: the state inside, and the moves made since the start."""

    inner: State
    moves: int
    stood: bool  # whether the mover has accepted the evaluation

    def __repr__(self) -> str:
        return repr(self.inner)


class Staged(NamedTuple):
    """A state of a Noisy game."""

    inner: State
    choosing: bool  # whether chance has let the player choose this turn

    def __repr__(self) -> str:
        return repr(self.inner)


class Trail(NamedTuple):
    """A state of a NoRepeats game."""

    inner: State
    earlier: tuple[State, ...]  # the innermost game's states on the way here

    @property
    def loop(self) -> int:
        """How many moves ago play stood in this same position; 0 if it never did."""
        here = bare(self)
        return len(self.earlier) - self.earlier.index(here) if here in self.earlier else 0

    def __repr__(self) -> str:
        return repr(self.inner)


class Extra(Enum):
    """Actions that a wrapper adds. They leave the innermost game's state as it is."""

    STAND = "accept the evaluation"
    CHOOSE = "choose freely"

    def __repr__(self) -> str:
        return f"<{self.value}>"


def bare(state: State) -> State:
    """The innermost game's state."""
    while type(state) is Counted or type(state) is Staged or type(state) is Trail:
        state = state.inner
    return state


def innermost(game: Game) -> Game:
    while isinstance(game, Wrapper):
        game = game.game
    return game


def wrappers_of(game: Game) -> Iterator["Wrapper"]:
    """From the outside in."""
    while isinstance(game, Wrapper):
        yield game
        game = game.game


def as_drawn(game: Game, state: State) -> tuple[Game, State]:
    """The innermost game and its state, with only the wrappers that change the picture."""
    if not isinstance(game, Wrapper):
        return game, state
    inner, start = as_drawn(game.game, game.inside(state))
    if isinstance(game, NoRepeats):
        return NoRepeats(inner, value=game.value, start=start), state._replace(inner=start)
    if isinstance(game, Ordered) and game.ranks:
        ranks = game.ranks
        inner = Ordered(inner, lambda core, action: ranks.get((core, action), 0), start=start)
    return game.drawn(inner), start


class Wrapper(Game):
    """Plays exactly as the game inside does. A subclass changes one thing."""

    def __init__(self, game: Game, start: State | None) -> None:
        self.initial = starting_state(game, start)
        self._hold(game)

    def _hold(self, game: Game) -> None:
        self.game = game
        self.players, self.utility_range = game.players, game.utility_range
        self.opposed, self.tuple_leaves = game.opposed, game.tuple_leaves
        self.keeps_secrets = game.keeps_secrets

    def around(self, core: Game) -> Self:
        """The same wrappers around another innermost game, which has the same states."""
        twin = copy.copy(self)
        twin._hold(self.game.around(core) if isinstance(self.game, Wrapper) else core)
        return twin

    def drawn(self, inner: Game) -> Game:
        """What a picture shows, given what it shows of the game inside."""
        return inner

    def inside(self, state: State) -> State:
        """The state of the game inside."""
        return state

    def to_move(self, state: State) -> int:
        return self.game.to_move(self.inside(state))

    def actions(self, state: State) -> Iterable[Action]:
        return self.game.actions(self.inside(state))

    def result(self, state: State, action: Action) -> State:
        return self.game.result(state, action)

    def is_terminal(self, state: State) -> bool:
        return self.game.is_terminal(self.inside(state))

    def utility(self, state: State, player: int) -> Number:
        return self.game.utility(self.inside(state), player)

    def probability(self, state: State, action: Action) -> Number:
        return self.game.probability(self.inside(state), action)

    def evaluate(self, state: State) -> Number:
        return self.game.evaluate(self.inside(state))

    def information(self, state: State) -> Any:
        return self.game.information(self.inside(state)) if self.keeps_secrets else state

    def appearance(self, state: State) -> Appearance:
        return self.game.appearance(self.inside(state))

    def action_label(self, state: State, action: Action) -> str:
        if isinstance(action, Extra):
            return str(action.value)
        return self.game.action_label(self.inside(state), action)

    def check_state(self, state: State) -> None:
        self.game.check_state(self.inside(state))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({brief(self.game)}, ...)"


class Ordered(Wrapper, Drawable):
    """The same game, with its moves tried in rising order of `key(state, action)`.

    The key may also be "reversed", or "best" or "worst" to try first the move whose true value is
    that for the mover. Equal moves keep their order.
    """

    def __init__(
        self, game: Game, key: Callable[[State, Action], Any] | str, *, start: State | None = None
    ) -> None:
        word = _ORDERS.get(key.strip().lower()) if isinstance(key, str) else None
        self.key = word or key
        if not word:
            kind = ', such as lambda state, action: -action, or "best", "worst" or "reversed"'
            check_function(key, "key", kind)
        super().__init__(game, start)

    def _hold(self, game: Game) -> None:
        super()._hold(game)
        self._worth: dict[State, tuple[Number, ...]] = {}
        self.ranks: dict[tuple[State, Action], Number] = {}  # of the moves sorted by value
        if self.key in ("best", "worst"):
            with suppress(Undecided):  # a tree with unknowns is sorted case by case
                self._solve(self.initial)

    def actions(self, state: State) -> Iterable[Action]:
        actions, key = list(self.game.actions(state)), self.key
        moves, mover = _real(actions), self.game.to_move(state)
        if key == "reversed":
            moves.reverse()
        elif mover != CHANCE and callable(key):
            moves.sort(key=partial(key, bare(state)))
        elif mover != CHANCE:
            moves.sort(key=lambda a: self._rank(mover, self._solve(self.game.result(state, a))))
        return [action for action in actions if type(action) is Extra] + moves

    def _rank(self, mover: int, worth: tuple[Number, ...]) -> Number:
        return -worth[mover] if self.key == "best" else worth[mover]

    def _solve(self, state: State, depth: int = 0) -> tuple[Number, ...]:
        """Each player's utility under best play: max-n, with every state remembered."""
        game, players = self.game, range(len(self.players))
        if state in self._worth:
            return self._worth[state]
        if depth > limits.DEPTH:
            raise limits.too_deep()
        if len(self._worth) >= _MOST_SORTED:
            raise limits.too_many_nodes(_MOST_SORTED, f"put in {self.key} order")
        if game.is_terminal(state):
            return self._worth.setdefault(state, tuple([game.utility(state, p) for p in players]))
        actions, mover = legal_actions(game, state, chance=True, tuples=True), game.to_move(state)
        below = {a: self._solve(game.result(state, a), depth + 1) for a in actions}
        if mover == CHANCE:
            odds = {action: game.probability(state, action) for action in actions}
            worth = tuple(sum(odds[a] * below[a][p] for a in actions) for p in players)
        else:
            worth = max(below.values(), key=itemgetter(mover))
            self.ranks |= {(bare(state), a): self._rank(mover, below[a]) for a in actions}
        return self._worth.setdefault(state, worth)


class Reordered(Wrapper):
    """One round of deepening. It tries first the moves that did best in the `last` round.

    It notes the moves made and the leaves read, which are all that a round's values come from.
    """

    def __init__(self, game: Game, last: "Reordered | None") -> None:
        super().__init__(game, None)
        self._made: dict[State, dict[Action, State]] = {}
        self._values: dict[State, Number] = {}
        self.found: dict[State, dict[Action, Number]] = last.backed_up() if last else {}

    def actions(self, state: State) -> Iterable[Action]:
        found, sign = self.found.get(state, {}), -1 if self.to_move(state) == MAX else 1
        return sorted(super().actions(state), key=lambda a: sign * found[a] if a in found else inf)

    def result(self, state: State, action: Action) -> State:
        child = self._made.setdefault(state, {})[action] = super().result(state, action)
        return child

    def utility(self, state: State, player: int) -> Number:
        value = self._values[state] = super().utility(state, MAX)
        return value if player == MAX else super().utility(state, player)

    def backed_up(self) -> dict[State, dict[Action, Number]]:
        """What each move that was tried returned."""
        found = {}
        for state in sorted(self._made, key=lambda state: -state.moves):
            found[state] = {a: self._values[child] for a, child in self._made[state].items()}
            best = max if self.to_move(state) == MAX else min
            self._values[state] = best(found[state].values())
        return found


class NoRepeats(Wrapper, Drawable):
    """The same game, but it ends when a position comes up again, and is then worth `value`."""

    def __init__(self, game: Game, *, value: Number = 0, start: State | None = None) -> None:
        super().__init__(game, start)
        self.value, self.initial = exact(value), Trail(self.initial, ())

    def inside(self, state: State) -> State:
        if type(state) is not Trail:
            raise _foreign(state, "NoRepeats")
        return state.inner

    def result(self, state: Trail, action: Action) -> Trail:
        earlier = state.earlier if isinstance(action, Extra) else (*state.earlier, bare(state))
        child = Trail(self.game.result(self.inside(state), action), earlier)
        if child.loop and CHANCE in map(innermost(self).to_move, earlier[-child.loop :]):
            raise InputError(
                f"Chance can lead back to the state {brief(child)}, and such a loop is no draw: "
                "sooner or later play leaves it. Limit the depth with adv.Cutoff(game, depth)."
            )
        return child

    def is_terminal(self, state: Trail) -> bool:
        return super().is_terminal(state) or state.loop > 0

    def utility(self, state: Trail, player: int) -> Number:
        if not state.loop:
            return super().utility(state, player)
        return -self.value if player != MAX and len(self.players) == 2 else self.value

    def evaluate(self, state: Trail) -> Number:
        return self.value if state.loop else super().evaluate(state)


class Cutoff(Wrapper):
    """The same game, stopped after `depth` moves and scored there by `evaluate(state)`.

    `forcing(state)` lists the moves still searched past the limit, such as captures. The mover
    may accept the evaluation instead of making one.
    """

    def __init__(
        self,
        game: Game,
        depth: int,
        evaluate: Evaluation | None = None,
        *,
        forcing: Callable[[State], Iterable[Action]] | None = None,
        start: State | None = None,
    ) -> None:
        super().__init__(game, start)
        if len(game.players) != 2 or not game.opposed:
            raise InputError("An evaluation is one number, so Cutoff needs a zero-sum game of two.")
        self.depth = whole_number(depth, "depth", 0)
        if evaluate is not None:
            check_function(evaluate, "evaluate", ", such as game.evaluate")
        if forcing is not None:
            check_function(forcing, "forcing", ", such as game.captures")
        self.guess, self.forcing = evaluate, forcing
        self.initial = self._counted(self.initial, 0)

    def inside(self, state: State) -> State:
        if type(state) is not Counted:
            raise _foreign(state, "Cutoff")
        return state.inner

    def actions(self, state: Counted) -> Iterable[Action]:
        inner = self.inside(state)
        if state.moves < self.depth:
            return self.game.actions(inner)
        return [Extra.STAND, *self._forcing(state)]

    def result(self, state: Counted, action: Action) -> Counted:
        inner, extra = self.inside(state), type(action) is Extra
        if extra and action is Extra.STAND and state.moves >= self.depth:
            return state._replace(stood=True)
        return self._counted(self.game.result(inner, action), state.moves + (not extra))

    def _counted(self, inner: State, moves: int) -> Counted:
        past = self.forcing and moves >= self.depth and self.game.to_move(inner) == CHANCE
        if past and Extra.CHOOSE in self.game.actions(inner):  # nobody blunders past the limit
            inner = self.game.result(inner, Extra.CHOOSE)
        return Counted(inner, moves, False)

    def _forcing(self, state: Counted) -> list[Action]:
        if self.forcing is None or state.stood or self.to_move(state) == CHANCE:
            return []
        return list(self.forcing(bare(state)))

    def is_terminal(self, state: Counted) -> bool:
        if self.game.is_terminal(self.inside(state)):
            return True
        return state.moves >= self.depth and not (self.forcing and self._forcing(state))

    def utility(self, state: Counted, player: int) -> Number:
        if self.game.is_terminal(self.inside(state)):
            return self.game.utility(state.inner, player)
        return self.evaluate(state) if player == MAX else -self.evaluate(state)

    def evaluate(self, state: Counted) -> Number:
        inner = self.inside(state)
        if self.guess is None or self.game.is_terminal(inner):
            return self.game.evaluate(inner)
        guess = self.guess(bare(state))
        if not is_number(guess) or guess != guess:
            raise InputError(
                f"evaluate gives {brief(guess)} in the state {brief(bare(state))}. "
                "It must return a number."
            )
        return guess


class Noisy(Wrapper):
    """The same game, but on each turn `player` moves at random with probability `p`.

    Each such turn starts with a chance node, so search it with `expectiminimax` or `maxn`.
    """

    def __init__(self, game: Game, player: int, p: Number, *, start: State | None = None) -> None:
        super().__init__(game, start)
        if player not in range(len(game.players)):
            raise InputError(f"{brief(player)} is not a player. Give adv.MAX or adv.MIN.")
        self.player, self.p = player, exact(p)
        if not 0 <= self.p <= 1:
            raise InputError(f"p is a probability, so give one from 0 to 1, not {brief(p)}.")
        self.initial = Staged(self.initial, False)

    def inside(self, state: State) -> State:
        if type(state) is not Staged:
            raise _foreign(state, "Noisy")
        return state.inner

    def tosses(self, state: Staged) -> bool:
        """Whether it is still open if this turn is played at random."""
        mine = super().to_move(state) == self.player and not state.choosing
        return mine and self.p > 0 and not self.is_terminal(state)

    def to_move(self, state: Staged) -> int:
        return CHANCE if self.tosses(state) else super().to_move(state)

    def actions(self, state: Staged) -> Iterable[Action]:
        if not self.tosses(state):
            return super().actions(state)
        return [Extra.CHOOSE] * (self.p < 1) + _real(super().actions(state))

    def probability(self, state: Staged, action: Action) -> Number:
        if not self.tosses(state):
            return super().probability(state, action)
        if action is Extra.CHOOSE:
            return 1 - self.p
        return Fraction(self.p) / len(_real(super().actions(state)))

    def result(self, state: Staged, action: Action) -> Staged:
        if action is Extra.CHOOSE and self.tosses(state):
            return state._replace(choosing=True)
        return Staged(self.game.result(self.inside(state), action), False)


def _real(actions: Iterable[Action]) -> list[Action]:
    return [action for action in actions if type(action) is not Extra]


def _foreign(state: State, wrapper: str) -> InputError:
    return InputError(
        f"{brief(state)} is not a state of this {wrapper}. Search it from its own .initial; "
        f"to begin elsewhere, write adv.{wrapper}(..., start=state)."
    )
