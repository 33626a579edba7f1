"""The four phases of MCTS as a learner writes them, and one slip at a time."""

import random
from math import log, sqrt

import pytest

import adversearch as adv
from adversearch.textbook import Node

RIGHT = {
    "select": """
def mine(root, c, rng):
    path, node = [root], root
    while not node.untried and not node.over:
        N = node.playouts
        node = max(node.children, key=lambda n: n.wins / n.playouts + c * sqrt(log(N) / n.playouts))
        path.append(node)
    return path
""",
    "expand": """
def mine(game, path):
    node = path[-1]
    if node.untried:
        action = node.untried.pop()
        child = Node(game, game.result(node.state, action), action, node.mover)
        node.children.append(child)
        path.append(child)
""",
    "simulate": """
def mine(search, state):
    game, mover = search.game, search.game.to_move(state)
    moves = game.actions(state)
    while not game.is_terminal(state):
        state = game.result(state, search.rng.choice(game.actions(state)))
    return game.utility(state, 0), game.utility(state, 1)
""",
    "back_up": """
def mine(path, rewards):
    for node in path:
        node.playouts += 1
        node.wins += rewards[node.player]
""",
}


@pytest.mark.parametrize(
    ("phase", "old", "new", "said"),
    [
        *((phase, "", "", "Right") for phase in RIGHT),
        ("select", "max(node.children", "max(node.children[::-1]", "Right"),
        ("select", "N = node", "N = root", "with the root's count"),
        ("select", "+ c *", "+ 0 *", "with no bonus"),
        ("select", "n.wins / n.playouts", "n.wins", "wins in place of the win rate"),
        ("select", "n.wins / n.playouts", "1 - n.wins / n.playouts", "opponent's win rate"),
        ("select", "log(N) / n.playouts)", "log(N)) / n.playouts", "outside the square root"),
        ("select", "log(N)", "N", "without its logarithm"),
        ("select", "= max(", "= (max, min)[node.mover](", "Both players take the highest"),
        ("select", "not node.untried and not node.over", "node.children", "past a node"),
        ("select", "while", "if", "Walk on down"),
        ("select", "[root], root", "[], root", "has the root"),
        ("select", "return path", "return node", "not the list"),
        ("select", " and not node.over", "", "game is over"),
        ("expand", "if node", "while node", "exactly one"),
        ("expand", "path[-1]", "path[0]", "exactly one"),
        ("expand", "node.children.append(child)", "pass", "exactly one"),
        ("expand", ".pop()", "[0]", "Take it out"),
        ("expand", "game.result(node.state, action)", "node.state", "game.result"),
        ("expand", "node.mover", "node.player", "parent's `mover`"),
        ("expand", "node.mover", "1 - node.player", "max(max(0, 1), -1)"),
        ("expand", "path.append(child)", "return [*path, child]", "Append it"),
        ("expand", "path.append(child)", "path.append(child); child.playouts = 1", "counts"),
        ("expand", "if node.untried", "if True", "game is over"),
        ("simulate", "search.rng.choice", "random.choice", "Right"),
        ("simulate", "search.rng.choice", "min", "takes the first move"),
        ("simulate", "search.rng.choice", "random.Random(0).choice", "at random"),
        ("simulate", "(game.actions(state))", "(moves)", "the moves change"),
        ("simulate", "while", "if", "never reaches the end"),
        ("simulate", "state = game.result", "game.result", "does not finish"),
        ("simulate", ", game.utility(state, 1)", "", "for each player"),
        ("simulate", "0), game.utility(state, 1", "mover), game.utility(state, 1 - mover", "MAX's"),
        ("simulate", "game.utility(state, 1)", "(game.utility(state, 1) + 1) / 2", "rescaled"),
        ("back_up", "node.player", "1 - node.player", "other player's reward"),
        ("back_up", "node.player", "node.mover", "other player's reward"),
        ("back_up", "node.player", "0", "other player's reward"),
        ("back_up", "in path", "in path[1:]", "Every node on the path"),
        ("back_up", "wins +=", "wins =", "have 4, but it has 1."),
        ("back_up", "rewards[node.player]", "rewards[node.player] == 1", "reward is 0.5"),
    ],
)
def test_a_slip_is_named(phase, old, new, said):
    assert old in RIGHT[phase]
    scope = {"Node": Node, "random": random, "log": log, "sqrt": sqrt}
    exec(RIGHT[phase].replace(old, new), scope)
    report = adv.check(scope["mine"], like=getattr(adv.mcts, phase))
    assert said in report.message
    assert report.correct == (said == "Right")
    assert report.message.count(" or with ") <= 1


@pytest.mark.parametrize("phase", RIGHT)
def test_our_own_phases_pass(phase):
    assert adv.check(getattr(adv.mcts, phase), like=getattr(adv.mcts, phase)).correct
