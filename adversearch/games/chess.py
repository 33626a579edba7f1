"""Chess, with the rules of the `chess` package (GPL-3.0-or-later). Only this file imports it."""

from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import chess

from adversearch.game import MAX, MIN, Board, InputError, Number, brief
from adversearch.games.grid import GridGame, GridState

if TYPE_CHECKING:
    import numpy.typing as npt

_CENTRE = chess.BB_CENTER
_MIDDLE = sum(chess.BB_FILES[2:6]) & sum(chess.BB_RANKS[2:6])
_PIECES = ("pawns", "knights", "bishops", "rooks", "queens", "kings")
_placement = attrgetter(*_PIECES)
_IN_LINE = [sum(chess.BB_SQUARES[b] for b in range(64) if chess.ray(a, b)) for a in range(64)]
# The package's versions name their faults differently. Most names read well as they are.
_FAULTS = {
    "OPPOSITE_CHECK": "the side that is not to move is in check",
    "PAWNS_ON_BACKRANK": "a pawn on the first or last rank",
    "INVALID_EP_SQUARE": "no pawn has just passed the en passant square",
}


def chess_rows(board: chess.BaseBoard) -> Board:
    """FEN's letters and dots, the eighth rank first."""
    return Board(
        str(board).replace(" ", "").split(), files="abcdefgh", ranks="87654321", chess=True
    )


class Position(GridState):
    """Owns a board that nobody else sees. Positions are equal when chess calls them repeated.

    The count of moves without a capture or a pawn move matters only as the 75-move rule draws
    near, so it tells positions apart from 50 moves on.
    """

    __slots__ = ("_board", "_captures", "_hash", "_key", "_loose", "_over")

    def __init__(self, board: chess.Board) -> None:
        self._board = board
        own, passed = board.occupied_co[board.turn], board.ep_square
        beside = passed and chess.BB_PAWN_ATTACKS[not board.turn][passed] & own & board.pawns
        self._key = (
            *_placement(board),
            board.occupied_co[chess.WHITE],
            board.turn,
            board.castling_rights,
            passed if beside and board.has_legal_en_passant() else -1,
            board.halfmove_clock if board.halfmove_clock > 99 else 0,
        )
        self._hash = hash(self._key)
        self._captures: tuple[chess.Move, ...] | None = None
        # The mover's pieces that cannot expose the king. Most questions are settled by these.
        king = (own & board.kings).bit_length() - 1
        checked = board.attackers_mask(not board.turn, king)
        aiming = _IN_LINE[king] & ~own & (board.bishops | board.rooks | board.queens)
        self._loose = 0 if checked else own & ~board.kings & ~(aiming and _IN_LINE[king])
        pawns = self._loose & board.pawns
        can_push = (pawns << 8 if board.turn else pawns >> 8) & ~board.occupied
        self._over = False if can_push and board.halfmove_clock < 150 else None

    def rows(self) -> Board:
        return chess_rows(self._board)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._key == other._key

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return self._board.fen()


