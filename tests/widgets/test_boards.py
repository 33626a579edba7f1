"""A game says how its board is drawn, wherever the board appears."""

import copy
import random

import pytest
from pictures import assert_tidy

import adversearch as adv
from adversearch.game import Appearance, Board
from adversearch.pictures.boards import board_scene
from adversearch.pictures.stills import scene_of


class Filling(adv.Game):
    """The players fill the dots in turn, with K and w."""

    def __init__(self, *rows):
        self.initial = (rows, adv.MAX)

    def to_move(self, state):
        return state[1]

    def actions(self, state):
        return [r for r, row in enumerate(state[0]) if "." in row]

    def result(self, state, action):
        rows, player = list(state[0]), state[1]
        rows[action] = rows[action].replace(".", "Kw"[player], 1)
        return tuple(rows), 1 - player

    def is_terminal(self, state):
        return not self.actions(state)

    def utility(self, state, player):
        return 0

    def appearance(self, state):
        return Appearance(board=state[0])


class Growing(Filling):
    """Its board has no dots, so the rows are ragged and grow."""

    def appearance(self, state):
        return Appearance(board=tuple(filter(None, (row.strip(".") for row in state[0]))))


def pieces(scene):
    shown = [mark for mark in scene.marks.values() if mark.style.startswith("letter")]
    return "".join(mark.text for mark in sorted(shown, key=lambda mark: mark.points[0][::-1]))


def texts(scene):
    return [m.text for m in scene.marks.values() if m.text and m.style != "hidden"]


@pytest.mark.parametrize("rows", [("BW.", "WB."), ("KQ12#é.", "kbnrpq."), ("B" * 19 + "..",)])
def test_any_letters_are_drawn_as_they_are(rows):
    game, letters = Filling(*rows), "".join(rows).replace(".", "")
    assert texts(board_scene(rows)) == list(letters)
    assert texts(adv.play(game)._scene()) == list(letters)
    assert pieces(scene_of(game)).startswith(letters)
    assert_tidy(scene_of(game))
    show = adv.step(adv.mcts, game, playouts=3).show
    assert pieces(show.scene_at(0)) == letters
    assert sorted(pieces(show.scene_at(-1))) == sorted(letters + "K")


def test_a_board_may_be_ragged_and_change_its_size():
    game = Growing("..", ".", "..")
    assert_tidy(scene_of(game))
    show = adv.step(adv.mcts, game, playouts=3).show
    assert (pieces(show.scene_at(0)), pieces(show.scene_at(-1))) == ("", "K")


def test_a_board_names_its_lines_and_asks_for_chess_figures():
    board = Board([["K", "."], [" ", "q"]], files="ab", ranks="21", chess=True)
    assert texts(scene_of(copy.deepcopy(board))) == ["♚", "♛", "a", "2", "b", "1"]
    assert texts(scene_of(adv.ConnectFour())) == list("1234567")
    with pytest.raises(adv.InputError, match="one character, not '-1'"):
        Board([[1, -1]])


@pytest.mark.parametrize(
    ("game", "length"), [(adv.TicTacToe(), 3), (adv.Teeko(), 4), (adv.ConnectFour(), 4)], ids=repr
)
def test_a_line_joins_the_winners_pieces_and_the_last_move_is_lit(game, length):
    dice = random.Random(0)
    for _ in range(15):
        state = game.initial
        while not game.is_terminal(state):
            assert not state.rows().winning()
            before, move = state, dice.choice(game.actions(state))
            state = game.result(before, move)
        marks, width = board_scene(state.rows(), 40, before.rows()).marks, state.rows().width
        joined = {
            (y - 4) // 40 * width + (x - 4) // 40
            for x, y in getattr(marks.get("won"), "points", ())
        }
        way = game.cells_for(before, move)[0]
        assert sum(mark.style.endswith("latest") for mark in marks.values()) == len(way)
        if winner := game.utility(state, adv.MAX):
            assert [game.board(state).flat[int(cell)] for cell in joined] == [winner] * length
            assert way[-1] in joined
        else:
            assert not joined
