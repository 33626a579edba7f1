import random

import chess
import pytest

from adversearch import MAX, MIN, InputError
from adversearch.games.chess import Chess
from adversearch.solvers.engine import analyse

GAME = Chess()
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def after(moves, state=GAME.initial):
    for san in moves.split():
        state = GAME.result(state, GAME.chess_board(state).parse_san(san))
    return state


def perft(state, depth):
    if depth == 1:
        return len(GAME.actions(state))
    return sum(perft(GAME.result(state, move), depth - 1) for move in GAME.actions(state))


def test_published_move_counts():
    assert perft(GAME.initial, 3) == 8_902
    assert perft(GAME.position(KIWIPETE), 2) == 2_039
    assert len(GAME.captures(GAME.position(KIWIPETE))) == 8


@pytest.mark.parametrize("fen", [chess.STARTING_FEN, KIWIPETE, "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w"])
def test_random_games_go_as_in_the_chess_package(fen):
    rng = random.Random(0)
    for _ in range(3):
        board, state = chess.Board(fen), GAME.position(fen)
        while not GAME.is_terminal(state):
            assert not board.is_game_over()
            assert GAME.actions(state) == list(board.legal_moves)
            for move in set(board.pseudo_legal_moves) - set(board.legal_moves):
                with pytest.raises(InputError, match="not a legal move"):
                    GAME.result(state, move)
            board.push(move := rng.choice(GAME.actions(state)))
            state = GAME.result(state, move)
            assert repr(state) == board.fen() and state == GAME.position(board.fen())
        assert board.is_game_over()


def test_states_are_equal_when_the_position_repeats():
    assert {after("Nf3 Nf6 Ng1 Ng8"), GAME.initial} == {GAME.initial}
    assert after("e4 e5 Ke2 Ke7 Ke1 Ke8") != after("e4 e5")  # castling
    assert after("e4 a6 e5 d5") != after("e4 d5 e5 a6")  # en passant
    assert GAME.position(repr(after("e4 e5"))) == after("e4 e5")


def test_a_feature_cannot_change_a_state():
    GAME.chess_board(GAME.initial).clear()
    assert repr(GAME.initial) == chess.STARTING_FEN


def test_ends():
    mated = after("f3 e5 g4 Qh4")
    assert (GAME.utility(mated, MAX), GAME.utility(mated, MIN), GAME.evaluate(mated)) == (-1, 1, -1)
    for fen in (
        "7k/5Q2/6K1/8/8/8/8/8 b",
        "7k/8/6K1/8/8/8/8/8 w",
        "7k/8/6K1/8/8/8/8/R7 w - - 150 99",
    ):
        state = GAME.position(fen)
        assert GAME.is_terminal(state)
        assert GAME.utility(state, MAX) == 0


def test_pictures_and_clicks():
    move = chess.Move.from_uci("g1f3")
    assert GAME.action_label(GAME.initial, move) == "Nf3"
    assert GAME.cells_for(GAME.initial, move) == [(62, 45)]
    assert after("Nf3").rows()[::5] == ("rnbqkbnr", ".....N..")
    assert GAME.board(GAME.initial)[:, 0].tolist() == [-1, -1, 0, 0, 0, 0, 1, 1]
    state = GAME.position("8/P7/8/8/8/8/8/K6k w")
    clicked = [m for m in GAME.actions(state) if (8, 0) in GAME.cells_for(state, m)]
    assert {move.uci() for move in clicked} == {"a7a8q", "a7a8r", "a7a8b", "a7a8n"}


def test_quiescence_sees_the_recapture():
    state = GAME.position("4k3/8/4p3/3p4/8/8/8/3QK3 w")
    assert analyse(GAME, state, depth=1).action.uci() == "d1d5"
    assert analyse(GAME, state, depth=1, forcing=GAME.captures).action.uci() != "d1d5"


def test_morphy_s_mate_in_two():
    found = analyse(GAME, GAME.position("kbK5/pp6/1P6/8/8/8/8/R7 w"))
    assert (found.action.uci(), found.value, found.plies) == ("a1a6", 1, 3)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("e4 e5", "not FEN"),
        ("8/8/8/8/8/8/8/K7 w", "king"),
        ("k7/8/8/8/8/8/8/R6K w", "not to move is in check"),
        (None, "as FEN"),
    ],
)
def test_impossible_positions(text, reason):
    with pytest.raises(InputError, match=reason):
        GAME.position(text)


@pytest.mark.parametrize("action", ["e4", chess.Move.from_uci("e2e5"), chess.Move.null()])
def test_illegal_moves(action):
    with pytest.raises(InputError, match="not a legal move"):
        GAME.result(GAME.initial, action)
