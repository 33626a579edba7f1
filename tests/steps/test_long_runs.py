"""Past the nodes that can be drawn, the textbook's searches are followed without their lines."""

import random
import sys
from dataclasses import replace

import pytest

import adversearch as adv
from adversearch.steps.trace import Trace
from adversearch.steps.watcher import Allowance

TREE, NIM = adv.Tree.random(3, 4), adv.Nim(7)
RUNS = [
    (adv.minimax, NIM, {}),
    (adv.alphabeta, adv.Ordered(TREE, "worst"), {"prune_ties": False}),
    (adv.alphabeta, adv.Cutoff(NIM, 3, forcing=lambda state: [1]), {}),
    (adv.alphabeta_with_table, adv.Nim(9), {}),
    (adv.expectiminimax, adv.Noisy(adv.Nim(5), adv.MIN, 0.5), {}),
    (adv.expectimax, TREE, {}),
    (adv.maxn, TREE, {}),
    (adv.star1, adv.Noisy(TREE, adv.MIN, 0.5), {"bounds": (0, 99)}),
    (adv.iterative_deepening, NIM, {"depth": 4, "reorder": True}),
]


@pytest.mark.parametrize(("search", "game", "options"), RUNS)
@pytest.mark.parametrize("detailed", [0, 7])
def test_the_trace_is_that_of_a_run_watched_line_by_line(search, game, options, detailed):
    tracer = sys.gettrace()
    full = Trace(search, game, None, options, Allowance())
    quick = Trace(search, game, None, options, replace(Allowance(), detailed_nodes=detailed))
    assert full.record.complete and not quick.record.complete and sys.gettrace() is tracer
    assert quick.result == search(game, game.initial, **options)
    assert (quick.visited, quick.pruned, quick.leaves) == (full.visited, full.pruned, full.leaves)


@pytest.mark.parametrize("game", [adv.Nim(16), adv.Cutoff(adv.ConnectFour(), 4)])
def test_a_long_run_of_ones_own_search_is_followed_and_leaves_the_game_as_it_was(game):
    def search(game, state):
        if game.is_terminal(state):
            return game.utility(state, adv.MAX)
        values = [search(game, game.result(state, action=a)) for a in game.actions(state)]
        return max(values) if game.to_move(state) == adv.MAX else min(values)

    fields, tracer = dict(vars(game)), sys.gettrace()
    own, ours = adv.trace(search, game), adv.trace(adv.minimax, game)
    assert len(own.visited) > 2_500
    assert (own.result, own.visited, own.leaves) == (ours.result.value, ours.visited, ours.leaves)
    assert vars(game) == fields and sys.gettrace() is tracer


def test_a_loop_that_starts_late_in_a_long_run_is_stopped():
    entered = []

    def search(game, state):
        entered.append(state)
        while len(entered) > 2_500:
            game.is_terminal(state)
        for action in game.actions(state):
            search(game, game.result(state, action))

    with pytest.raises(adv.InputError, match="a loop never ends"):
        adv.trace(search, adv.TicTacToe())


def test_lines_that_were_put_off_are_there_when_asked_for():
    run = adv.trace(adv.alphabeta, adv.Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    assert run.pruned == [(1, 1), (1, 2)]
    assert [step.path for step in run.steps if step.kind == "cut"] == [(1,)]
    assert run.leaves == [3, 12, 8, 2, 14, 5, 2]


@pytest.mark.parametrize("depth", [2, 5])
def test_an_evaluation_with_side_effects_is_run_just_as_without_a_trace(depth):
    def search(run):
        rng, drawn = random.Random(1), []

        def evaluate(state):
            drawn.append(rng.uniform(-0.9, 0.9))
            return drawn[-1]

        return run(adv.Cutoff(adv.ConnectFour(), depth, evaluate)), list(drawn)

    plain = search(lambda game: adv.alphabeta(game, game.initial))
    assert search(lambda game: adv.trace(adv.alphabeta, game).result) == plain


def test_a_chance_node_of_two_thousand_leaves_is_told_to_its_end():
    tree = adv.Tree.parse(f"chance({', '.join(f'1/2000: {n % 10}' for n in range(2000))})")
    said = [step.say for step in adv.trace(adv.expectiminimax, tree).steps]
    assert "… + 0.0005 × 7 + 0.0005 × 8 + 0.0005 × 9 = 4.5" in said[-3]
    with pytest.raises(adv.InputError, match="more than 2,000 nodes"):
        adv.step(adv.minimax, adv.Tree([1] * 2001))
