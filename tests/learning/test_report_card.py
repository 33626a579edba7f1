import random
import subprocess
import sys

import pytest
from pictures import assert_tidy

import adversearch as adv
from adversearch.learning.report_card import teeko_exam
from adversearch.pictures.stills import scene_of

GAME = adv.Teeko()


def sample(count):
    return teeko_exam(count).states


def keeps(state, move):
    truth = adv.solve_teeko()
    return truth.value(GAME.result(state, move)) == truth.value(state)


def test_the_choice_matters_in_every_position():
    assert len(set(sample(300))) == 300
    assert sample(300)[:20] == sample(20)
    for state in sample(300):
        assert not all(keeps(state, move) for move in GAME.actions(state))
        assert not any(GAME.is_terminal(GAME.result(state, move)) for move in GAME.actions(state))


def test_grades_agree_with_plain_alphabeta_whatever_the_scale():
    def huge(state):
        return 2**20 * GAME.evaluate(state)

    card = adv.report_card(huge, depths=[1, 2], positions=60)
    for depth in 1, 2:
        cuts = {state: adv.Cutoff(GAME, depth, start=state) for state in sample(60)}
        kept = sum(keeps(s, adv.alphabeta(cut, cut.initial).action) for s, cut in cuts.items())
        assert card.grade("huge", depth=depth).kept == kept / 60
        assert card.grade("built-in", depth=depth).kept == kept / 60


def test_agents_and_the_truth():
    def dice(game, state):
        return random.choice(game.actions(state))

    truth = adv.solve_teeko()
    players = {"perfect": truth, "oracle": truth.value, "<b>dice": dice}
    card = adv.report_card(players, depths=[1])
    assert card == adv.report_card(players, depths=[1])
    assert card.grade("perfect").kept == card.grade("oracle").kept == 1
    grade = card.grade("<b>dice")
    assert grade.kept == pytest.approx(card.grade("random moves").kept, abs=0.07)
    assert (grade.blunders[0].before, grade.blunders[0].after) == (1, -1)
    assert all(keeps(b.state, b.better) and not keeps(b.state, b.move) for b in grade.blunders)
    assert_tidy(scene_of(card))
    assert_tidy(scene_of(adv.report_card(truth, depths=[1], positions=5)))


@pytest.mark.parametrize(
    ("players", "options", "said"),
    [
        (0.5, {}, "uncalled"),
        ({"mine": 3}, {}, "must be a function"),
        ({"built-in": GAME.evaluate}, {}, "another name"),
        (lambda state: None, {}, "one finite number"),
        (lambda game, state: 99, {}, "not legal"),
        (GAME.evaluate, {"depths": 2}, "must list"),
        (GAME.evaluate, {"depths": [0]}, "whole number"),
    ],
)
def test_bad_input(players, options, said):
    with pytest.raises(adv.InputError, match=said):
        adv.report_card(players, positions=3, **options)


def test_a_card_for_nim_agrees_with_its_theory():
    """Multiples of 3 are lost. From 4, 5, 7 and 8 one move in two keeps the win."""
    players = {"one": lambda game, state: 1, "theory": lambda s: (s[0] % 3 > 0) == (s[1] == 0)}
    card = adv.report_card(players, game=adv.Nim(9), depths=[1])
    assert card.positions == 7  # 8 with MIN to move, and 7, 5 and 4 with either
    assert card.grade("random moves").kept == 0.5
    assert card.grade("theory").kept == 1
    assert {b.state.objects for b in card.grade("one").blunders} == {5, 8}
    assert_tidy(scene_of(adv.report_card(players["one"], game=adv.Nim(9))))


def test_a_card_for_tic_tac_toe():
    game = adv.TicTacToe()
    players = {"exact": adv.alphabeta, "first": lambda game, state: game.actions(state)[0]}
    card = adv.report_card(players, game=game, depths=[1], positions=40)
    assert card.grade("exact").kept == 1 > card.grade("first").kept
    for state, move, better, before, after, _ in card.grade("first").blunders:
        values = [adv.minimax(game, game.result(state, m)).value for m in (better, move)]
        assert [value * (1 - 2 * game.to_move(state)) for value in values] == [before, after]
    assert_tidy(scene_of(card))


@pytest.mark.parametrize(
    ("game", "said"), [(adv.Nim(2), "no blunder"), (adv.Pig(4, 1), "Chance"), (3, "not a game")]
)
def test_a_game_that_cannot_be_graded(game, said):
    with pytest.raises(adv.InputError, match=said):
        adv.report_card(lambda state: 0, game=game)


def test_drawing_does_not_load_numpy():
    code = "import sys, adversearch.pictures.stills; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_blunder_boards_number_their_cells_and_only_pieces_look_like_pieces():
    card = adv.report_card(lambda state: 0, depths=(1,), positions=20)
    marks = scene_of(card).marks.values()
    assert [m.text for m in marks if m.style == "number"] == [str(n) for n in range(25)] * 3
    assert [m.style for m in marks if m.kind == "polygon"] == ["edge-reason", "dot2"] * 3
