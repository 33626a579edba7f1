"""Building a stepper for one wide node: four times the leaves should cost four times as much.

A square law would cost 16 times. The margin is for the processor's caches, which it outgrows.
"""

from collections.abc import Iterator
from functools import partial

import adversearch as adv
from benchmarks import Row, side_by_side, spell

SIZES = (500, 2_000)


def chance(size: int) -> adv.Tree:
    return adv.Tree.parse(f"chance({', '.join(f'1/{size}: {n % 97}' for n in range(size))})")


def rising(size: int) -> adv.Tree:
    return adv.Tree(list(range(size)))


def rows() -> Iterator[Row]:
    for name, search, tree in (
        ("expectiminimax, a chance node", adv.expectiminimax, chance),
        ("star1, a chance node", partial(adv.star1, bounds=(0, 99)), chance),
        ("alpha-beta, a MAX node", adv.alphabeta, rising),
    ):
        jobs = [partial(adv.step, search, tree(size)) for size in SIZES]
        few, many = (len(job().data) for job in jobs)
        small, large = side_by_side(*jobs, rounds=3)
        yield Row(
            f"Stepping {name} of {SIZES[1]:,} leaves",
            spell(large),
            f"{SIZES[0]} leaves: {spell(small)}",
            f"{large / small:.2g}× the time, {many / few:.2g}× the bytes",
            f"under 5×: {'met' if max(large / small, many / few) < 5 else 'MISSED'}",
        )
