import pytest

import adversearch as adv
from adversearch.games.merged import Merged
from adversearch.pictures.stills import scene_of

NOUGHTS = adv.TicTacToe()


def replies(game):
    state = game.initial
    return [len(game.actions(game.result(state, action))) for action in game.actions(state)]


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (NOUGHTS, [5, 5, 2]),
        (adv.ConnectFour(), [7, 7, 7, 4]),
        (adv.Teeko(), [14, 24, 14, 14, 14, 5]),
    ],
)
def test_the_known_openings_are_left(game, expected):
    assert replies(Merged(adv.Cutoff(game, 2))) == expected


def test_a_whole_game_keeps_its_value_with_fewer_nodes():
    game = Merged(NOUGHTS, start=NOUGHTS.position("X.. .O. ..X"))
    assert game.actions(game.initial) == [1, 2]
    assert adv.minimax(game, game.initial) == (0, 1)


@pytest.mark.parametrize(
    "game",
    [
        adv.Cutoff(NOUGHTS, 3),
        adv.Cutoff(NOUGHTS, 2, lambda state: (state.cells[8] == "X") / 2),  # loves one corner
        adv.Cutoff(adv.Go(3), 3),
        adv.Cutoff(adv.Noisy(NOUGHTS, adv.MIN, 0.5), 2),
    ],
)
def test_values_are_kept(game):
    merged = Merged(game)
    assert adv.expectiminimax(merged, merged.initial) == adv.expectiminimax(game, game.initial)


def test_pictures_offer_it_and_then_fit():
    two = adv.Cutoff(NOUGHTS, 2)
    assert any("adv.Merged" in mark.text for mark in scene_of(two).marks.values())
    assert "adv.Merged" in adv.step(adv.minimax, two).show.legend
    show = adv.step(adv.minimax, Merged(two)).show
    assert len(show.scene.targets) == 1 + 3 + 12 and "adv.Merged" not in show.legend
    assert max(show.scene.width, scene_of(Merged(two)).width) < 1200


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda: Merged(adv.Nim(3)), "no board"),
        (lambda: replies(Merged(adv.ConnectFour())), r"adv.Merged\(adv.Cutoff"),
        (lambda: adv.step(adv.expectimax, Merged(NOUGHTS)), "Leave out Merged"),
    ],
)
def test_refusals(attempt, reason):
    with pytest.raises(adv.InputError, match=reason):
        attempt()
