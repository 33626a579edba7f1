"""Every extreme equilibrium of a two-player game, by enumerating vertices.

Each player's mixtures, with the other's best payoff against them, form a polytope. A vertex
carries a label for each own action that it leaves out and each best response to it. Two vertices
are an equilibrium when they carry all the labels between them.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from adversearch.base import limits
from adversearch.base.limits import LimitError
from adversearch.matrix.equilibria import Equilibria, Equilibrium, members
from adversearch.matrix.game import MatrixGame, size, two_players
from adversearch.matrix.pivoting import Tableau, positive, shares
from adversearch.matrix.vertices import vertices

_SURE_BITS = 750  # enough for twelve of any floats from 1e-50 to 1e50, their denominators cleared


def nash(game: MatrixGame) -> Equilibria:
    """All the extreme equilibria. Any other is an average of some of them; see `.sets`."""
    m, n = two_players(game, "nash").shape
    refusal = (
        f"This {size(game.shape)} game is too large for nash, whose limit is 12 × 12 or 2 × 100, "
        "and less for payoffs of very many digits. Remove dominated actions, with "
        "adv.nash(adv.iesds(game).reduced), or round the payoffs; adv.pure_nash and "
        "adv.zero_sum_value take larger games."
    )
    if m + n > limits.NASH_ACTIONS:
        raise LimitError(refusal)
    work = limits.Work(refusal)
    (column_rules, column_shift), (row_rules, row_shift) = (
        positive(list(game.table(player).values())) for player in (1, 0)
    )
    starts = Tableau.of(column_rules, work), Tableau.of(row_rules, work)
    promised = max(m, n) <= 12 or (min(m, n) <= 2 and max(m, n) <= 100)
    if promised and max(start.bits for start in starts) <= _SURE_BITS:
        work = limits.Work(refusal, free=True)
    xs, ys = vertices(column_rules, starts[0], work), vertices(row_rules, starts[1], work)
    del xs[(1 << m) - 1], ys[(1 << n) - 1]  # the origins, where nobody plays anything

    @cache
    def strategy(player: int, labels: int) -> tuple[tuple[Fraction, ...], Fraction]:
        """A vertex as a mixture, and what a best response to it earns."""
        vertex, shift = (ys[labels], row_shift) if player else (xs[labels], column_shift)
        point = vertex.point()
        work.spend(10 * (len(point) + 8), vertex.scale.bit_length())
        return shares(point), Fraction(vertex.scale, sum(point)) - shift

    found = []
    for x, y in _complementary(list(xs), list(ys), m, n):
        (p, to_column), (q, to_row) = strategy(0, x), strategy(1, y)
        work.spend(10 * (m + n))
        found.append(Equilibrium(game, (p, q), (to_row, to_column)))
        if len(found) > limits.EQUILIBRIA:
            raise LimitError(
                f"This game has more than {limits.EQUILIBRIA:,} extreme equilibria, the limit. "
                "Remove duplicate actions, or break some ties between payoffs."
            )
    return Equilibria(game, found)


def _complementary(xs: list[int], ys: list[int], m: int, n: int) -> Iterator[tuple[int, int]]:
    """The pairs that carry every label. An x lists rows' labels first, and a y columns'."""
    having = [0] * (m + n)  # for each label in x's order, the bit set of the ys that carry it
    for index, y in enumerate(ys):
        for label in members(y):
            having[(label + m) % (m + n)] |= 1 << index
    for x in xs:
        partners = (1 << len(ys)) - 1
        for label in members(~x & (1 << m + n) - 1):
            if not (partners := partners & having[label]):
                break
        for index in members(partners):
            yield x, ys[index]
