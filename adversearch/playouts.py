"""What Monte Carlo tree search works on: its nodes, its options, and its answer."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from itertools import accumulate, count
from math import floor, inf, isfinite, log, sqrt
from operator import itemgetter
from random import Random, getrandbits
from time import perf_counter
from typing import Any, NamedTuple, TypeAlias

from adversearch.base.branching import Branching
from adversearch.base.collector import collector_paused
from adversearch.base.drawable import Drawable
from adversearch.base.exact import is_number, show
from adversearch.base.progress import Progress, stop_button
from adversearch.base.validators import check_function, check_seconds
from adversearch.game import (
    CHANCE,
    MAX,
    MIN,
    Action,
    Choice,
    Evaluation,
    Game,
    InputError,
    Number,
    State,
    brief,
    listed_actions,
    refuse_secrets,
    starting_state,
    whole_number,
)
from adversearch.legal import legal_actions
from adversearch.wrappers import bare


class Node(Branching):
    """`wins` are those of `player`, who chose the move that led here. `mover` moves next."""

    __slots__ = (
        "_die",
        "action",
        "children",
        "game",
        "mover",
        "over",
        "player",
        "playouts",
        "state",
        "untried",
        "wins",
    )

    def __init__(self, game: Game, state: State, action: Action, player: int) -> None:
        self.game, self.state = game, state
        self.action, self.player = action, player
        self.wins = 0.0
        self.playouts = 0
        self.children: list[Node] = []
        self.over = over = game.is_terminal(state)
        self.mover = mover = game.to_move(state)
        actions = None if over or mover == CHANCE else game.actions(state)
        self.untried: list[Action] = [] if actions is None else [*actions]
        if not over and not (self.untried and mover in (MAX, MIN)):
            legal_actions(game, state, chance=True, tuples=True)  # says what is wrong, if anything

    def outcome(self, rng: Random) -> "Node":
        """The child that chance picks. It counts the same player's wins as this node."""
        if not hasattr(self, "_die"):
            self._die = die_at(self.game, self.state)
        action = self._die(rng)
        for child in self.children:
            if child.action == action:
                return child
        child = Node(self.game, self.game.result(self.state, action), action, self.player)
        self.children.append(child)
        return child

    def average(self) -> float:
        """The mover's win rate over all the moves tried here; a half before the first."""
        playouts = sum([child.playouts for child in self.children])
        return sum([child.wins for child in self.children]) / playouts if playouts else 0.5

    def __repr__(self) -> str:
        return f"<{self.wins:g}/{self.playouts} for {self.game.players[self.player]}>"


def root_of(game: Game, state: State) -> Node:
    """Nobody chose the root. By custom it counts the wins of the player before the mover."""
    root = Node(game, state, None, MAX)
    if not root.over and root.mover != CHANCE:
        root.player = (root.mover - 1) % len(game.players)
    return root


def die_at(game: Game, state: State) -> Callable[[Random], Action]:
    """What draws chance's move, with the game's probabilities."""
    actions = listed_actions(game, state)
    weights = [float(game.probability(state, action)) for action in actions]
    if min(weights) < 0 or not abs(sum(weights) - 1) < 1e-6:
        raise InputError(
            f"The probabilities in the state {brief(state)} are {brief(weights)}. "
            "They must be 0 or more, and add up to 1."
        )
    *sums, total = accumulate(weights)
    return lambda rng: actions[bisect(sums, rng.random() * total)]


def ucb1_terms(wins: float, playouts: int, parent_playouts: int, c: float) -> tuple[float, float]:
    """The win rate and the bonus apart, for pictures and questions. `select` adds them inline."""
    return wins / playouts, c * sqrt(log(parent_playouts) / playouts)


def puct_terms(
    wins: float, playouts: int, parent_playouts: int, c: float, prior: float, average: float = 0.5
) -> tuple[float, float]:
    """Likewise for PUCT. An untried move has the `average` for its win rate."""
    bonus = c * sqrt(parent_playouts) * prior / (1 + playouts)
    return wins / playouts if playouts else average, bonus


