"""Teeko on bitboards: bit n is cell n, row by row."""

from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from adversearch.formats.boards import read_board
from adversearch.game import MAX, MIN, InputError, Number
from adversearch.games.grid import GridGame, GridState, LinkedBoard, illegal_move, turn_of

if TYPE_CHECKING:
    import numpy.typing as npt

Move: TypeAlias = int | tuple[int, int]

CELLS = range(25)
NEIGHBOURS = tuple(
    tuple(b for b in CELLS if max(abs(a // 5 - b // 5), abs(a % 5 - b % 5)) == 1) for a in CELLS
)
PATTERNS = frozenset(
    sum({1 << cell + 5 * down + right for down, right in shape})
    for cell in CELLS
    for shape in LinkedBoard.shapes
    if all(cell // 5 + down < 5 and 0 <= cell % 5 + right < 5 for down, right in shape)
)
_DROPS: dict[Move, int] = {cell: 1 << cell for cell in CELLS}
_STEPS: dict[Move, tuple[int, int]] = {
    (a, b): (1 << a, 1 << b) for a in CELLS for b in NEIGHBOURS[a]
}
_FROM = [[((a, b), 1 << b) for b in NEIGHBOURS[a]] for a in CELLS]
# For each cell, the patterns through it, as one bit for each pattern.
_THROUGH = [sum(1 << n for n, p in enumerate(sorted(PATTERNS)) if p >> cell & 1) for cell in CELLS]


def cells_of(pieces: int) -> list[int]:
    cells = []
    while pieces:
        cells.append((pieces & -pieces).bit_length() - 1)
        pieces &= pieces - 1
    return cells


@cache  # one side's pieces can stand in only 15,276 ways
def _steps(pieces: int) -> list[tuple[Move, int]]:
    """Each step that the pieces could make on an empty board, and the bit where it lands."""
    return [step for cell in cells_of(pieces) for step in _FROM[cell]]


@cache
def _coverage(pieces: int) -> tuple[int, int, int]:
    """The patterns that hold at least one, two and three of the pieces."""
    one = two = three = 0
    for cell in cells_of(pieces):
        through = _THROUGH[cell]
        one, two, three = one | through, two | one & through, three | two & through
    return one, two, three


def _promise(coverage: tuple[int, int, int], blocked: int) -> int:
    one, two, three = coverage
    free = ~blocked
    return (one & free).bit_count() + 2 * (two & free).bit_count() + 6 * (three & free).bit_count()


@cache
def _plane(pieces: int) -> "npt.NDArray[Any]":
    import numpy as np

    return pieces >> np.arange(25).reshape(5, 5) & 1


class _Fields(NamedTuple):
    xs: int
    os: int
    player: int
    score: int  # for X; 0 until somebody wins


class Pieces(GridState, _Fields):
    __slots__ = ()

    def rows(self) -> LinkedBoard:
        text = "".join("X" if self.xs >> n & 1 else "O" if self.os >> n & 1 else "." for n in CELLS)
        return LinkedBoard(text[start : start + 5] for start in range(0, 25, 5))


_new = tuple.__new__  # twice as quick as Pieces(...)


class Teeko(GridGame):
    """Each side drops four pieces, then steps one at a time. A line of four or a square wins.

    X is MAX and starts. A drop is a cell, 0 to 24 row by row, and a step is (from, to).
    """

    initial = Pieces(0, 0, MAX, 0)

    def position(self, text: Any, *, to_move: str | int | None = None) -> Pieces:
        """The state for a board of 25 cells. With as many X as O, X moves unless " O" follows."""
        cells, named = read_board(text, 5, 5)
        x, o = cells.count("X"), cells.count("O")
        if max(x, o) > 4:
            raise InputError(f"This board has {x} X and {o} O, but each side has at most four.")
        xs, os = (sum(1 << n for n in CELLS if cells[n] == mark) for mark in "XO")
        player = turn_of(cells, named, to_move, xs in PATTERNS, os in PATTERNS)
        return Pieces(xs, os, player, (xs in PATTERNS) - (os in PATTERNS))

    def to_move(self, state: Pieces) -> int:
        return state.player

    def actions(self, state: Pieces) -> list[Move]:
        xs, os, player, score = state
        taken = xs | os
        if score:
            return []
        moves = _DROPS.items() if taken.bit_count() < 8 else _steps(os if player else xs)
        return [move for move, bit in moves if not taken & bit]  # four can never hem in four

    def result(self, state: Pieces, action: Move) -> Pieces:
        xs, os, player, score = state
        mine = xs if player == MAX else os
        try:
            lifted, placed = (0, _DROPS[action]) if mine.bit_count() < 4 else _STEPS[action]
        except (KeyError, TypeError):
            lifted = placed = 0
        if score or not placed or lifted & ~mine or placed & (xs | os):
            raise illegal_move(self, state, action)
        mine ^= lifted | placed
        if player == MAX:
            return _new(Pieces, (mine, os, MIN, 1 if mine in PATTERNS else 0))
        return _new(Pieces, (xs, mine, MAX, -1 if mine in PATTERNS else 0))

    def is_terminal(self, state: Pieces) -> bool:
        if type(state) is not Pieces:
            self.check_state(state)
        return state.score != 0

    def utility(self, state: Pieces, player: int) -> int:
        return state.score if player == MAX else -state.score

    def evaluate(self, state: Pieces) -> Number:
        """A pattern that the other side has not entered counts 1, 3 or 9 for 1, 2 or 3 pieces."""
        if self.is_terminal(state):
            return state.score
        x, o = _coverage(state.xs), _coverage(state.os)
        lead = _promise(x, o[0]) - _promise(o, x[0])
        return lead / (abs(lead) + 40)

    def board(self, state: GridState) -> "npt.NDArray[Any]":
        if type(state) is not Pieces:
            self.check_state(state)
        assert isinstance(state, Pieces)
        cells: npt.NDArray[Any] = _plane(state.xs) - _plane(state.os)
        return cells

    def cells_for(self, state: Pieces, action: Move) -> list[tuple[int, ...]]:
        return [action if isinstance(action, tuple) else (action,)]

    def action_label(self, state: Pieces, action: Move) -> str:
        return f"{action[0]} to {action[1]}" if isinstance(action, tuple) else f"cell {action}"
