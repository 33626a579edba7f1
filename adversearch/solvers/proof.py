"""What some of a tree's leaves prove about its values, and the fewest that prove the root's."""

from collections.abc import Container
from functools import cache
from math import inf
from typing import NamedTuple

from adversearch.game import MAX, MIN, Number, Path
from adversearch.games.tree import Tree


class Known(NamedTuple):
    low: Number
    high: Number


def known(tree: Tree, seen: Container[Path]) -> dict[Path, Known]:
    """The least and the most that each node can be worth, if a leaf not seen may be anything."""
    found: dict[Path, Known] = {}
    for path, node in reversed(tree.nodes().items()):
        if node.children:
            best = max if node.mover == MAX else min
            lows, highs = zip(*(found[*path, a] for a in tree.actions(path)), strict=True)
            found[path] = Known(best(lows), best(highs))
        else:
            found[path] = Known(node.value, node.value) if path in seen else Known(-inf, inf)
    return found


def smallest_proof(tree: Tree) -> list[Path]:
    """As few leaves as fix the root's value. They then show a best move too."""
    worth = known(tree, tree.nodes())
    value = worth[()].low

    @cache
    def prove(path: Path, players: frozenset[int]) -> list[Path]:
        """That each of these players can get `value` here, or something better for itself."""
        if not players or tree.is_terminal(path):
            return [path] if players else []
        mover = tree.to_move(path)
        others = players - {mover}  # must be ready for every move, while the mover needs only one
        children = [(*path, action) for action in tree.actions(path)]
        sign = 1 if mover == MAX else -1
        good = [c for c in children if mover in players and sign * worth[c].low >= sign * value]
        pick = min(good, key=lambda c: len(prove(c, players)) - len(prove(c, others)), default=None)
        return [leaf for c in children for leaf in prove(c, players if c == pick else others)]

    worst = {MAX: -inf, MIN: inf}  # which a player can get without proof
    return prove((), frozenset(player for player in worst if value != worst[player]))
