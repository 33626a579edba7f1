import gc
import random
import signal
from collections import Counter
from functools import cache
from math import inf, log, nan, sqrt

import pytest

import adversearch as adv
from adversearch import playouts
from adversearch.base.progress import inside_a_run

TICTACTOE, FOUR = adv.TicTacToe(), adv.ConnectFour()


@cache
def exact(state):
    if TICTACTOE.is_terminal(state):
        return TICTACTOE.utility(state, adv.MAX)
    values = [exact(TICTACTOE.result(state, action)) for action in TICTACTOE.actions(state)]
    return max(values) if TICTACTOE.to_move(state) == adv.MAX else min(values)


def position(game, rng, most):
    state = game.initial
    for _ in range(rng.randint(0, most)):
        after = game.result(state, rng.choice(game.actions(state)))
        state = state if game.is_terminal(after) else after
    return state


def test_it_keeps_the_exact_value_of_tictactoe_positions():
    kept = 0
    for seed in range(200):
        state = position(TICTACTOE, random.Random(seed), 7)
        action = adv.mcts(TICTACTOE, state, playouts=3000, seed=seed).action
        kept += exact(TICTACTOE.result(state, action)) == exact(state)
    assert kept >= 198


@pytest.mark.parametrize("seed", range(3))
def test_cases_that_other_programs_get_wrong(seed):
    assert adv.mcts(adv.Nim(15, take=(1, 2, 3)), playouts=10_000, seed=seed).action == 3
    for board, move in ("XO.XX.O.O", 5), (".X..O.OXX", 2):
        assert adv.mcts(TICTACTOE, TICTACTOE.position(board), seed=seed).action == move
    assert adv.mcts(adv.Tree.parse("max(max(-1, 1), min(0, 0))"), seed=seed).action == 0


def test_the_counts_are_those_of_a_search_written_another_way():
    game, rng, wins, visits = TICTACTOE, random.Random(5), Counter(), Counter()

    def ucb1(path):
        n = visits[path]
        return wins[path] / n + sqrt(2) * sqrt(log(visits[path[:-1]]) / n) if n else inf

    def visit(state, path):
        if game.is_terminal(state) or (path and not visits[path]):
            while actions := game.actions(state):
                state = game.result(state, actions[int(rng.random() * len(actions))])
        else:
            child = max([(*path, action) for action in game.actions(state)], key=ucb1)
            state = visit(game.result(state, child[-1]), child)
        visits[path] += 1
        wins[path] += (game.utility(state, (len(path) - 1) % 2) + 1) / 2
        return state

    for _ in range(2000):
        visit(game.initial, ())
    found = adv.mcts(game, playouts=2000, seed=5)
    assert found.moves == tuple((a, wins[a,], visits[a,]) for a in range(9))
    assert found.nodes == len(visits)
    assert found.line[0] == found.action == max(range(9), key=lambda a: visits[a,])


@pytest.mark.parametrize(
    ("text", "oracle", "within"),
    [
        ("[[300, 1200, 800], [200, 400, 600], [1400, 500, -200]]", adv.minimax, 30),
        ("min(min(5, -9), max(-3, -2))", adv.minimax, 0.3),
        ("max(chance(9/10: 1, 1/10: -9), chance(1/10: -1, 9/10: 4))", adv.expectiminimax, 0.2),
        ("chance(1/4: max(8, -8), 3/4: min(chance(2, 6), 8))", adv.expectiminimax, 0.3),
        ("p1(p2((1, 2, 6), (9, 1, 3)), p3((6, 1, 5), (0, 4, 1)))", adv.maxn, 0.3),
        ("p1(p2((9, 0), (0, 3)), p2((5, 5), (1, 1)))", adv.maxn, 0.3),
    ],
)
def test_it_tends_to_the_exact_answer_in_any_kind_of_game(text, oracle, within):
    tree = adv.Tree.parse(text)
    found, right = adv.mcts(tree, playouts=20_000, seed=0), oracle(tree, tree.initial)
    assert found.action == right.action
    assert found.value == pytest.approx(right.value, abs=within)


