"""All the equilibria of a game, against pygambit's exact enumeration, Nashpy's and our first."""

import subprocess
import sys
import warnings
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import nashpy
import numpy as np
import pygambit

from adversearch.base.dice import Dice
from adversearch.matrix.game import MatrixGame
from adversearch.matrix.nash import nash
from benchmarks import ROOT, Row, ratio, released, side_by_side

FLOATS = """
import time, numpy, adversearch
game = adversearch.MatrixGame(*numpy.random.default_rng(0).random((2, 12, 12)))
start = time.process_time()
print(len(adversearch.nash(game)), time.process_time() - start)
"""


def on_floats(code: Path) -> list[float]:
    """How many equilibria the package in this folder finds, and in how many seconds."""
    return list(
        map(float, subprocess.check_output([sys.executable, "-c", FLOATS], cwd=code).split())
    )


def rows() -> Iterator[Row]:
    dice = Dice("nash benchmark")
    tables = [np.array([dice.roll(0, 99) for _ in range(128)]).reshape(2, 8, 8) for _ in range(3)]
    games = [pygambit.StrategicGame.from_arrays(A, B) for A, B in tables]

    def ours() -> list[set[object]]:
        return [{e.strategies for e in nash(MatrixGame(A, B))} for A, B in tables]

    def gambit() -> list[set[object]]:
        return [
            {
                tuple(tuple(Fraction(p) for _, p in e[player]) for player in game.players)
                for e in pygambit.nash.enummixed_solve(game, rational=True).equilibria
            }
            for game in games
        ]

    assert ours() == gambit()
    mine, theirs = side_by_side(ours, gambit, rounds=3)
    peer = "pygambit `enummixed_solve`, rational"
    yield ratio("Three 8 × 8 games, all equilibria", mine, peer, theirs, 20)

    # Nashpy takes seconds, so it gets one game, once.
    A, B = tables[0]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        mine, by_supports, by_vertices = side_by_side(
            lambda: nash(MatrixGame(A, B)),
            lambda: list(nashpy.Game(A, B).support_enumeration()),
            lambda: list(nashpy.Game(A, B).vertex_enumeration()),
            rounds=1,
        )
    work = "One 8 × 8 game, all equilibria"
    yield ratio(work, mine, "Nashpy `support_enumeration`", by_supports, 20)
    yield ratio(work, mine, "Nashpy `vertex_enumeration`", by_vertices, 20)

    with released() as old:
        (count, mine), (their_count, theirs) = on_floats(ROOT), on_floats(old)
    assert count == their_count
    yield ratio("One 12 × 12 game of unrounded floats", mine, "first release", theirs, 7)
