"""Checks a learner's version of one phase of Monte Carlo tree search, in games without chance."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise, product, starmap
from math import isclose, log, sqrt
from random import Random
from typing import Any

from adversearch.base.exact import is_number
from adversearch.game import MAX, MIN, brief
from adversearch.games.tree import Tree
from adversearch.pictures.mcts.words import amount
from adversearch.playouts import Node, Search, root_of, ucb1_terms
from adversearch.practice.checks.mcts import ENDLESS, WRONG_BONUSES, Marathon, monotony
from adversearch.practice.checks.runner import Report, Trial, run_trials
from adversearch.steps.identity import Function
from adversearch.textbook.mcts import expand, mcts, select

# A child's score, from its win rate, its count, its parent's count, the root's count, and c.
_SLIPS: dict[str, Callable[[float, int, int, int, float], float]] = {
    "no bonus": lambda q, n, total, root, c: q,
    "the root's count at every depth": lambda q, n, total, root, c: q + c * sqrt(log(root) / n),
    "the wins in place of the win rate": lambda q, n, total, _, c: q * n + c * sqrt(log(total) / n),
    "the opponent's win rate": lambda q, n, total, root, c: 1 - q + c * sqrt(log(total) / n),
    **{
        f"a bonus {slip}": partial(lambda f, q, n, total, root, c: q + c * f(total, n), bonus)
        for slip, bonus in WRONG_BONUSES.items()
    },
}


def _wrong_walk(root: Node, path: Any) -> str:
    if not isinstance(path, list | tuple) or not all(isinstance(node, Node) for node in path):
        return f"it returns {brief(path)}, not the list of nodes from the root down."
    if root not in path[:1] or any(b not in a.children for a, b in pairwise(path)):
        return f"it returns {brief(path, 80)}. A path has the root, its child, and so on down."
    if any(node.untried for node in path[:-1]):
        return "it walks on past a node that has an untried move. Stop there, to let it be tried."
    if not (path[-1].untried or path[-1].over):
        return f"it stops at {path[-1]}, where every move has been tried. Walk on down."
    return ""


def check_select(function: Function, like: Function) -> Report:
    """A slip is named only if it explains every choice. Any way of breaking ties will do."""
    tree = Tree([[[1, 0, -1], [0, 1], [-1, 0]], [[0, -1], [1, 1, 0]], [[1, -1], [-1, -1, 0]]])
    steps = list[tuple[Node, Node, int, float]]()

    def fault(root: Node, c: float, path: Any) -> str:
        if not (wrong := _wrong_walk(root, path)):
            steps.extend((node, child, root.playouts, c) for node, child in pairwise(path))
        return wrong

    def trial(playouts: int, c: float) -> Trial:
        root = mcts(tree, playouts=playouts, seed=0).root
        over = " UCB1 leads to where the game is over, and" * select(root, c, Random(0))[-1].over
        opening = f"In a tree of {playouts} playouts, with c = {c},{over}"
        return Trial(opening, (root, c, Random(0)), partial(fault, root, c), None, ENDLESS)

    def misses(score: Callable[..., float]) -> Iterator[str]:
        for node, child, root, c in steps:
            counts = {n: (n.wins / n.playouts, n.playouts, node.playouts) for n in node.children}
            scores = {n: score(*counts[n], root, c) for n in counts}
            if not isclose(scores[child], scores[best := max(scores, key=scores.__getitem__)]):
                yield (
                    f"With c = {c}, at a node with {node.playouts} playouts, it takes the child "
                    f"{child}. UCB1 gives that {scores[child]:.3f}, and {best} {scores[best]:.3f}."
                )

    trials = starmap(trial, product(range(2, 92, 3), (1.4, 0.3)))
    report = run_trials(function, trials, "Right: it follows UCB1 in all {} trees.".format)
    ucb1 = misses(lambda q, n, total, root, c: sum(ucb1_terms(q * n, n, total, c)))
    if not (report and (wrong := next(ucb1, ""))):
        return report
    if slips := " or with ".join(slip for slip in _SLIPS if not any(misses(_SLIPS[slip]))):
        wrong += f" You get all your choices with {slips}."
    rule = "Both players take the highest w/n + c * sqrt(log(N) / n), with the parent's N."
    return Report(False, f"{wrong} {rule}")


def _expansion(text: str, depth: int) -> Trial:
    tree = Tree.parse(text)
    path = [root_of(tree, tree.initial)]
    for _ in range(depth):
        expand(tree, path)
    before, node, untried = path.copy(), path[-1], path[-1].untried.copy()

    def fault(_: Any) -> str:
        if not untried:
            return "it changes the path. There is nothing to add." * (path != before)
        if len(node.children) != 1 or not isinstance(child := node.children[0], Node):
            return f"its children become {brief(node.children, 80)}. Add exactly one Node to them."
        if child.action not in untried or child.state != tree.result(node.state, child.action):
            return "the child's state is not game.result of its parent's state and its action."
        if node.untried != [action for action in untried if action != child.action]:
            return f"it tries move {child.action} and leaves {node.untried} untried. Take it out."
        if child.player != node.mover:
            return (
                f"{tree.players[node.mover]} makes the move, but is not the child's `player`. That "
                "is always the parent's `mover`, since players need not take turns."
            )
        if child.playouts or child.wins:
            return "the child has counts before its first playout. Leave those to the back-up."
        lost = "the path does not end in the new child. Append it to the list that you are given."
        return lost * (path != [*before, child])

    where = f"at a node with the moves {untried} untried" if untried else "where the game is over"
    return Trial(f"On {text}, at depth {depth}, {where},", (tree, path), fault, tree, ENDLESS)


def check_expand(function: Function, like: Function) -> Report:
    trees = "max(min(1, 0), -1, 1)", "min(max(1, 0), 1)", "max(max(0, 1), -1)"
    trials = starmap(_expansion, product(trees, range(3)))
    return run_trials(function, trials, "Right: it grows all {} paths as it should.".format)


def _playouts() -> Iterator[Trial]:
    def fault(game: Marathon, right: tuple[int, int], found: Any) -> str:
        if not game.endings:
            return "it never reaches the end. Play on from the state that you are given."
        if not isinstance(found, tuple | list) or tuple(found) != right:
            return (
                f"it returns {brief(found)}. The game ends with {right}: a utility for each "
                "player, MAX's first whoever is to move, and not yet rescaled."
            )
        return monotony(game)

    for line, result in ("a", 1), ("bb", -1), ("cab", 0), ("a" * 30, 1):
        game = Marathon(30, {line[0]: result, "d": result - 1})
        search, state = Search(game, None, 0), (game.initial[0], line)
        game.endings += [line] * game.is_terminal(state)
        opening = f"In a game of 30 moves, with {30 - len(line)} to go,"
        trial = Trial(
            opening, (search, state), partial(fault, game, (result, -result)), None, ENDLESS
        )
        yield from [trial] * (1 if game.endings else 12)
    tree = Tree([[[1], [1]]] * 3)
    opening = f"On {tree}, where the moves change from one state to the next,"
    trial = Trial(opening, (Search(tree, None, 0), tree.initial), lambda _: "", tree, ENDLESS)
    yield from [trial] * 12


def check_simulate(function: Function, like: Function) -> Report:
    return run_trials(function, _playouts(), "Right: all {} playouts end as they should.".format)


def _repeats(movers: tuple[int, ...]) -> bool:
    return any(a == b for a, b in pairwise(movers))


def _lines() -> Iterator[tuple[tuple[int, ...], tuple[float, float]]]:
    """Who moves, and the rewards. Lines in which the players alternate come first."""
    lines = [line for n in (1, 2, 3) for line in product((MAX, MIN), repeat=n)]
    lines.sort(key=_repeats)
    return product(lines, ((1.0, 0.0), (0.0, 1.0), (0.5, 0.5)))


def _line_of_play(movers: tuple[int, ...], rewards: tuple[float, float]) -> Trial:
    text = "".join(f"{('max', 'min')[mover]}(" for mover in movers)
    text += f"{round(2 * rewards[MAX] - 1)}{')' * len(movers)}"
    tree = Tree.parse(text)
    path = [root_of(tree, tree.initial)]
    for _ in movers:
        expand(tree, path)
    for node in path:
        node.wins, node.playouts = 3, 5

    def fault(_: Any) -> str:
        for node in reversed(path):
            name, whose = tree.appearance(node.state).name or "the leaf", tree.players[node.player]
            if node.playouts != 6:
                said = f"the playouts of {name} go from 5 to {brief(node.playouts)}."
                return f"{said} Every node on the path gains one."
            if node.wins != 3 + rewards[node.player]:
                wins = amount(node.wins) if is_number(node.wins) else brief(node.wins)
                hint = ""
                if _repeats(movers):
                    hint = " Many other lines come out right. Who chose each node of this one?"
                elif node.wins == 4 - rewards[node.player]:
                    hint = " That is the other player's reward. Each node has its own `player`."
                return (
                    f"{name} counts {whose}'s wins, and {whose}'s reward is "
                    f"{amount(rewards[node.player])}. It had 3 wins, so it should now have "
                    f"{amount(3 + rewards[node.player])}, but it has {wins}.{hint}"
                )
        return ""

    return Trial(f"On the line {text},", (list(path), rewards), fault, tree, ENDLESS)


def check_back_up(function: Function, like: Function) -> Report:
    praise = "Right: the counts agree on all {} lines of play."
    return run_trials(function, starmap(_line_of_play, _lines()), praise.format)