def test_utilities_beyond_the_stated_range_widen_it():
    tree = adv.Tree([[1, -20], [-500, 900], [30, 40]])
    tree.utility_range = (-1, 1)
    found = adv.mcts(tree, playouts=20_000, seed=0)
    assert found.action == 2
    assert found.value == pytest.approx(35, abs=5)
    for node in found.root.descendants():
        if node.over:
            reward = (tree.utility(node.state, node.player) + 900) / 1800
            assert node.wins == pytest.approx(reward * node.playouts)


def test_a_seed_decides_and_without_one_the_random_module_does():
    runs = [adv.mcts(FOUR, playouts=200, seed=seed).moves for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]
    random.seed(0)
    first, second = (adv.mcts(FOUR, playouts=200).moves for _ in range(2))
    random.seed(0)
    assert adv.mcts(FOUR, playouts=200).moves == first != second


@pytest.mark.parametrize(("fast", "moves"), [(FOUR, 70), (TICTACTOE, 7)])
def test_the_quick_playout_plays_the_same_games_as_the_plain_one(fast, moves):
    class Plain(type(fast)):
        pass

    for seed in range(60):
        state = position(fast, random.Random(seed), moves)
        quick, plain = (adv.mcts(game, state, playouts=60, seed=seed) for game in (fast, Plain()))
        assert quick.moves == plain.moves


@pytest.mark.parametrize("method", [adv.mcts, adv.flat_monte_carlo])
@pytest.mark.parametrize(
    "game",
    [
        FOUR,
        adv.Pig(6, 1),
        adv.Tree.parse("min(max(1, -3), max(0, 2, -1), 1)"),
        adv.Tree.parse("chance(1/3: max(1, 7), 2/3: min(9, 2))"),
        adv.Tree.parse("p2(p1((1, 2, 8), (4, 1, 3)), p3((6, 1, 5), (0, 4, 1)))"),
    ],
)
def test_a_long_search_knows_what_the_shorter_ones_answer(method, game):
    long = method(game, playouts=40, seed=3)
    for n in (*range(1, 16), 39, 40):
        short = method(game, playouts=n, seed=3)
        assert long.after(n) == (short.value, short.action)
    for n, message in (41, "only 40 playouts"), (0, "1 or more"):
        with pytest.raises(adv.InputError, match=message):
            long.after(n)


def test_the_garbage_collector_is_left_as_it_was():
    class Broken(adv.TicTacToe):
        def quick_playout(self, state, rng):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as _kept:
        adv.mcts(Broken())
    assert gc.isenabled()
    gc.disable()
    try:
        adv.mcts(FOUR, playouts=5)
        assert not gc.isenabled()
    finally:
        gc.enable()


def test_a_subclass_plays_out_by_its_own_rules():
    class AlwaysDrawn(adv.ConnectFour):
        def utility(self, state, player):
            return 0

    assert adv.mcts(AlwaysDrawn(), playouts=30).root.wins == 15


def test_flat_monte_carlo_is_fooled_where_the_tree_is_not():
    trap = adv.Tree([[1, 1, 1, -1], [0, 0]])
    flat = adv.flat_monte_carlo(trap, playouts=4000, seed=0)
    assert (flat.action, [move.playouts for move in flat.moves]) == (0, [2000, 2000])
    assert flat.value == pytest.approx(0.5, abs=0.06)
    assert adv.mcts(trap, seed=0).action == 1
    dice = adv.Tree.parse("chance(1/4: 8, 3/4: 0)")
    assert adv.flat_monte_carlo(dice, playouts=4000, seed=0).value == pytest.approx(2, abs=0.2)