Policy: TypeAlias = Callable[[Game, State, Random], Action]
Priors: TypeAlias = Callable[[State], Mapping[Action, Number]]
Utilities: TypeAlias = tuple[Number, ...]
Rewards: TypeAlias = tuple[float, ...]

DEFAULT_PLAYOUTS = 1_000
LONGEST_PLAYOUT = 10_000  # moves, after which it counts as a draw
_REMEMBERED = 64  # results whose rewards are kept; most games have three


class Search:
    """What one search keeps: the root, the dice, checked options, and the scale of rewards."""

    def __init__(
        self,
        game: Game,
        state: State | None,
        seed: int | None = None,
        policy: Policy | None = None,
        evaluate: Evaluation | None = None,
        c: float = 0,
        priors: Priors | None = None,
    ) -> None:
        state = starting_state(game, state)
        refuse_secrets(game)
        if not (is_number(c) and 0 <= c < inf):
            raise InputError(f"c must be a number, 0 or more, such as 1.4, not {brief(c)}.")
        self.game, self.root, self.c = game, root_of(game, state), float(c)
        self.rng = Random(getrandbits(64) if seed is None else whole_number(seed, "seed", 0))
        self.zero_sum = game.opposed and len(game.players) == 2
        self.low, self.high = (_finite(end, "utility_range has") for end in game.utility_range)
        if self.low >= self.high:
            self.low, self.high = self.high - 1, self.low + 1
        self.firsts: list[Node] = []  # each playout's first move
        self.results = defaultdict[Node, list[Rewards]](list)  # the utilities, by first move
        self._known: dict[Utilities, tuple[Rewards, Rewards]] = {}
        self._players = range(len(game.players))
        self.policy = None if policy is None else _checked(policy)
        self.evaluate, self.interrupted = evaluate, False
        if priors is not None:
            check_function(priors, "priors", " of the state, such as network.priors")
        self.priors, self._priors = priors, dict[Node, dict[Action, float]]()
        self._own_move = getattr(game, "playout_move", None)  # where any move will not do
        self._moves = 0  # in this playout
        self._quick: Callable[[State, Random], Utilities] | None = None
        if evaluate is not None:
            self._check_evaluate(evaluate, policy)
        elif policy is None and "quick_playout" in vars(type(game)):
            self._quick = game.quick_playout  # not inherited, since a subclass may change the rules
        self._by_moves = self._quick is None and evaluate is None

    def allowance(self, playouts: int | None, seconds: float | None) -> int | None:
        """The most playouts that these options allow. None if only the clock decides."""
        check_seconds(seconds)
        if playouts is None:
            return DEFAULT_PLAYOUTS if seconds is None else None
        return whole_number(playouts, "playouts", 1)

    def repeat(self, playouts: int | None, seconds: float | None) -> Iterator[int]:
        """0, 1, 2, ... under a progress bar, until the playouts or the seconds run out."""
        total = self.allowance(playouts, seconds)
        total = 0 if self.root.over else total
        deadline = inf if seconds is None else perf_counter() + float(seconds)
        endless = total is None and deadline == inf
        with stop_button(endless) as pressed, ExitStack() as stack:
            bar = stack.enter_context(Progress(total, "Playouts", unit="playout"))
            if self._quick:  # which makes no garbage
                stack.enter_context(collector_paused())
            due = -inf  # the next look at the bar and the limits
            for number in count() if total is None else range(total):
                self._moves = 0
                yield number
                if (now := perf_counter()) >= due or pressed:
                    bar.advance(number + 1 - bar.done)
                    due = min(now + 0.02, deadline)
                    if pressed or now >= deadline:
                        self.interrupted = bool(pressed)
                        return

    def priors_at(self, node: Node) -> dict[Action, float]:
        """Each move's prior, the likeliest first."""
        if node not in self._priors and self.priors is not None:
            self.set_priors(node, self.priors(bare(node.state)))
        return self._priors[node]

    def set_priors(self, node: Node, given: Mapping[Action, Number]) -> None:
        """For a node without children. Its untried moves are put in the priors' order."""
        self._priors[node] = _shares(given, node)
        node.untried = list(self._priors[node])

    def plays_on(self, state: State) -> bool:
        """Whether the playout needs another move. None does if an evaluation stands in for it."""
        if not self._by_moves:
            return False
        self._moves += 1
        return not (self._moves > LONGEST_PLAYOUT or self.game.is_terminal(state))

    def choose(self, state: State) -> Action:
        """The next move of a playout: chance's, the policy's, the game's own, or any."""
        game = self.game
        if game.to_move(state) == CHANCE:
            return die_at(game, state)(self.rng)
        if self.policy:
            return self.policy(game, state, self.rng)
        if self._own_move:
            return self._own_move(state, self.rng)
        actions: Any = game.actions(state)
        if type(actions) is not list or not actions:  # a list, the usual case, needs no copy
            actions = listed_actions(game, state)
        return actions[floor(self.rng.random() * len(actions))]

    def utilities(self, state: State) -> Utilities:
        """What the state where a playout stops is worth to each player.

        Short of the end, that is the evaluation, or the game's own quick playout, or a draw.
        """
        game = self.game
        if game.is_terminal(state):
            if self.zero_sum:  # the usual case, and much quicker so
                return game.utility(state, MAX), game.utility(state, MIN)
            return tuple(map(partial(game.utility, state), self._players))
        if self._quick:
            return self._quick(state, self.rng)
        if self.evaluate is not None:
            guess = _finite(self.evaluate(bare(state)), "evaluate gives")
            return guess, self.low + self.high - guess
        return ((self.low + self.high) / 2,) * len(self._players)

    def score(self, path: list[Node], utilities: Utilities) -> Rewards:
        """Each player's reward, from 0 to 1. The utilities also count toward the move's value."""
        try:
            numbers, rewards = self._known[utilities]
        except (KeyError, TypeError):
            numbers = tuple([_finite(utility, "utility gives") for utility in utilities])
            if min(numbers) < self.low or max(numbers) > self.high:
                self._widen(max(self.low - min(numbers), max(numbers) - self.high))
            rewards = tuple([(n - self.low) / (self.high - self.low) for n in numbers])
            if len(self._known) < _REMEMBERED:
                self._known[utilities] = numbers, rewards
        self.firsts.append(first := path[1])
        self.results[first].append(numbers)
        return rewards

    def _widen(self, by: float) -> None:
        """A utility lies outside the game's range: stretch it, and rescale all wins so far."""
        old, new = self.high - self.low, self.high - self.low + 2 * by
        for node in self.root.descendants():
            node.wins = (node.wins * old + node.playouts * by) / new
        self.low, self.high = self.low - by, self.high + by
        self._known.clear()

    def _check_evaluate(self, evaluate: Evaluation, policy: Policy | None) -> None:
        check_function(evaluate, "evaluate", ", such as game.evaluate")
        if policy is not None:
            raise InputError("evaluate replaces the playout that policy steers. Give only one.")
        if not self.zero_sum:
            raise InputError(
                "An evaluation is one number, so it needs a zero-sum game of two. Leave it out."
            )


