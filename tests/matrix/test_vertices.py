from fractions import Fraction
from itertools import combinations
from random import Random

import numpy as np
import pytest

import adversearch as adv
from adversearch.base.limits import Work
from adversearch.matrix.pivoting import Tableau, positive, solve
from adversearch.matrix.vertices import vertices

# Each makes long numbers, so that rounded tableaus are tried.
ENTRIES = {
    "floats": lambda rng: Fraction(rng.getrandbits(40), rng.getrandbits(40)),
    "magnitudes": lambda rng: Fraction(10 ** rng.randint(0, 20), rng.getrandbits(70)),
    "ties": lambda rng: rng.randint(0, 3) * Fraction(7**50, 3**88),
    "near ties": lambda rng: (n := rng.randint(0, 4)) + Fraction(n**3, 10**45),
}


def by_brute_force(constraints):
    n = len(constraints[0]) - 1
    rules = constraints + [[-(i == j) for j in range(n)] + [0] for i in range(n)]
    for tight in combinations(rules, n):
        if (x := solve(tight)) and all(np.dot(rule[:-1], x) <= rule[-1] for rule in rules):
            yield tuple(x)


@pytest.mark.parametrize("kind", ENTRIES)
def test_rounding_loses_no_vertex_and_adds_none(kind):
    rng, work = Random(0), Work("", free=True)
    for m, n in [(4, 4), (5, 3), (3, 5)] * 4:
        rules, _ = positive([[ENTRIES[kind](rng) for _ in range(n)] for _ in range(m)])
        found = vertices(rules, Tableau.of(rules, work), work)
        points = {key: tuple(Fraction(x, v.scale) for x in v.point()) for key, v in found.items()}
        assert sorted(points.values()) == sorted(set(by_brute_force(rules)))
        for zeros, x in points.items():
            values = [*x, *(1 - np.dot(rule[:-1], x) for rule in rules)]
            assert zeros == sum(1 << i for i, value in enumerate(values) if value == 0)


def test_twelve_by_twelve_floats_of_mixed_magnitude():
    rng = np.random.default_rng(2)
    game = adv.MatrixGame(
        *rng.normal(size=(2, 12, 12)) * 10.0 ** rng.integers(-20, 21, (2, 12, 12))
    )
    (A, B), found = game.payoffs, adv.nash(game)
    assert len(found) % 2 == 1  # as in every game without ties
    for equilibrium in found:
        p, q = map(np.array, equilibrium.strategies)
        assert equilibrium.payoffs == (max(A @ q), max(p @ B)) == (p @ A @ q, p @ B @ q)
