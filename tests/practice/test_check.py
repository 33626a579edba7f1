from functools import partial
from pathlib import Path

import learners
import mutants
import pytest
from trees import plain, worth

import adversearch as adv


@pytest.mark.parametrize(
    ("function", "like"),
    [
        *((f, adv.minimax) for f in (learners.generator, learners.reads_leaves)),
        *((f, adv.alphabeta) for f in (learners.nested_pair, learners.negamax_pruning)),
        *((learners.variant(hard=True, ties=ties), adv.alphabeta) for ties in (False, True)),
        (learners.ties_only_at_min, adv.alphabeta),
        *((f, f) for f in (adv.expectiminimax, adv.maxn)),
    ],
)
def test_every_right_style_passes(function, like):
    report = adv.check(function, like=like)
    assert (report.correct, report.counterexample) == (True, None), report


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (learners.variant(bug="always max"), "best for MIN among its children"),
        (learners.variant(bug="starts at 0"), "the root is worth"),
        (learners.variant(bug="mover's utility"), "But the code returns"),
        (learners.variant(bug="three children"), "no ancestor's bound"),
        (learners.variant(bug="cuts early"), "no ancestor's bound"),
        (learners.variant(bug="last of equals"), "returns only a bound"),
        (learners.variant(bug="never cuts"), "which it could prune"),
        (learners.variant(bug="shallow"), "both bounds reach"),
        (learners.variant(bug="backward"), "left to right"),
        (learners.raises, "ZeroDivisionError"),
        (learners.spins, "never ends"),
        (learners.catches, "never ends"),
        (learners.stays, "calls itself"),
        (learners.repeats, "same node"),
        (learners.forgets_return, "returns None"),
        (lambda game, state: None, "returns None"),
        (lambda game, state: game.utility(state), "Tree.utility() missing"),
        (learners.first_child_only, "inside the loop"),
        (lambda game, state: "3", "must return a value"),
    ],
)
def test_a_wrong_function_gets_a_small_counterexample(function, said, capsys):
    report = adv.check(function)
    assert not report.correct
    assert said in report.message
    assert len(report.counterexample.to_networkx()) <= 15
    assert report.stepper.trace.algorithm is function
    assert "<img" in report._repr_mimebundle_()["text/html"]
    assert capsys.readouterr().out == ""


def test_the_counterexample_is_one_and_the_stepper_opens_at_the_fault():
    function = learners.variant(bug="always max")
    report = adv.check(function, like=adv.minimax)
    assert function(report.counterexample, ())[0] != worth(plain(report.counterexample))
    assert report.stepper.sentence in report.message


def test_chance_and_tuples():
    def average(game, state, divide=False):
        if game.is_terminal(state):
            return float(game.utility(state, adv.MAX))
        actions = game.actions(state)
        values = [average(game, game.result(state, a), divide) for a in actions]
        if game.to_move(state) != adv.CHANCE:
            return (max, min)[game.to_move(state)](values)
        total = sum(
            float(game.probability(state, a)) * v for a, v in zip(actions, values, strict=True)
        )
        return total / len(values) if divide else total

    def selfish(game, state, who=None):
        if game.is_terminal(state):
            return [game.utility(state, player) for player in range(len(game.players))]
        values = [selfish(game, game.result(state, a), who) for a in game.actions(state)]
        return max(values, key=lambda value: value[game.to_move(state) if who is None else who])

    assert (
        "weighted sum"
        in adv.check(lambda g, s: average(g, s, True), like=adv.expectiminimax).message
    )
    assert "first wrong step" in adv.check(lambda g, s: selfish(g, s, 0), like=adv.maxn).message


def test_stubs():
    def dots(game, state):
        """Your code here."""

    def refuses(game, state):
        raise NotImplementedError

    def calls_a_stub(game, state):
        return dots(game, state)

    for stub in (dots, refuses, calls_a_stub):
        report = adv.check(stub)
        assert (report.correct, report.counterexample) == (False, None)
        assert "not written yet" in report.message


def test_bad_input():
    assert "no parameter depth" in adv.check(learners.negamax, depth=3).message
    with pytest.raises(adv.InputError, match="like must be"):
        adv.check(learners.negamax, like="minimax")


