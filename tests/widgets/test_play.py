import re

import pytest

import adversearch as adv
from adversearch.solvers.perfect import Solver

GAME = adv.TicTacToe()


def press(match, *keys):
    for key in keys:
        match.receive({"key": key})
    return match


def test_moves_undo_and_who_starts():
    match = press(adv.play(adv.Nim(7)), "move1")
    assert match.state.objects == 3
    assert "You: take 2. Opponent: take 2." in match.html
    assert press(match, "undo", "undo").state.objects == 7
    assert press(match, "opponent", "undo").state.objects == 6
    assert "You lose." in press(match, "object5", "object1").html


def test_values_are_the_readers():
    match = press(adv.play(GAME, state=GAME.position(".X..O.OXX")), "values")
    assert "cell 2 win in 1" in match.html
    assert "take 1: 1" in press(adv.play(adv.Nim(4), adv.minimax), "values").html


@pytest.mark.parametrize(
    ("board", "move", "plies"), [(".X..O.OXX", 2, 1), ("XO.XX.O.O", 5, 1), ("XO..X....", 8, 4)]
)
def test_the_perfect_player_wins_fast_and_loses_slowly(board, move, plies):
    assert Solver(GAME).outcome(GAME.position(board))[1:] == (plies, move)


@pytest.mark.parametrize(
    ("board", "word"), [("XO.X.O...", "win"), ("X..OX..O.", "win"), ("XO..X....", "lose")]
)
def test_quicker_wins_and_slower_losses_come_first(board, word):
    html = press(adv.play(GAME, state=GAME.position(board)), "values").html
    assert "The counts include both sides’ moves." in html
    counts = [int(n) for n in re.findall(rf"{word} in (\d)", html.split("Best first")[1])]
    assert len(set(counts)) > 1
    assert counts == sorted(counts, reverse=word == "lose")


@pytest.mark.parametrize("guess", [1, 40])
def test_a_sure_win_comes_before_any_bare_value(guess):
    def hopeful(game, state):
        return adv.Choice(guess, game.actions(state)[0])

    html = press(adv.play(GAME, hopeful, state=GAME.position("X.OX.O...")), "values").html
    assert "Best first: cell 6: win in 1 cell 1:" in re.sub("<[^>]+>", "", html)


def test_the_move_shows_before_the_reply_and_clicks_made_meanwhile_are_dropped():
    def opponent(game, state):
        seen.append(match.html)
        return 0

    seen, match = [], adv.play(adv.ConnectFour(), opponent)
    click = {"key": "cell3", "edition": match.edition}
    match.receive(click)
    match.receive(click)
    (html,) = seen
    assert "You: column 4." in html
    assert "is thinking" in html
    assert 'data-key="cell' not in html
    assert "Your move." in match.html


def test_an_estimate_of_zero_is_not_called_a_draw():
    assert "take 1: 0<" in press(adv.play(adv.Cutoff(adv.Nim(9), 2)), "values").html


def test_long_games_need_no_recursion():
    assert press(adv.play(adv.Nim(5000)), "opponent").state.objects == 4998


@pytest.mark.parametrize(
    ("opponent", "problem"),
    [
        (lambda game, state: 1 / 0, "ZeroDivisionError"),
        (lambda game, state: 4, "The agent chose 4"),
    ],
)
def test_a_failing_opponent_shows_in_the_widget(opponent, problem):
    match = press(adv.play(GAME, opponent), "cell4")
    assert problem in match.problem
    assert press(match, "undo").state == GAME.initial


def test_a_game_that_repeats_is_drawn():
    class Circle(adv.Nim):
        def result(self, state, action):
            return state._replace(player=1 - state.player)

    assert "it is a draw" in press(adv.play(Circle(3)), "move0", "move0").html