def test_an_evaluation_replaces_the_playout_for_either_player():
    for first, action in ("max", 1), ("min", 0):
        tree = adv.Tree.parse(f"{first}(max~-4(9), max~5(-9))")
        found = adv.mcts(tree, playouts=2, evaluate=tree.evaluate)
        assert (found.action, found.value) == (action, (-4, 5)[action])
        assert adv.mcts(tree, evaluate=tree.evaluate).action == 1 - action  # the ends overrule it
    assert adv.mcts(adv.Cutoff(FOUR, 3), playouts=20, evaluate=FOUR.evaluate).playouts == 20


def test_a_policy_moves_for_the_players_and_not_for_chance():
    tree = adv.Tree.parse("max(chance(0: 0, 1: min(-1, -1, 1)))")
    found = adv.mcts(tree, playouts=1, policy=lambda game, state, rng: 2)
    assert found.value == 1


def test_a_finished_game_and_an_endless_one(monkeypatch):
    found = adv.mcts(TICTACTOE, TICTACTOE.position("XXX OO. ..."), seconds=100)
    assert (found.value, found.action, found.playouts, found.line) == (1, None, 0, ())

    class Endless(adv.Nim):
        def result(self, state, action):
            return state

    monkeypatch.setattr(playouts, "LONGEST_PLAYOUT", 50)
    assert adv.mcts(Endless(3), playouts=10).value == 0


def test_whichever_limit_comes_first_stops_it(monkeypatch):
    ticks = iter(range(1000))
    monkeypatch.setattr(playouts, "perf_counter", lambda: next(ticks))
    assert adv.mcts(FOUR, seconds=25).playouts == 25
    assert adv.mcts(FOUR, seconds=25, playouts=10).playouts == 10


def pressing_stop(after):
    calls = iter(range(1000))

    def evaluate(state):
        if next(calls) == after:
            signal.raise_signal(signal.SIGINT)
        return FOUR.evaluate(state)

    return evaluate


@pytest.mark.parametrize("limit", [{}, {"playouts": 500}, {"seconds": 60}])
def test_an_interrupt_stops_a_search_that_would_end_by_itself(limit):
    with pytest.raises(KeyboardInterrupt):
        adv.mcts(FOUR, evaluate=pressing_stop(40), **limit)
    assert not inside_a_run()


@pytest.mark.parametrize("after", [0, 40])
def test_an_open_ended_search_answers_with_what_it_has(after):
    found = adv.mcts(FOUR, seconds=inf, evaluate=pressing_stop(after))
    assert (found.interrupted, found.playouts) == (True, after + 1)
    assert found.moves == adv.mcts(FOUR, playouts=after + 1, evaluate=FOUR.evaluate).moves
    assert "Interrupted" in found._repr_mimebundle_()["text/html"]
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler

    def agent(game, state):
        return adv.mcts(game, state, seconds=inf, evaluate=pressing_stop(3))

    assert adv.arena(FOUR, {"a": agent, "b": agent}).interrupted


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (FOUR, {"playouts": 0}, "playouts must"),
        (FOUR, {"seconds": nan}, "seconds must"),
        (FOUR, {"c": -1}, "c must"),
        (FOUR, {"seed": "x"}, "seed must"),
        (FOUR, {"state": "4455"}, "not a state"),
        (FOUR, {"policy": 3}, "policy must"),
        (FOUR, {"policy": lambda game, state, rng: 9}, "policy chose 9"),
        (FOUR, {"evaluate": lambda state: None}, "evaluate gives None"),
        (FOUR, {"evaluate": abs, "policy": abs}, "only one"),
        (adv.Pirates(3, 2), {"evaluate": abs}, "zero-sum"),
        (adv.Tree([1, inf]), {}, "finite"),
        ([1, 2], {}, "not a game"),
    ],
)
def test_bad_input(game, options, message):
    with pytest.raises(adv.InputError, match=message):
        adv.mcts(game, **options)
