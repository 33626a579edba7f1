"""Tic-tac-toe."""

from fractions import Fraction
from functools import cache
from math import floor
from random import Random
from typing import Any

from adversearch.formats.boards import read_board
from adversearch.game import MAX, Number
from adversearch.games.grid import GridGame, GridState, ShapeBoard, illegal_move, turn_of

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


def _has_line(cells: str, mark: str) -> bool:
    return any(cells[a] == cells[b] == cells[c] == mark for a, b, c in LINES)


class Squares(GridState):
    """There are few boards, so each is made once and knows its facts. Use `_board`."""

    __slots__ = ("after", "cells", "free", "player", "score")

    def __init__(self, cells: str, player: int) -> None:
        self.cells, self.player = cells, player
        self.score = _has_line(cells, "X") - _has_line(cells, "O")
        self.free = () if self.score else tuple(i for i in range(9) if cells[i] == ".")
        self.after: dict[int, Squares] = {}

    def rows(self) -> ShapeBoard:
        return ShapeBoard((self.cells[:3], self.cells[3:6], self.cells[6:]))

    def __reduce__(self) -> tuple[Any, ...]:
        return _board, (self.cells, self.player)  # a copy is the same board


_made = cache(Squares)


def _board(cells: str, player: int | None = None) -> Squares:
    """Without a player, X began."""
    return _made(cells, cells.count("X") - cells.count("O") if player is None else player)


class TicTacToe(GridGame):
    """X is MAX and starts. An action is a cell, numbered 0 to 8 row by row."""

    initial = _board("." * 9)

    def position(self, text: Any, *, to_move: str | int | None = None) -> Squares:
        """The state for a board, such as "X.. .O. ...". With as many X as O, X moves by default."""
        cells, named = read_board(text, 3, 3)
        won = (_has_line(cells, mark) for mark in "XO")
        return _board(cells, turn_of(cells, named, to_move, *won))

    def to_move(self, state: Squares) -> int:
        return state.player

    def actions(self, state: Squares) -> list[int]:
        return list(state.free)

    def result(self, state: Squares, action: int) -> Squares:
        try:
            return state.after[action]
        except (KeyError, TypeError):
            if action not in state.free:
                raise illegal_move(self, state, action) from None
        cell = int(action)
        cells = state.cells[:cell] + "XO"[state.player] + state.cells[cell + 1 :]
        return state.after.setdefault(cell, _made(cells, 1 - state.player))

    def is_terminal(self, state: Squares) -> bool:
        try:
            return not state.free
        except AttributeError:
            self.check_state(state)
            raise

    def utility(self, state: Squares, player: int) -> int:
        return state.score if player == MAX else -state.score

    def evaluate(self, state: Squares) -> Number:
        """Lines still open to X less lines still open to O, in tenths."""
        if self.is_terminal(state):
            return self.utility(state, MAX)
        lines = [[state.cells[cell] for cell in line] for line in LINES]
        return Fraction(sum(("O" not in line) - ("X" not in line) for line in lines), 10)

    def quick_playout(self, state: Squares, rng: Random) -> tuple[int, int]:
        """Both utilities after random play: the same game as `simulate` plays, in fewer calls."""
        while free := state.free:
            cell = free[floor(rng.random() * len(free))]
            state = state.after.get(cell) or self.result(state, cell)
        return state.score, -state.score

    def action_label(self, state: Squares, action: int) -> str:
        return f"cell {action}"