class Chess(GridGame):
    """White is MAX. An action is a `chess.Move`."""

    players = ("White", "Black")
    initial = Position(chess.Board())

    def position(self, text: str) -> Position:
        """The state for a FEN."""
        if not isinstance(text, str):
            raise InputError(f"Give a position as FEN, such as board.fen(), not {brief(text)}.")
        try:
            board = chess.Board(text.strip())
        except ValueError as error:
            raise InputError(
                f"This is not FEN ({error}). Write it like {chess.STARTING_FEN!r}."
            ) from None
        if status := board.status():
            names = [name for name, flag in chess.Status.__members__.items() if status & flag]
            faults = "; ".join(_FAULTS.get(name, name.lower().replace("_", " ")) for name in names)
            raise InputError(f"This position cannot arise: {faults}. Correct the FEN.")
        board.castling_rights = board.clean_castling_rights()
        return Position(board)

    def chess_board(self, state: Position) -> chess.Board:
        """The position as a `chess.Board`. It is a copy, so a feature may change it."""
        self.check_state(state)
        return state._board.copy(stack=False)

    def to_move(self, state: Position) -> int:
        return MAX if state._board.turn == chess.WHITE else MIN

    def actions(self, state: Position) -> list[chess.Move]:
        return [] if self.is_terminal(state) else list(state._board.generate_legal_moves())

    def captures(self, state: Position) -> list[chess.Move]:
        """The legal captures, of the largest piece by the smallest first. Pass it as `forcing`."""
        if self.is_terminal(state):
            return []
        if state._captures is None:
            moves = state._board.generate_legal_captures()
            state._captures = tuple(sorted(moves, key=partial(_exchange, state._board)))
        return list(state._captures)

    def likely_order(self, state: Position) -> list[chess.Move]:
        """For the engine: captures first."""
        board = state._board
        return sorted(board.generate_legal_moves(), key=lambda move: _exchange(board, move))

    def result(self, state: Position, action: chess.Move) -> Position:
        board = state._board
        if isinstance(action, chess.Move) and not self.is_terminal(state):
            loose = state._loose >> action.from_square & 1
            plain = loose and not action.promotion and action.to_square != board.ep_square
            if plain and board.is_pseudo_legal(action):
                return Position(_after_plain(board, action))
        legal = isinstance(action, chess.Move) and board.is_legal(action)
        # The package also lets a king castle by moving onto its own rook, as `actions` does not.
        legal = legal and board.color_at(action.to_square) != board.turn
        if not legal or self.is_terminal(state):
            raise InputError(
                f"{brief(action)} is not a legal move in {state}. Give one of game.actions(state), "
                'or a move such as game.chess_board(state).parse_san("Nf3").'
            )
        board = board.copy(stack=False)
        board.push(action)
        board.clear_stack()
        return Position(board)

    def is_terminal(self, state: Position) -> bool:
        """Checkmate, stalemate, too few pieces to mate, or the 75-move rule."""
        if type(state) is not Position:
            self.check_state(state)
        if state._over is None:
            board = state._board
            drawn = board.halfmove_clock >= 150 or board.is_insufficient_material()
            state._over = drawn or not any(board.generate_legal_moves())
        return state._over

    def utility(self, state: Position, player: int) -> int:
        if not state._board.is_checkmate():
            return 0
        return -1 if player == self.to_move(state) else 1

    def evaluate(self, state: Position) -> Number:
        """Material at 1, 3, 3, 5 and 9 pawns, and a little for holding the centre."""
        if self.is_terminal(state):
            return self.utility(state, MAX)
        lead = _tenths(state._board, chess.WHITE) - _tenths(state._board, chess.BLACK)
        return lead / (abs(lead) + 100)

    def board(self, state: GridState) -> "npt.NDArray[Any]":
        """The squares, the eighth rank first: 1 for White, -1 for Black, 0 for empty."""
        import numpy as np

        self.check_state(state)
        return np.array([[c.isupper() - c.islower() for c in row] for row in state.rows()])

    def remark(self, state: Position) -> str:
        board = self.chess_board(state)
        if ending := board.outcome():
            return f"{ending.termination.name.replace('_', ' ').capitalize()}."
        return f"{self.players[self.to_move(state)]} is in check." * board.is_check()

    def cells_for(self, state: Position, action: chess.Move) -> list[tuple[int, ...]]:
        """The piece's cell, then where it goes; a8 is cell 0. Promotions share their cells."""
        return [(chess.square_mirror(action.from_square), chess.square_mirror(action.to_square))]

    def action_label(self, state: Position, action: chess.Move) -> str:
        return self.chess_board(state).san(action)


def _after_plain(before: chess.Board, move: chess.Move) -> chess.Board:
    """A quicker `copy` and `push`, for any move but a king's, a promotion or en passant."""
    board = object.__new__(chess.Board)
    board.__dict__ = fields = vars(before).copy()
    start, end, white = 1 << move.from_square, 1 << move.to_square, before.turn
    for name in _PIECES:
        if (squares := fields[name]) & (start | end):
            fields[name] = squares ^ start | end if squares & start else squares ^ end
    own, other = before.occupied_co[white] ^ start ^ end, before.occupied_co[not white] & ~end
    board.occupied_co, board.occupied = [other, own] if white else [own, other], own | other
    board.castling_rights &= ~(start | end)
    board.promoted = 0  # which matters only in variants of chess
    leap = before.pawns & start and abs(move.to_square - move.from_square) == 16
    board.ep_square = (move.from_square + move.to_square) // 2 if leap else None
    resets = before.pawns & start or before.occupied & end
    board.halfmove_clock = 0 if resets else before.halfmove_clock + 1
    board.turn, board.fullmove_number = not white, before.fullmove_number + (not white)
    return board


def _exchange(board: chess.Board, move: chess.Move) -> tuple[int, int]:
    victim = board.piece_type_at(move.to_square) or 0
    attacker = (board.piece_type_at(move.from_square) or 0) if victim else 0
    return -victim - (move.promotion or 0), attacker


def _tenths(board: chess.Board, colour: chess.Color) -> int:
    own = board.occupied_co[colour]
    pawns, minors = own & board.pawns, own & (board.knights | board.bishops)
    return (
        10 * pawns.bit_count()
        + 30 * minors.bit_count()
        + 50 * (own & board.rooks).bit_count()
        + 90 * (own & board.queens).bit_count()
        + 2 * (pawns & _CENTRE).bit_count()
        + ((pawns | minors) & _MIDDLE).bit_count()
    )
