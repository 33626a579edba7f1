"""Connect Four on bitboards.

Bit 7 * column + height is a cell. The seventh bit of each column stays empty, so that a line
cannot wrap from one column into the next.
"""

import re
from collections.abc import Sized
from functools import cache
from math import floor
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from adversearch.formats.boards import read_board
from adversearch.game import MAX, MIN, InputError, Number, brief
from adversearch.games.grid import (
    GridGame,
    GridState,
    RackBoard,
    illegal_move,
    player_named,
    turn_of,
)

if TYPE_CHECKING:
    import numpy.typing as npt

ROWS, COLUMNS = 6, 7
COLUMN = {column: 0b111111 << 7 * column for column in range(COLUMNS)}
BOTTOM = sum(1 << 7 * column for column in range(COLUMNS))
FULL = sum(COLUMN.values())
_TOP = BOTTOM << ROWS - 1
_CELL = {1 << 7 * c + h: COLUMNS * (ROWS - 1 - h) + c for c in range(COLUMNS) for h in range(ROWS)}
_BYTE = [{bit: byte << 8 * cell for bit, cell in _CELL.items()} for byte in (1, 255)]
_OPEN = {  # from the filled cells of the top row to the columns with room
    sum(COLUMN[c] & _TOP for c in COLUMN if n >> c & 1): tuple(c for c in COLUMN if not n >> c & 1)
    for n in range(2**COLUMNS)
}
_CENTRE_FIRST = tuple((column, COLUMN[column]) for column in (3, 2, 4, 1, 5, 0, 6))
_LINES = [
    line
    for bit in _CELL
    for step in (1, 6, 7, 8)
    if not (line := sum(bit << i * step for i in range(4))) & ~FULL
]
# A cell is worth the number of lines through it. Plane n has the cells whose worth has bit n set.
_PLANES = [
    sum(bit for bit in _CELL if sum(bool(line & bit) for line in _LINES) >> n & 1) for n in range(4)
]
_MOVES = re.compile(r"[\d\s,]*|[^\n/|[]*\d[^\n/|]*")  # or one line of them with a slip in it
_NUMBERS = re.compile(r"(?m)^[ |]*" + r"[ |]*".join("1234567") + r"[ |]*\r?$")  # under a board

# For playouts, one integer holds a player's count of discs on every line, in three bits each.
_FOURS = sum(4 << 3 * n for n in range(len(_LINES)))
_COUNTS = {bit: sum(1 << 3 * n for n, line in enumerate(_LINES) if line & bit) for bit in _CELL}


def _column(column: int, height: int, xs: int) -> tuple[int, int, Any]:
    """X's and O's counts from one column, and its free cells as a chain of (counts, the rest)."""
    counts = [_COUNTS[1 << 7 * column + h] for h in range(ROWS)]
    free: Any = None
    for cell in reversed(counts[height:]):
        free = cell, free
    x = sum([cell for h, cell in enumerate(counts) if xs >> h & 1])
    return x, sum(counts[:height]) - x, free


@cache
def _columns() -> list[list[Any]]:
    """For each column, all that it can be, by a key of X's discs and a bit above the top disc."""
    keys = [(height, xs) for height in range(ROWS + 1) for xs in range(1 << height)]
    return [[None, *(_column(column, *key) for key in keys)] for column in range(COLUMNS)]


# A product with one of these lays four copies of the board side by side, 100 bits apart. Each is
# moved along a direction of its own: by three cells back with the first, up to three cells on.
_BACK3, _BACK2, _BACK1, _STILL, _ON1, _ON2, _ON3 = (
    sum(1 << 100 * copy + 24 + cells * step for copy, step in enumerate((1, 6, 7, 8)))
    for cells in range(-3, 4)
)


def has_four(discs: int) -> bool:
    return bool(discs * _STILL & discs * _ON1 & discs * _ON2 & discs * _ON3)


def completions(discs: int) -> int:
    """The cells, free or not, that would make four in a line with three of these discs."""
    on, back = discs * _ON1, discs * _BACK1
    cells = on & discs * _ON2 & (discs * _ON3 | back)
    cells |= back & discs * _BACK2 & (discs * _BACK3 | on)
    cells |= cells >> 200
    return (cells | cells >> 100) >> 24 & FULL


class _Discs(NamedTuple):
    xs: int
    os: int
    player: int
    score: int | None  # for X; None until the end
    cells: int  # a signed byte for each cell, row by row, which NumPy reads directly


class Rack(GridState, _Discs):
    __slots__ = ()

    def rows(self) -> RackBoard:
        text = self.cells.to_bytes(42, "little").translate(bytes.maketrans(b"\0\1\xff", b".XO"))
        rows = (text[start : start + COLUMNS].decode() for start in range(0, 42, COLUMNS))
        return RackBoard(rows, files="1234567")


def _drawn(board: Any, to_move: object) -> Rack:
    if isinstance(board, str):
        board = _NUMBERS.sub("", board)
    cells, named = read_board(board, ROWS, COLUMNS)
    xs, os = (sum(bit for bit, cell in _CELL.items() if cells[cell] == mark) for mark in "XO")
    if floating := (xs | os) & ~((xs | os) << 1 | BOTTOM):
        raise InputError(
            f"A disc in column {_CELL[floating & -floating] % COLUMNS + 1} has nothing under it. "
            "Give the top row first, and fill each column from the bottom."
        )
    player = turn_of(cells, named, to_move, has_four(xs), has_four(os))
    last = xs if player == MIN else os
    tops = [bit for bit in _CELL if bit & last & ~((xs | os) >> 1)]
    if last and all(has_four(last ^ bit) for bit in tops):
        raise InputError(
            f"{'OX'[player]} moved last, but no disc on top of a column can have been that move. "
            "Check the top discs, and say if it is O's turn: to_move='O', or an O after the text."
        )
    score = has_four(xs) - has_four(os) or (0 if xs | os == FULL else None)
    packed = sum(_BYTE[MAX if bit & xs else MIN][bit] for bit in _CELL if bit & (xs | os))
    return Rack(xs, os, player, score, packed)


