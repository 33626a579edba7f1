"""Every vertex of the polytope x >= 0, M x <= 1, for a matrix M of positive numbers.

Exact pivots on long numbers are slow. So an exact column is worked out only when it is asked for,
and where a rounded tableau can prove which vertex comes next, it is not asked for.
"""

from collections import deque
from itertools import pairwise
from typing import NamedTuple

from adversearch.base.limits import Work
from adversearch.matrix.pivoting import RIGHT, Matrix, Tableau, first_to_stop


class Vertex(NamedTuple):
    basic: list[int]
    free: list[int]
    work: Work
    columns: dict[int, list[int]]  # those worked out so far, by variable
    before: "tuple[Vertex, int, int] | None" = None  # the pivot's vertex, row and entering variable

    def pivot(self, r: int, c: int) -> "Vertex":
        basic, free = self.basic.copy(), self.free.copy()
        basic[r], free[c] = free[c], basic[r]
        return Vertex(basic, free, self.work, {}, (self, r, basic[r]))

    @property
    def scale(self) -> int:
        if not self.before:
            return 1
        vertex, r, entering = self.before
        return vertex.column(entering)[r]

    def column(self, variable: int) -> list[int]:
        """As in a `Tableau`, whose numbers these are."""
        self.work.spend(len(self.basic) // 2)
        if variable in self.columns:
            return self.columns[variable]
        if variable in self.basic or not self.before:
            return [self.scale if variable == other else 0 for other in self.basic]
        vertex, r, entering = self.before
        given, factors, old = vertex.column(variable), vertex.column(entering), vertex.scale
        top, new = given[r], factors[r]
        self.work.spend(len(given) + 16, new.bit_length())
        column = [(a * new - f * top) // old for a, f in zip(given, factors)]  # noqa: B905
        column[r], self.columns[variable] = top, column
        return column

    def point(self) -> list[int]:
        """The unknowns, times `scale`."""
        values = dict(zip(self.basic, self.column(RIGHT), strict=True))
        return [values.get(variable, 0) for variable in range(len(self.free))]


class Rounded(NamedTuple):
    """A tableau in units of 2 ** -places.

    It is the exact tableau of a problem whose numbers are each within `error` units of ours. Ours
    are at most 1, so to round each of m rows by d units adds at most 2 m d to that.
    """

    rows: list[list[int]]
    places: int
    error: int
    size: int  # a whole number above every entry's magnitude

    @classmethod
    def of(cls, constraints: Matrix) -> "Rounded":
        """The places are only a guess at what will do: with too few, less is proved."""
        entries = sorted({0, *(entry for row in constraints for entry in row[:-1])})
        top, gap = entries[-1], min(b - a for a, b in pairwise(entries))
        one = 1 << (places := 48 + 2 * (top // gap).bit_length())
        return cls(
            [[*(a * one // top for a in row[:-1]), one] for row in constraints], places, 1, 2
        )

    def pivot(self, r: int, c: int, work: Work) -> "Rounded | None":
        places, chosen = self.places, self.rows[r].copy()
        work.spend(len(self.rows) * (len(chosen) + 8), places // 2)
        if (divisor := chosen[c]) <= 0:
            return None
        chosen[c] = 1 << places
        chosen = [(a << places) // divisor for a in chosen]
        rows = []
        for row in self.rows[:r] + self.rows[r + 1 :]:
            factor = row[c]
            rows.append([a - (b * factor >> places) for a, b in zip(row, chosen)])  # noqa: B905
            rows[-1][c] -= factor
        rows.insert(r, chosen)
        size = (max(max(map(max, rows)), -min(map(min, rows))) >> places) + 1
        return Rounded(rows, places, self.error + 2 * len(rows) * (self.size + 1), size)

    def guess(self, c: int) -> int:
        """The row that seems to stop column c's variable first."""
        rates = [(row[c] << self.places) // max(row[-1], 1) for row in self.rows]
        return rates.index(max(rates))

    def proves_a_vertex(self) -> bool:
        """Whether every basic variable is above 0 in our problem too.

        The slacks' columns are the inverse of the basis, which bounds what the error can do.
        """
        doubt = 8 * (len(self.rows) * self.size) ** 2 * self.error
        return min([row[-1] for row in self.rows]) > doubt


def vertices(constraints: Matrix, start: Tableau, work: Work) -> dict[int, Vertex]:
    """Each under the bit set of the variables that are zero there. `start` is the origin."""
    columns = {variable: start.column(variable) for variable in (*start.free, RIGHT)}
    origin = Vertex(start.basic, start.free, work, columns)
    m, n, rounded = len(start.basic), len(start.free), Rounded.of(constraints)
    found, queue = {}, deque[tuple[int, Vertex, Rounded | None]]()
    loose: set[int] = set()  # edges with just one end found, as the free variables along them

    def arrive(vertex: Vertex, rounded: Rounded | None, proved: bool) -> None:
        work.spend(4 * (m + n) + 40)
        zeros = free = sum([1 << variable for variable in vertex.free])
        if not proved:
            values = zip(vertex.basic, vertex.column(RIGHT), strict=True)
            zeros |= sum([1 << variable for variable, value in values if not value])
        found[zeros] = vertex
        loose.symmetric_difference_update([free ^ 1 << variable for variable in vertex.free])
        queue.append((free, vertex, rounded))

    arrive(origin, rounded if start.bits * min(m, n) > 6 * rounded.places else None, True)
    while queue:
        free, vertex, near = queue.popleft()
        for c, variable in enumerate(vertex.free):
            if free ^ 1 << variable not in loose:
                continue
            after = near and near.pivot(r := near.guess(c), c, work)
            if not (proved := bool(after and after.proves_a_vertex())):
                r = first_to_stop(vertex.column, variable, range(n, n + m))
                after = near and near.pivot(r, c, work)
            arrive(vertex.pivot(r, c), after, proved)
    return found
