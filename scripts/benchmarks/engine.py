"""The engine on Connect Four: against OpenSpiel's alpha-beta, and on Pascal Pons' positions."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import numpy as np
import pyspiel
from open_spiel.python.algorithms import minimax as peer

from adversearch.games.connect_four import ConnectFour
from adversearch.solvers.engine import analyse
from benchmarks import Row, ratio, side_by_side, spell

PONS = Path(__file__).parents[3] / "shared" / "cases" / "connect4"
SETS = {"endgames": ("Test_L3_R1", "Pons' solver: 93 nodes"), "middle games": ("Test_L2_R1", "")}
HALF = [[3, 4, 5, 7, 5, 4, 3], [4, 6, 8, 10, 8, 6, 4], [5, 8, 11, 13, 11, 8, 5]]
WEIGHTS = np.array(HALF + HALF[::-1])  # the lines through each cell


def rows() -> Iterator[Row]:
    game, theirs = ConnectFour(), pyspiel.load_game("connect_four")

    def ours() -> float:
        def evaluate(state: object) -> float:
            return (game.board(state) * WEIGHTS).sum() / 1000

        return analyse(game, game.initial, depth=8, evaluate=evaluate).value

    def other() -> float:
        def evaluate(state: pyspiel.State) -> float:
            planes = np.array(state.observation_tensor(0)).reshape(3, 6, 7)
            return ((planes[0] - planes[1]) * WEIGHTS).sum() / 1000

        return peer.alpha_beta_search(theirs, value_function=evaluate, maximum_depth=8)[0]

    if ours() != other():
        raise SystemExit("The two searches disagree on the value at depth 8.")
    mine, peers = side_by_side(ours, other, rounds=3)
    yield ratio("Connect Four, depth 8", mine, "OpenSpiel `alpha_beta_search`", peers, 3)

    for name, (file, his) in SETS.items():
        work = f"Connect Four, Pons' 1,000 {name}, mean"
        if not PONS.exists():
            yield Row(work, "skipped: ../shared/cases is not here")
            continue
        states = [game.position(line.split()[0]) for line in (PONS / file).read_text().splitlines()]
        start = time.perf_counter()
        nodes = mean(analyse(game, state).nodes for state in states)
        each = spell((time.perf_counter() - start) / len(states))
        verdict = f"120 nodes: {'met' if nodes <= 120 else 'MISSED'}" if his else ""
        yield Row(work, f"{nodes:.0f} nodes, {each}", his, target=verdict)
