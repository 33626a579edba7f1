"""Small games solved outright: the winner hurries, and the loser delays."""

from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any, NamedTuple

from adversearch.base.limits import NODES, LimitError
from adversearch.game import CHANCE, MAX, MIN, Action, Game, Number, State
from adversearch.legal import legal_actions


class Outcome(NamedTuple):
    value: Any  # for MAX; a tuple for all, where the players are not simply opposed
    plies: int  # moves until the end; under chance, at the most
    action: Action


class Solver:
    """Backward induction that remembers states. It keeps its own stack, as games may be long."""

    def __init__(self, game: Game, limit: int = NODES) -> None:
        self.game, self.limit = game, limit
        self.tuples = not game.opposed or len(game.players) != 2
        self.met_chance = False
        self._known: dict[State, Outcome] = {}

    def outcome(self, start: State) -> Outcome:
        game, known = self.game, self._known
        waiting, room = [start], len(known) + self.limit
        opened: dict[State, dict[Action, State]] = {}
        while waiting:
            state = waiting[-1]
            if state in known:
                waiting.pop()
            elif state in opened:
                decide = self._average if game.to_move(state) == CHANCE else self._best
                known[state] = decide(state, opened.pop(state))
            elif game.is_terminal(state):
                utilities = tuple(game.utility(state, p) for p in range(len(game.players)))
                known[state] = Outcome(utilities if self.tuples else utilities[MAX], 0, None)
            else:
                actions = legal_actions(game, state, chance=True, tuples=True)
                self.met_chance |= game.to_move(state) == CHANCE
                opened[state] = {action: game.result(state, action) for action in actions}
                for child in opened[state].values():
                    game.check_state(child)
                    if child in opened:
                        raise LimitError(f"This game can repeat for ever. {_ADVICE}")
                    waiting.append(child)
            if len(known) + len(opened) > room:
                raise LimitError(f"This game has over {self.limit:,} states to solve. {_ADVICE}")
        return known[start]

    def _average(self, state: State, children: dict[Action, State]) -> Outcome:
        ends = [(self.game.probability(state, a), self._known[c]) for a, c in children.items()]
        value: Any
        if self.tuples:
            players = range(len(self.game.players))
            value = tuple(sum(p * end.value[player] for p, end in ends) for player in players)
        else:
            value = sum(p * end.value for p, end in ends)
        return Outcome(value, 1 + max(end.plies for _, end in ends), None)

    def _best(self, state: State, children: dict[Action, State]) -> Outcome:
        mover = self.game.to_move(state)
        sign = 1 if mover == MAX else -1
        low, high = self.game.utility_range
        even = 0 if self.tuples or low == -high else (low + high) / 2

        def merit(action: Action) -> tuple[Any, int]:
            value, plies, _ = self._known[children[action]]
            if self.tuples:
                return value[mover], 0
            return sign * value, -plies if sign * value > sign * even else plies

        action = max(children, key=merit)
        value, plies, _ = self._known[children[action]]
        return Outcome(value, plies + 1, action)


_ADVICE = "Give adv.play an opponent of your own: any function from (game, state) to an action."


class BestPlay(NamedTuple):
    value: Number
    line: tuple[Action, ...]  # to the end, or until a state repeats


def solve_backward(
    game: Game, start: State, most: int, tick: Callable[[], None]
) -> BestPlay | None:
    """From the ends up, which works even if play can repeat for ever: that is a draw.

    None if the states that can be reached have over `most` moves.
    """
    children: dict[State, list[tuple[Action, State]]] = {}
    parents: dict[State, list[State]] = {start: []}
    ends: dict[Number, list[State]] = defaultdict(list)
    waiting = [start]
    while waiting:
        state = waiting.pop()
        if game.is_terminal(state):
            ends[game.utility(state, MAX)].append(state)
            continue
        children[state] = []
        for action in legal_actions(game, state):
            tick()
            if (most := most - 1) < 0:
                return None
            child = game.result(state, action)
            children[state].append((action, child))
            if child not in parents:
                waiting.append(child)
            parents.setdefault(child, []).append(state)

    low, high = game.utility_range
    draw = 0 if low == -high else (low + high) / 2
    known: dict[State, tuple[Number, int]] = {}  # a value, and the moves that it takes to force it
    for player, sign in ((MAX, 1), (MIN, -1)):
        escapes = {state: len(moves) for state, moves in children.items()}
        for value in sorted((v for v in ends if sign * v > sign * draw), reverse=player == MAX):
            known.update(dict.fromkeys(ends[value], (value, 0)))
            forced = deque(ends[value])
            while forced:
                state = forced.popleft()
                for parent in parents[state]:
                    escapes[parent] -= 1
                    if parent not in known and (
                        game.to_move(parent) == player or not escapes[parent]
                    ):
                        known[parent] = value, known[state][1] + 1
                        forced.append(parent)

    line: dict[State, Action] = {}
    state = start
    while state in children and state not in line:
        goal = (known[state][0], known[state][1] - 1) if state in known else None
        action, child = next(move for move in children[state] if known.get(move[1]) == goal)
        line[state], state = action, child
    return BestPlay(known[start][0] if start in known else draw, tuple(line.values()))