def _finite(number: Any, source: str) -> float:
    try:
        if is_number(number) and isfinite(number) and abs(number) < 1e300:
            return float(number)
    except OverflowError:
        pass
    raise InputError(
        f"{source} {brief(number)}, which cannot be averaged. "
        "Monte Carlo search needs finite numbers."
    )


def _shares(given: Any, node: Node) -> dict[Action, float]:
    """Scaled to add up to 1 over the legal moves. One that is left out gets 0."""
    try:
        weights = {move: float(given.get(move, 0)) for move in node.untried}
    except (AttributeError, TypeError, ValueError, OverflowError):
        weights = {}
    if not 0 < (total := sum(weights.values())) < inf or min(weights.values()) < 0:
        raise InputError(
            f"priors gives {brief(given)} in the state {brief(node.state)}. It must give a dict "
            f"from the moves {brief(node.untried, 80)} to numbers that are 0 or more, not all 0."
        )
    ranked = sorted(weights, key=weights.__getitem__, reverse=True)
    return {move: weights[move] / total for move in ranked}


def _checked(policy: Policy) -> Policy:
    check_function(policy, "policy", " of (game, state, rng)")

    def checked(game: Game, state: State, rng: Random) -> Action:
        actions = listed_actions(game, state)
        if (action := policy(game, state, rng)) not in actions:
            raise InputError(
                f"The policy chose {brief(action)} in the state {brief(state)}. "
                f"It must return one of {brief(list(actions), 80)}."
            )
        return action

    return checked


