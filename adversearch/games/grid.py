"""What the games played with X and O on a grid have in common."""

from abc import abstractmethod
from itertools import product
from typing import TYPE_CHECKING, Any

from adversearch.base.drawable import Drawable
from adversearch.game import MAX, MIN, Action, Appearance, Board, Game, InputError, State, brief

if TYPE_CHECKING:
    import numpy.typing as npt


Shape = tuple[tuple[int, int], ...]  # cells, as steps down and to the right


def straight(length: int) -> tuple[Shape, ...]:
    ways = (0, 1), (1, 0), (1, 1), (1, -1)
    return tuple(tuple((n * down, n * right) for n in range(length)) for down, right in ways)


class ShapeBoard(Board):
    """The board of a game that is won by filling one of `shapes`."""

    shapes = straight(3)

    def winning(self) -> Shape:
        """The rows and columns of a filled shape, if there is one."""
        pieces = self.pieces()
        for (r, c), shape in product(pieces, self.shapes):
            if all(pieces.get((r + down, c + right)) == pieces[r, c] for down, right in shape):
                return tuple((r + down, c + right) for down, right in shape)
        return ()


class RackBoard(ShapeBoard):
    """Drawn as discs in an upright rack."""

    shapes = straight(4)


class LinkedBoard(ShapeBoard):
    """Drawn as discs on spots, with a line from each spot to its neighbours."""

    shapes = (*straight(4), ((0, 0), (0, 1), (1, 1), (1, 0), (0, 0)))


class GridState(Drawable):
    __slots__ = ()

    def rows(self) -> tuple[str, ...]:
        """Top row first. A `Board` can say more about how they are drawn."""
        raise NotImplementedError

    def __repr__(self) -> str:
        """As `position` reads it, so O is named where the counts do not show O's turn."""
        text = "/".join(self.rows())
        level = text.count("X") == text.count("O")
        return text + " O" * (level and getattr(self, "player", MAX) == MIN)


class GridGame(Game, Drawable):
    players = ("X", "O")

    @abstractmethod
    def position(self, text: str) -> State:
        """The state that `text` describes."""

    def board(self, state: GridState) -> "npt.NDArray[Any]":
        """The cells as an array, top row first: 1 for X, -1 for O and 0 for empty."""
        import numpy as np

        self.check_state(state)
        return np.array([["O.X".index(cell) - 1 for cell in row] for row in state.rows()])

    def remark(self, state: State) -> str:
        """Internal: what a player would say aloud, since the board does not show it."""
        return ""

    def cells_for(self, state: State, action: Action) -> list[tuple[int, ...]]:
        """The ways to make a move by clicking cells, which are numbered row by row."""
        return [(action,)]

    def appearance(self, state: GridState) -> Appearance:
        return Appearance(board=state.rows())

    def check_state(self, state: State) -> None:
        if type(state) is not type(self.initial):
            raise InputError(
                f"{brief(state)} is not a state of {type(self).__name__}. "
                "Use game.initial, or game.position(text)."
            )

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


def illegal_move(game: GridGame, state: GridState, action: Action) -> InputError:
    return InputError(
        f"{brief(action)} is not a legal move on the board {state}. "
        f"The legal moves are {brief(game.actions(state), 120)}."
    )


def turn_of(cells: str, named: str, asked: object, x_won: bool, o_won: bool) -> int:
    """Whose turn it is. Either player may have begun, so with equal counts it is X's by default.

    A player may be `named` after the board's text, or `asked` for by the argument `to_move`.
    """
    x, o = cells.count("X"), cells.count("O")
    if abs(x - o) > 1:
        raise InputError(
            f"This board has {x} X and {o} O. The players take turns, so there must be as many X "
            "as O, or one more of whoever began."
        )
    if x_won and o_won:
        raise InputError("Both sides have won, but the first win ends the game. Move a piece.")
    mover = "O" if x > o or (x == o and x_won) else "X"
    if x_won if mover == "X" else o_won:
        other = "O" if mover == "X" else "X"
        raise InputError(
            f"{mover} has won, so {other} cannot have moved since. "
            f"Take an {other} away, or break {mover}'s line."
        )
    wanted = {named, "" if asked is None else "XO"[player_named(asked)]} - {""} or {mover}
    if len(wanted) > 1:
        raise InputError(f"The text ends with {named}, but to_move is the other. Leave one out.")
    if (who := wanted.pop()) != mover and (x != o or x_won or o_won):
        reason = f"{who} has just won" if x_won or o_won else f"{x} X and {o} O are down"
        raise InputError(f"{reason}, so it is not {who}'s turn. Leave out that {who} is to move.")
    return "XO".index(who)


def player_named(given: object) -> int:
    if str(given).upper() not in ("X", "O") and not (type(given) is int and given in (MAX, MIN)):
        raise InputError(f'to_move must be "X", "O", adv.MAX or adv.MIN, not {brief(given)}.')
    return given if isinstance(given, int) else "XO".index(str(given).upper())
