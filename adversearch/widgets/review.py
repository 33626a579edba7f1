"""The review of a finished game of a solved kind: which move gave value away, and a better one."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from adversearch.game import MAX, Action, Game, State
from adversearch.games.nim import Nim
from adversearch.games.teeko import Teeko
from adversearch.games.tictactoe import TicTacToe
from adversearch.pictures.surfaces import Surface
from adversearch.pictures.svg import plain
from adversearch.solvers.perfect import Solver
from adversearch.widgets.widget import button, scrolling

_RESULTS = {1: "a win", 0: "a draw", -1: "a loss"}
_OUTCOMES = {1: "won", 0: "drawn", -1: "lost"}


def can_review(game: Game) -> bool:
    return isinstance(game, Nim | TicTacToe) or type(game) is Teeko


def _judge(game: Game) -> Callable[[State], Any]:
    """From a state to its true value, its plies and a best action."""
    if type(game) is not Teeko:
        return Solver(game).outcome
    from adversearch.solvers.teeko_table import solve_teeko  # NumPy loads only if it is needed

    truth = solve_teeko()
    return lambda state: truth(game, state)


class Slip(NamedTuple):
    ply: int  # the number of moves before it
    player: int
    played: Action
    better: Action
    before: int  # the true value for the player
    after: int


class Review:
    """Looks at one slip at a time. It opens at the reader's last, which decided the game."""

    def __init__(self, table: Surface, states: Sequence[State], you: int) -> None:
        self.table, self.game, self.states, self.you = table, table.game, states, you
        self.judge = _judge(self.game)
        self.slips: list[Slip] = []
        for ply, (state, child) in enumerate(pairwise(states)):
            player = self.game.to_move(state)
            before, after = self._worth(state, player), self._worth(child, player)
            if after < before:
                actions = self.game.actions(state)
                played = next(a for a in actions if self.game.result(state, a) == child)
                better = self.judge(state).action
                self.slips.append(Slip(ply, player, played, better, before, after))
        yours = [n for n, slip in enumerate(self.slips) if slip.player == you]
        self.index = yours[-1] if yours else len(self.slips) - 1

    def _worth(self, state: State, player: int) -> int:
        return int(self.judge(state).value) * (1 if player == MAX else -1)

    @property
    def slip(self) -> Slip | None:
        return self.slips[self.index] if self.slips else None

    def turn(self, by: int) -> None:
        self.index = max(0, min(self.index + by, len(self.slips) - 1))

    def sentence(self) -> str:
        last, slip = self.states[-1], self.slip
        if slip is None:
            start = _RESULTS[self._worth(self.states[0], self.you)]
            said = f"No move gave anything away. From the start it was {start} for you."
        else:
            said = (
                f"{'You' if slip.player == self.you else 'Your opponent'} threw "
                f"{'the win' if slip.before else 'the draw'} away at move {slip.ply + 1}, "
                "counting both sides’ moves."
            )
            said += f" Mistake {self.index + 1} of {len(self.slips)}." * (len(self.slips) > 1)
        if not self.game.is_terminal(last) and (worth := self._worth(last, self.you)):
            said += f" {'You' if worth > 0 else 'They'} could still have won when it repeated."
        return said

    def pictures(self) -> str:
        """The position after the move that was played, beside that after a better one."""
        assert self.slip is not None
        state, mover, html = self.states[self.slip.ply], self.slip.player, ""
        for title, action in (("Played", self.slip.played), ("Better", self.slip.better)):
            child, label = self.game.result(state, action), self.game.action_label(state, action)
            worth = self._worth(child, mover)
            result = _RESULTS[worth] + (f" in {self.judge(child).plies + 1}" if worth else "")
            picture = scrolling(self.table.scene(child, state, {}, ()))
            words = f"<b>{title}</b> {plain(label)},<br>{result}"
            caption = f'<figcaption data-outcome="{_OUTCOMES[worth]}">{words}</figcaption>'
            html += f"<figure>{picture}{caption}</figure>"
        return f'<div class="adv-pair">{html}</div>'

    def buttons(self) -> tuple[str, ...]:
        yours = self.slip is not None and self.slip.player == self.you
        return (
            button("earlier", "Earlier mistake", enabled=self.index > 0),
            button("later", "Later mistake", enabled=self.index < len(self.slips) - 1),
            button("retry", "Try again from here", enabled=yours),
        )