@pytest.mark.parametrize(
    ("game", "keys", "said"),
    [
        (adv.ConnectFour(), ["cell3"], "You: column 4. Opponent: column"),
        (adv.Teeko(), ["cell12"], "You: cell 12. Opponent: cell"),
        (adv.Chess(), ["cell52", "cell36"], "You: e4. Opponent:"),
        (adv.Pig(10, 2), ["move0"], "You roll a"),
        (adv.Pig(100, 20), ["opponent"], "They roll a"),
        (adv.Pirates(5, 100), ["2 1", "3 10", "3 -1", "confirm"], "You keep 90 of the 100"),
        (adv.Pirates(5, 100, indifferent="no"), ["confirm"], "You drown."),
        (adv.Pirates(100, 2), ["99 10"], "Your move."),
        (adv.Pirates(12, 100, indifferent="no"), ["confirm"], "keep 100. The votes: 1 yes, 11 no"),
    ],
    ids=lambda part: repr(part)[:14],
)
def test_every_built_in_game_is_playable(game, keys, said):
    match = press(adv.play(game), *keys, "values")
    assert match.problem == ""
    assert said in match.html
    assert "<img" in game._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize(
    ("rank", "said"),
    [
        ("8/5K2/8/7Q", "Black is in check."),
        ("6Q1/5K2/8/8", "Checkmate."),
        ("5Q2/5K2/8/8", "Stalemate."),
    ],
)
def test_chess_says_why_pieces_cannot_move(rank, said):
    game = adv.Chess()
    assert said in adv.play(game, state=game.position(f"7k/{rank}/8/8/8 b - - 0 1")).html


def test_a_teeko_piece_is_picked_up_and_put_down():
    game = adv.Teeko()
    start = game.position("XXX.. ...X. O.O.. ..... O...O")
    match = press(adv.play(game, state=start), "cell0", "cell8", "cell3")
    assert "You: 8 to 3. <b>You win." in match.html


@pytest.mark.parametrize("piece", "QRBN")
def test_a_pawn_promotes_to_the_piece_that_the_reader_chooses(piece):
    game = adv.Chess()
    start = game.position("8/P7/8/8/8/8/7p/K6k w")
    match = press(adv.play(game, lambda g, s: g.actions(s)[0], state=start), "cell8", "cell0")
    assert match.state == start
    choices = {p: key for key, p in re.findall(r'data-key="(move\d+)"[^>]*>a8=(.)', match.html)}
    assert set(choices) == set("QRBN")
    assert press(match, choices[piece]).state.rows()[0] == piece + "......."


def test_another_piece_can_be_picked_up_in_place_of_a_promotion():
    game = adv.Chess()
    match = adv.play(game, state=game.position("7k/P7/8/8/8/8/8/K7 w"))
    assert "You: Kb1." in press(match, "cell8", "cell0", "cell56", "cell57").html


def test_the_solver_agrees_with_the_textbook_searches():
    pig, pirates = adv.Pig(6, 1), adv.Pirates(5, 10)
    assert pirates.expected(pirates.initial) == adv.maxn(pirates, pirates.initial).value
    crew = adv.Pirates(50, 1)  # for whom drowning is worse than any float
    assert Solver(crew).outcome(crew.initial).action == crew.stages()[-1].proposal
    assert Solver(pig).outcome(pig.initial).value == adv.expectiminimax(pig, pig.initial).value
    assert (
        Solver(pirates).outcome(pirates.initial).value == adv.maxn(pirates, pirates.initial).value
    )


def test_won_drawn_and_lost_moves_look_different():
    words = {1: "won", 0: "drawn", -1: "lost"}
    for state in map(GAME.position, ("X.O..OX..", "X...O...X O", "XO.X.O...")):
        match = press(adv.play(GAME, state=state), "values")
        sign = 1 if GAME.to_move(state) == adv.MAX else -1
        values = [adv.alphabeta(GAME, GAME.result(state, a)).value for a in GAME.actions(state)]
        assert re.findall(r"s-move-(\w+)", match.html) == [words[sign * v] for v in values]
        assert len(set(values)) > 1


def test_the_die_shows_what_was_rolled():
    match = adv.play(adv.Pig(100, 20), lambda game, state: "hold" if state.pot else "roll")
    for _ in range(12):
        press(match, "move0")
        rolled = re.fullmatch(r"\w+ roll a (\d)\.", match.history[-1].said)
        assert match.html.count("s-stone-X") == (int(rolled[1]) if rolled else 0)


def test_black_sees_the_board_from_its_own_side():
    game = adv.Chess()
    match = press(adv.play(game, lambda g, s: g.actions(s)[0]), "opponent")
    scene = match._scene()
    (knight,) = [target for target in scene.targets if target.key == "cell1"]  # on b8
    (left, top), (right, bottom) = knight.points
    texts = [(mark.text, *mark.points[0]) for mark in scene.marks.values() if mark.text]
    assert top > 0.8 * scene.height - 18
    assert [text for text, x, y in texts if left < x < right and y > top] == ["♞", "b"]
    assert [text for text, x, y in texts if top < y < bottom and x > right] == ["♜", "8"]
    assert "You: Nc6." in press(match, "cell1", "cell18").html
