"""Integer pivoting, and two things built on it: equations and optima.

Every entry is a whole number over one shared denominator, so nothing is rounded or reduced.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple, TypeAlias

from adversearch.base.exact import Exact
from adversearch.base.limits import Work

Matrix: TypeAlias = Sequence[Sequence[Exact]]
RIGHT = -1  # stands for the right-hand side among the variables


def whole(row: Sequence[Exact]) -> list[int]:
    """The row times the least number that clears its denominators."""
    scale = lcm(*(entry.denominator for entry in row))
    return [entry.numerator * (scale // entry.denominator) for entry in row]


class Tableau(NamedTuple):
    """Row i says: scale * x[basic[i]] + sum of row[j] * x[free[j]] = row[-1].

    The n unknowns are variables 0 to n - 1, and the slack of constraint i is variable n + i.
    A row past the last of `basic` is an objective.
    """

    rows: list[list[int]]
    basic: list[int]
    free: list[int]
    scale: int
    bits: int  # the length of the longest number at the start

    @classmethod
    def of(cls, constraints: Matrix, work: Work, objective: Sequence[Exact] = ()) -> "Tableau":
        """The origin of x >= 0, where each constraint says row[:-1] . x <= row[-1]."""
        n = len(constraints[0]) - 1
        rows = []
        for row in [*constraints, [*(-c for c in objective), 0]] if objective else constraints:
            work.spend(n + 1, sum(d.bit_length() for d in {e.denominator for e in row}) // 4)
            rows.append(whole(row))
        bits = max(max(max(row), -min(row)) for row in rows).bit_length()
        return cls(rows, list(range(n, n + len(constraints))), list(range(n)), 1, bits)

    def pivot(self, r: int, c: int, work: Work) -> "Tableau":
        """Swap the variables of row r and column c. Every division here is exact."""
        chosen, old = self.rows[r], self.scale
        new = chosen[c]
        work.spend(len(self.rows) * (len(chosen) + 8), max(new.bit_length(), self.bits))
        rows = []
        for row in self.rows:
            if row is chosen:
                row = row.copy()
                row[c] = old
            else:
                factor = row[c]
                row = [(a * new - b * factor) // old for a, b in zip(row, chosen)]  # noqa: B905
                row[c] = -factor
            rows.append(row)
        basic, free = self.basic.copy(), self.free.copy()
        basic[r], free[c] = free[c], basic[r]
        return Tableau(rows, basic, free, new, self.bits)

    def column(self, variable: int) -> list[int]:
        if variable in self.basic:
            return [self.scale if variable == other else 0 for other in self.basic]
        c = -1 if variable == RIGHT else self.free.index(variable)
        return [row[c] for row in self.rows[: len(self.basic)]]

    def point(self) -> list[int]:
        """The unknowns, times `scale`."""
        point = [0] * len(self.free)
        for variable, row in zip(self.basic, self.rows, strict=False):
            if variable < len(point):
                point[variable] = row[-1]
        return point


def first_to_stop(column: Callable[[int], list[int]], variable: int, slacks: range) -> int:
    """The row that first stops a free variable from growing.

    Ties are broken lexicographically, as if each constraint were loosened by its own
    infinitesimal. So degenerate problems neither cycle nor multiply their bases.
    """
    rates = column(variable)
    tied = [i for i, rate in enumerate(rates) if rate > 0]
    for other in (RIGHT, *slacks):
        if len(tied) == 1:
            break
        room, best = column(other), tied[:1]
        for i in tied[1:]:
            gap = room[i] * rates[best[0]] - room[best[0]] * rates[i]
            if gap <= 0:
                best = [i] if gap else [*best, i]
        tied = best
    return tied[0]


def solve(equations: Matrix) -> list[Fraction] | None:
    """The solution of a square system whose last column is its right side, if it has just one."""
    work = Work("", free=True)
    tableau, n = Tableau.of(equations, work), len(equations)
    for c in range(n):
        unused = (i for i, row in enumerate(tableau.rows) if row[c] and tableau.basic[i] >= n)
        if (r := next(unused, None)) is None:
            return None
        tableau = tableau.pivot(r, c, work)
    return [Fraction(x, tableau.scale) for x in tableau.point()]


def climb(tableau: Tableau, work: Work) -> Iterator[Tableau]:
    """The simplex method on a bounded problem: each tableau on the way, the best one last."""
    slacks = range(len(tableau.free), len(tableau.free) + len(tableau.basic))
    yield tableau
    while (steepest := min(tableau.rows[-1][:-1])) < 0:
        c = tableau.rows[-1].index(steepest)
        tableau = tableau.pivot(first_to_stop(tableau.column, tableau.free[c], slacks), c, work)
        yield tableau


def positive(matrix: Matrix) -> tuple[list[list[Exact]], int]:
    """The constraints (matrix + shift) y <= 1, and the shift, which makes each entry 1 or more."""
    shift = 1 - min(map(min, matrix)) // 1
    return [[*(entry + shift for entry in row), 1] for row in matrix], shift


def shares(weights: Sequence[Exact]) -> tuple[Fraction, ...]:
    """The weights, scaled to add up to 1."""
    total = sum(weights)
    return tuple(Fraction(weight, total) if weight else _ZERO for weight in weights)


_ZERO = Fraction(0)


class Solution(NamedTuple):
    value: Fraction
    rows: tuple[Fraction, ...]
    columns: tuple[Fraction, ...]


def solve_matrix(matrix: Matrix, work: Work, *, stop_below_zero: bool = False) -> Solution:
    """The value of a zero-sum game to its row player, and an optimal mixture for each side.

    With `stop_below_zero`, any mixture of columns that holds every row below zero will do. The
    value is then only an upper bound, and no rows are given.
    """
    constraints, shift = positive(matrix)
    n = len(matrix[0])
    for tableau in climb(Tableau.of(constraints, work, [1] * n), work):
        if stop_below_zero and tableau.scale < shift * tableau.rows[-1][-1]:
            break
    value = Fraction(tableau.scale, tableau.rows[-1][-1]) - shift
    if stop_below_zero and value < 0:
        return Solution(value, (), shares(tableau.point()))
    prices = dict(zip(tableau.free, tableau.rows[-1], strict=False))
    weights = [prices.get(n + i, 0) * whole(row)[-1] for i, row in enumerate(constraints)]
    return Solution(value, shares(weights), shares(tableau.point()))