def test_a_depth_limit_of_the_learners_own():
    def limited(game, state, depth, stop=0, flip=False):
        if game.is_terminal(state) or depth == stop:
            return game.evaluate(state) * (-1 if flip and not game.is_terminal(state) else 1)
        values = [
            limited(game, game.result(state, a), depth - 1, stop, flip) for a in game.actions(state)
        ]
        return (max, min)[game.to_move(state)](values)

    like = adv.iterative_deepening
    assert adv.check(like, like=adv.alphabeta).correct
    assert "with depth 1" in adv.check(limited, like=like, stop=-1).message
    assert "takes the estimate" in adv.check(partial(limited, flip=True), like=like).message
    assert adv.trace(limited, adv.Tree.random(2, 3), depth=2).pruned == []


def programs(suite):
    return [
        pytest.param(like, *program, id=f"{like.__name__}: {name}")
        for like, named in suite.items()
        for name, program in named.items()
    ]


@pytest.mark.parametrize(("like", "source", "said"), programs(mutants.RIGHT))
def test_an_unusual_right_version_passes(like, source, said):
    report = adv.check(mutants.load(source), like=like)
    assert report.correct is True and said in report.message, report


@pytest.mark.parametrize(("like", "source", "said"), programs(mutants.WRONG))
def test_a_mutant_is_caught(like, source, said):
    report = adv.check(mutants.load(source), like=like)
    assert report.correct is False and said in report.message, report
    if like is not adv.mcts:
        assert len(report.counterexample.to_networkx()) <= 15


def test_the_docs_state_the_score():
    page = (Path(__file__).parents[2] / "docs" / "own-code.md").read_text(encoding="utf-8")
    assert f"all {len(programs(mutants.WRONG))} wrong programs" in page
    assert f"all {len(programs(mutants.RIGHT))} unusual right ones" in page


@pytest.mark.parametrize("name", ["kinds of bound swapped", "bounds swapped"])
def test_the_counterexample_fails_outside_the_check_too(name):
    source = mutants.WRONG[adv.alphabeta][name][0]
    report = adv.check(mutants.load(source))
    tree = report.counterexample
    assert mutants.load(source)(tree, tree.initial)[0] != worth(plain(adv.Tree(tree.root)))


def test_a_leaf_of_the_counterexample_can_be_edited():
    stepper = adv.check(mutants.load(mutants.FLAG), like=adv.minimax).stepper
    key = next(key for key, vertex in stepper._vertices.items() if vertex.path == (0,))
    stepper.respond({"key": key, "text": "99"})
    assert stepper.trace.result == (99, 0)


def test_an_assumption_that_may_be_an_oversight_gets_no_verdict():
    report = adv.check(mutants.load(mutants.UNCLEAR), like=adv.minimax)
    assert report.correct is None and "MAX alone" in report.message


def test_the_advice_to_pass_by_name_works():
    f = mutants.load(mutants.FLAG.replace("top=True", "top"))
    assert "adv.check(f, like=adv.minimax, top=...)" in adv.check(f, like=adv.minimax).message
    report = adv.check(f, like=adv.minimax, top=True)
    assert report.correct and "MAX starts" in report.message


def test_another_shape_is_told_which_call_to_write():
    def classic(node, depth, alpha, beta, maximizing):
        return node.value

    def state_first(state, game):
        return game.is_terminal(state)

    def lists(node, maximizing=True):
        return max(map(lists, node)) if isinstance(node, list) else node

    def uct(root, iterations, c):
        return root.children

    for function, like, example in (
        (classic, adv.alphabeta, "node, depth, alpha, beta, maximizing"),
        (state_first, adv.minimax, "state, game"),
        (state_first, adv.iterative_deepening, "state, game"),
        (lists, adv.minimax, "node, maximizing"),
        (uct, adv.mcts, "root, iterations, c"),
        (sorted, adv.minimax, "iterable,"),
    ):
        report = adv.check(function, like=like)
        call = f"adv.check({function.__name__}, like=adv.{like.__name__}, example=({example}))"
        assert report.correct is None and call in report.message


@pytest.mark.parametrize("body", ["...", "raise NotImplementedError"])
def test_the_stub_is_named(body):
    half = mutants.PAIR.partition("def min_value")[0]
    report = adv.check(mutants.load(f"{half}def min_value(game, state):\n    {body}\n"))
    assert report.message.startswith("min_value is not written yet")


def test_an_empty_helper_is_no_stub():
    source = mutants.edit(mutants.NEGAMAX, "    return max ->     note()\n    return max")
    assert adv.check(mutants.load(f"{source}def note():\n    pass\n"), like=adv.minimax).correct