class MoveRecord(NamedTuple):
    """A first move's record. The wins are those of the player who makes it."""

    action: Action
    wins: float
    playouts: int


class Estimate(Drawable):
    """`action` is the most played move, or for flat Monte Carlo the one that won most often.

    `value` is the mean utility of that move's playouts: MAX's in a zero-sum game of two, and
    otherwise one for each player.
    """

    def __init__(self, search: Search, *, flat: bool = False) -> None:
        self.search, root = search, search.root
        self.root = root
        self.c = None if flat else search.c
        self.interrupted = search.interrupted
        tried = [child for child in root.children if child.playouts]
        self.playouts = sum(child.playouts for child in tried)
        self.moves = tuple(MoveRecord(child.action, child.wins, child.playouts) for child in tried)
        self.action: Action = None
        if root.mover != CHANCE and tried:
            best = max(tried, key=lambda n: n.wins / n.playouts if flat else (n.playouts, n.wins))
            self.action, tried = best.action, [best]
        if tried:
            self.value = self._mean([search.results[child] for child in tried])
        else:  # the game is over
            ends = search.utilities(root.state)
            self.value = ends[MAX] if search.zero_sum else ends

    def _mean(self, results: list[list[Rewards]]) -> Any:
        """Of each player's utility over these moves' playouts, or of MAX's alone."""
        players = (MAX,) if self.search.zero_sum else range(len(self.search.game.players))
        sums = [sum([sum(map(itemgetter(p), some)) for some in results]) for p in players]
        means = tuple([total / sum(map(len, results)) for total in sums])
        return means[MAX] if self.search.zero_sum else means

    def after(self, playouts: int) -> Choice:
        """The value and the action that the search would have given, had it stopped sooner."""
        if whole_number(playouts, "playouts", 1) > self.playouts:
            raise InputError(f"This search had only {self.playouts:,} playouts. Ask about fewer.")
        counts, mover = Counter(self.search.firsts[:playouts]), self.root.mover
        results = {child: self.search.results[child][:n] for child, n in counts.items()}
        if mover == CHANCE:
            return Choice(self._mean(list(results.values())), None)
        means = {n: sum(map(itemgetter(mover), results[n])) / counts[n] for n in results}
        best = max(means, key=lambda n: means[n] if self.c is None else (counts[n], means[n]))
        return Choice(self._mean([results[best]]), best.action)

    @property
    def nodes(self) -> int:
        """The size of the tree."""
        return sum(1 for _ in self.root.descendants())

    @property
    def line(self) -> tuple[Action, ...]:
        """`action`, and then the most played move at each node, as far as the tree goes."""
        children, actions = [n for n in self.root.children if n.action == self.action], []
        while children:
            node = max(children, key=lambda child: (child.playouts, child.wins))
            actions.append(node.action)
            children = node.children
        return tuple(actions)

    def rounded(self) -> str:
        if isinstance(self.value, tuple):
            return show(tuple(round(float(part), 2) for part in self.value))
        return show(round(float(self.value), 2))

    def __repr__(self) -> str:
        return (
            f"<Estimate: value {self.rounded()}, action {brief(self.action)}, "
            f"{self.playouts:,} playouts{', interrupted' * self.interrupted}>"
        )
