"""Face-down leaves, against brute force over every set of leaves."""

import random
from itertools import combinations
from math import inf

import pytest

import adversearch as adv
from adversearch.solvers.proof import known, smallest_proof
from adversearch.widgets.face_down import face_down


def grown(rng, levels, values):
    """Uneven, and a player may move twice: (max or min, children), or a number."""
    if not levels or rng.random() < 0.15:
        return rng.choice(values)
    width = rng.choice([1, 2, 2, 3])
    return rng.choice([max, min]), [grown(rng, levels - 1, values) for _ in range(width)]


def written(node):
    if not isinstance(node, tuple):
        return str(node)
    return f"{node[0].__name__}({', '.join(map(written, node[1]))})"


def worth(node, seen, rest, path=()):
    if not isinstance(node, tuple):
        return node if path in seen else rest
    return node[0](worth(child, seen, rest, (*path, i)) for i, child in enumerate(node[1]))


def samples():
    for seed in range(300):
        rng = random.Random(seed)
        root = grown(rng, 3, rng.choice([[0, 1], [0, 1, 2], range(20), [-inf, 0, inf]]))
        tree = adv.Tree.parse(written(root))
        leaves = [path for path in tree.nodes() if tree.is_terminal(path)]
        if len(leaves) <= 9:
            yield rng, root, tree, leaves


def test_no_smaller_set_of_leaves_fixes_the_value():
    for _, root, tree, leaves in samples():
        proof = smallest_proof(tree)
        assert worth(root, proof, -inf) == worth(root, proof, inf)
        for fewer in combinations(leaves, len(proof) - 1):
            assert worth(root, fewer, -inf) < worth(root, fewer, inf), tree


@pytest.mark.parametrize(("b", "d"), [(3, 2), (2, 5), (3, 4)])
def test_a_uniform_tree_needs_knuth_and_moores_number(b, d):
    assert len(smallest_proof(adv.Tree.random(b, d))) == b ** ((d + 1) // 2) + b ** (d // 2) - 1


def test_in_any_order_it_is_certain_just_when_the_rest_cannot_matter():
    for rng, root, tree, leaves in list(samples())[:60]:
        panel, seen = face_down(tree), []
        for leaf in rng.sample(leaves, len(leaves)):
            seen.append(leaf)
            panel.receive({"key": str(leaf)})
            assert not panel.problem
            ends = worth(root, seen, -inf), worth(root, seen, inf)
            assert known(tree, seen)[()] == ends
            assert ("Certain" in panel.html) == (ends[0] == ends[1])
            if ends[0] == ends[1]:
                assert f"You turned over {len(seen)} of {len(leaves)}" in panel.html
                break


def test_the_classic_tree():
    panel = face_down([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    for leaf, said in [
        ((0, 0), "B is worth 3 or less"),
        ((0, 0), "Turned over: 1 of 9"),
        ((0, 1), "No bound moves"),
        ((0, 2), "B is worth exactly 3 and A is worth 3 or more"),
        ((1, 0), "C is worth 2 or less"),
        ((1, 1), "already sure of 3 at A, and MIN could hold MAX to 2 at C"),
        ((2, 1), "A is worth from 3 to 5"),
        ((2, 2), "exactly 3, and no move beats the one to B. You turned over 7 of 9"),
        ((1, 2), "turns over 7. With perfect luck, the fewest possible is 5"),
    ]:
        panel.receive({"key": str(leaf)})
        assert said in panel.html
    panel.receive({"key": "fewest"})
    assert panel.html.count(">?</text") == panel.html.count(">?</button") == 4
    panel.receive({"key": "new"})
    assert panel.html.count(">?</text") == 9
    assert panel.tree != adv.Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])


def test_a_game_is_unfolded_and_a_button_turns_its_leaf():
    panel = face_down(adv.Nim(3))
    panel.receive({"key": "turn (0, 1)"})
    assert 'data-key="turn (0, 1)">−1</button>' in panel.html


def test_a_move_whose_bound_only_ties_is_not_called_best():
    panel = face_down("min(max(2, 9), max(2, 1))")
    for leaf in [(0, 0), (1, 0), (1, 1)]:
        panel.receive({"key": str(leaf)})
    assert "exactly 2, and no move beats the one to C" in panel.html


def test_the_page_and_the_stored_picture_do_not_depend_on_a_face_down_leaf():
    one, other = face_down([[5, 1000], [2, 3]]), face_down([[5, 7], [4444, 1]])
    for panel in (one, other):
        panel.receive({"key": "(0, 0)"})
    assert (one.html, one.still(), repr(one)) == (other.html, other.still(), repr(other))


@pytest.mark.parametrize("text", ["max(chance(1, 2), 3)", "[x, 2]", "p1((1, 2), (3, 4))"])
def test_other_kinds_of_tree_are_refused(text):
    with pytest.raises(adv.InputError, match="Give a tree"):
        face_down(text)
