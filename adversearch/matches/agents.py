"""An agent is any function from (game, state) to an action. The built-in opponent is one."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from adversearch.base.limits import LimitError
from adversearch.game import (
    CHANCE,
    MAX,
    Action,
    Choice,
    Game,
    InputError,
    State,
    brief,
    listed_actions,
    view_of,
)
from adversearch.games.go import Go
from adversearch.games.grid import GridGame
from adversearch.games.pirates import Pirates
from adversearch.games.tictactoe import TicTacToe
from adversearch.plans.tree import WholeTree
from adversearch.solvers.engine import analyse
from adversearch.solvers.perfect import Solver
from adversearch.textbook.extensive import cfr
from adversearch.textbook.mcts import mcts
from adversearch.textbook.search import expectiminimax
from adversearch.wrappers import Cutoff

Agent: TypeAlias = Callable[[Game, State], Any]


def move_of(agent: Agent, game: Game, state: State) -> Action:
    """The agent's move, checked. A search such as `minimax` serves too: its `.action` is taken."""
    answer = agent(game, state)
    action, actions = getattr(answer, "action", answer), listed_actions(game, state)
    if action not in actions:
        name = getattr(agent, "__name__", "")
        raise InputError(
            f"{name if name.isidentifier() else 'The agent'} chose {brief(action)}, which is not "
            f"legal in the state {brief(state)}. It must return one of {brief(list(actions), 80)}."
        )
    return actions[actions.index(action)]


def blindfolded(game: Game, agent: Agent | None) -> Agent:
    """The agent, or else CFR's strategy, handed the same state throughout an information set."""
    if agent is None and not (game.opposed and len(game.players) == 2):
        raise InputError(
            "With hidden information, the built-in opponent needs a zero-sum game of two. "
            "Give adv.play an opponent: any function from (game, state) to an action."
        )
    tree = WholeTree(game)
    seeing = agent or cfr(game, iterations=min(1_000, 1_000_000 // len(tree.nodes)))
    stand_ins = {(d.player, d.information): d.nodes[0].state for d in tree.decisions}
    return lambda game, state: move_of(seeing, game, stand_ins[view_of(game, state)])


def _best_proposal(game: Any, state: State) -> Action:
    """The pirates come solved, and searching a large crew again is slow."""
    return game.council(state.proposer).best.proposal


_SECONDS = 0.6  # for a move, or for the values of all moves together
_DEEPEST = 30
_QUICK_STATES = 30_000  # that can be solved without a long wait


class Opinion(NamedTuple):
    value: Any  # for MAX, or a tuple
    plies: int | None = None  # until the end, where that is certain


class Opponent:
    """The reader's agent if there is one, else a perfect player, else a search on a clock."""

    def __init__(self, game: Game, agent: Agent | None, start: State) -> None:
        if agent is not None and not callable(agent):
            raise InputError(
                f"The opponent must be a function from (game, state) to an action, not "
                f"{brief(agent)}. Leave it out to play the built-in one."
            )
        if game.keeps_secrets:
            agent = blindfolded(game, agent)
        elif agent is None and type(game) is Pirates:
            agent = _best_proposal
        self.game, self.agent, self.start = game, agent, start
        self.solver = Solver(game, _QUICK_STATES)
        large = isinstance(game, GridGame) and not isinstance(game, TicTacToe)
        self._solved = False if large else None  # None until it has been tried
        if agent is None and not self.solved() and self.solver.tuples:
            self.solver.outcome(start)  # there is no search to fall back on, so say why now

    def solved(self) -> bool:
        """Whether the game is small enough to know exactly."""
        if self._solved is None:
            try:
                self._solved = bool(self.solver.outcome(self.start))
            except LimitError:
                self._solved = False
        return self._solved

    def move(self, state: State) -> Action:
        if self.agent:
            return move_of(self.agent, self.game, state)
        if self.solved():
            return self.solver.outcome(state).action
        if self.solver.met_chance or isinstance(self.game, Go):
            return self._search([state])[0].action
        return analyse(self.game, state, seconds=_SECONDS).action

    def opinions(self, states: list[State]) -> list[Opinion]:
        known = {state: self._known(state) for state in states}
        open_ = [state for state, opinion in known.items() if opinion is None]
        for state, answer in zip(open_, self._search(open_), strict=True):
            known[state] = Opinion(answer.value, getattr(answer, "plies", None))
        return [opinion for state in states if (opinion := known[state])]

    def _known(self, state: State) -> Opinion | None:
        """The agent's own value, if it gives one. Otherwise the exact one, if that can be had."""
        if self.game.is_terminal(state):
            return Opinion(self.solver.outcome(state).value, 0)
        if type(self.game) is Pirates:
            return Opinion(self.game.expected(state))
        if self.agent and self.game.to_move(state) != CHANCE:
            answer = self.agent(self.game, state)
            if hasattr(answer, "value"):
                return Opinion(answer.value, getattr(answer, "plies", None))
        if self.solved() or self.solver.tuples:
            value, plies, _ = self.solver.outcome(state)
            return Opinion(value, None if self.solver.met_chance else plies)
        return None

    def _search(self, states: list[State]) -> list[Any]:
        """Deepen them all together, since estimates from different depths do not compare."""
        if isinstance(self.game, Go):  # which has no evaluation worth searching with
            return [self._sampled(state, _SECONDS / len(states)) for state in states]
        began, answers = time.monotonic(), []
        for depth in range(1, _DEEPEST):
            answers = [self._to_depth(state, depth) for state in states]
            if time.monotonic() - began > _SECONDS / 6:  # the next round takes several times this
                break
        return answers

    def _sampled(self, state: State, seconds: float) -> Choice:
        """The value is the mean of all playouts: among so few, the best move's is mostly luck."""
        found = mcts(self.game, state, seconds=seconds, c=0.5)
        value = 2 * found.root.average() - 1
        return Choice(value if found.root.mover == MAX else -value, found.action)

    def _to_depth(self, state: State, depth: int) -> Any:
        if not self.solver.met_chance:
            return analyse(self.game, state, depth=depth)
        shallow = Cutoff(self.game, depth, start=state)
        return expectiminimax(shallow, shallow.initial)
