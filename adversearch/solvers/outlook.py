"""What can be seen at a glance in Connect Four. It spares the engine nodes, and changes no value.

The ideas are from Pascal Pons' tutorial, "Solving Connect 4: how to build a perfect AI".
"""

from typing import NamedTuple

from adversearch.game import MAX, Action, Game
from adversearch.games.connect_four import (
    BOTTOM,
    COLUMN,
    FULL,
    ConnectFour,
    Rack,
    completions,
    has_four,
)

_CENTRE_FIRST = (3, 2, 4, 1, 5, 0, 6)


class Outlook(NamedTuple):
    """For the mover, 3 is a win in three plies, -2 a loss in two, and 0 a draw."""

    best_case: int
    worst_case: int
    actions: list[Action]  # no other move is better; the likeliest comes first


def has_outlook(game: Game) -> bool:
    """Not for a subclass or an altered copy, whose rules may differ."""
    return type(game) is ConnectFour and not vars(game)


def plies_left(state: Rack) -> int:
    """The most that the game can last."""
    return (FULL ^ state.xs ^ state.os).bit_count()


def outlook(state: Rack) -> Outlook:
    """A win if there is one; otherwise the moves that allow none, the most threatening first."""
    mine, theirs = (state.xs, state.os) if state.player == MAX else (state.os, state.xs)
    free, playable = FULL ^ mine ^ theirs, (mine | theirs) + BOTTOM & FULL
    if wins := playable & completions(mine):
        return Outlook(1, 1, _columns(wins)[:1])
    threats = completions(theirs) & free
    blocks = playable & threats
    safe = (blocks or playable) & ~(threats >> 1)
    if blocks.bit_count() > 1 or not safe:
        return Outlook(-2, -2, _columns(blocks or playable)[:1])
    actions, left = _columns(safe), free.bit_count()
    if len(actions) > 1:
        actions.sort(key=lambda c: -(completions(mine | safe & COLUMN[c]) & free).bit_count())
    return Outlook(  # to win, a player needs a line that the other has left alone
        3 if left >= 3 and has_four(mine | free) else 0,
        -4 if left >= 4 and has_four(theirs | free) else 0,
        actions,
    )


def _columns(cells: int) -> list[int]:
    return [column for column in _CENTRE_FIRST if cells & COLUMN[column]]