_new = tuple.__new__  # twice as quick as Rack(...)


class ConnectFour(GridGame):
    """X is MAX and starts. An action is a column, 0 to 6; people count them from 1."""

    initial = Rack(0, 0, MAX, None, 0)

    def position(self, text: Any, *, to_move: str | int | None = None) -> Rack:
        """The state after these columns, counted from 1, such as "4455"; or that of a board."""
        if not isinstance(text, Sized) or (not isinstance(text, str) and len(text) not in (6, 42)):
            raise InputError(
                f'Give the columns played as text, such as "4455", or the six rows of a board, '
                f"not {brief(text)}."
            )
        if not isinstance(text, str) or not _MOVES.fullmatch(text.strip()):
            return _drawn(text, to_move)
        digits = "".join(text.replace(",", " ").split())
        first = MAX if to_move is None else (player_named(to_move) + len(digits)) % 2
        state = self.initial._replace(player=first)
        for number, digit in enumerate(digits, 1):
            if digit not in "1234567":
                raise InputError(f"Move {number} is {digit!r}. Write a column from 1 to 7.")
            if state.score is not None:
                raise InputError(f"The game ends with move {number - 1}. Leave out the rest.")
            if int(digit) - 1 not in self.actions(state):
                raise InputError(f"Move {number} is in column {digit}, which is full. Use another.")
            state = self.result(state, int(digit) - 1)
        return state

    def to_move(self, state: Rack) -> int:
        return state.player

    def actions(self, state: Rack) -> list[int]:
        return [*_OPEN[(state.xs | state.os) & _TOP]] if state.score is None else []

    def result(self, state: Rack, action: int) -> Rack:
        xs, os, player, score, cells = state
        try:
            bit = (xs | os) + BOTTOM & COLUMN[action]
        except (KeyError, TypeError):
            bit = 0
        if not bit or score is not None:
            raise illegal_move(self, state, action)
        if player == MAX:
            xs |= bit
            score = 1 if has_four(xs) else 0 if xs | os == FULL else None
        else:
            os |= bit
            score = -1 if has_four(os) else 0 if xs | os == FULL else None
        return _new(Rack, (xs, os, 1 - player, score, cells | _BYTE[player][bit]))

    def is_terminal(self, state: Rack) -> bool:
        if type(state) is not Rack:
            self.check_state(state)
        return state.score is not None

    def utility(self, state: Rack, player: int) -> int:
        score = state.score or 0
        return score if player == MAX else -score

    def evaluate(self, state: Rack) -> Number:
        """Discs count the lines through their cells, and a free cell that would win counts 16."""
        if self.is_terminal(state):
            return self.utility(state, MAX)
        xs, os = state.xs, state.os
        lead = 16 * ((completions(xs) & ~os).bit_count() - (completions(os) & ~xs).bit_count())
        for n, plane in enumerate(_PLANES):
            lead += (xs & plane).bit_count() - (os & plane).bit_count() << n
        return lead / (abs(lead) + 100)

    def likely_order(self, state: Rack) -> list[int]:
        """For the engine: a win or a block, then from the centre out, and last what gives a win."""
        xs, os = state.xs, state.os
        mine, theirs = (xs, os) if state.player == MAX else (os, xs)
        playable, threats = (xs | os) + BOTTOM & FULL, completions(theirs)
        urgent = playable & completions(mine) or playable & threats
        fatal = playable & threats >> 1 & ~urgent
        groups = (urgent, playable ^ urgent ^ fatal, fatal)
        return [c for group in groups if group for c, cells in _CENTRE_FIRST if group & cells]

    def quick_playout(self, state: Rack, rng: Random) -> tuple[int, int]:
        """Both utilities after random play: the same game as `simulate` plays, without states."""
        xs, os, player, score, _ = state
        if score is not None:
            return score, -score
        keys, mine, theirs, random = (xs | os) + BOTTOM | xs, 0, 0, rng.random
        columns = []
        for table in _columns():
            x, o, free = table[keys & 127]
            keys >>= 7
            mine += x
            theirs += o
            if free:
                columns.append(free)
        sign, width = 1, float(len(columns))
        if player != MAX:
            mine, theirs, sign = theirs, mine, -1
        while True:
            index = floor(random() * width)
            counts, free = columns[index]
            mine, theirs = theirs, mine + counts
            if theirs & _FOURS:
                return sign, -sign
            sign = -sign
            if free:
                columns[index] = free
            else:
                del columns[index]
                if not (width := width - 1):
                    return 0, 0

    def board(self, state: GridState) -> "npt.NDArray[Any]":
        import numpy as np

        if type(state) is not Rack:
            self.check_state(state)
        assert isinstance(state, Rack)
        return np.ndarray((ROWS, COLUMNS), np.int8, state.cells.to_bytes(42, "little")).astype(int)

    def cells_for(self, state: Rack, action: int) -> list[tuple[int, ...]]:
        """Any cell of the column will do. The one where the disc will land comes first."""
        landing = _CELL[(state.xs | state.os) + BOTTOM & COLUMN[action]]
        others = [cell for cell in range(action, ROWS * COLUMNS, COLUMNS) if cell != landing]
        return [(cell,) for cell in (landing, *others)]

    def action_label(self, state: Rack, action: int) -> str:
        return f"column {action + 1}"
