"""What a learner waits for: each chapter, and a refusal."""

import gc
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path
from statistics import median

import nbformat
from nbclient import NotebookClient

import adversearch as adv
from adversearch.classroom.course import notebooks
from benchmarks import ROOT, Row, ratio, released, side_by_side, spell, within


def refused(job: Callable[[], object]) -> None:
    with suppress(adv.InputError):
        job()
        raise SystemExit("this tree should be past the limit")


def own_search(
    game: adv.Game, state: object, alpha: float = -inf, beta: float = inf, sign: int = 1
) -> float:
    """A learner's alpha-beta, which is watched line by line."""
    if game.is_terminal(state):
        return sign * float(game.utility(state, adv.MAX))
    for action in game.actions(state):
        alpha = max(alpha, -own_search(game, game.result(state, action), -beta, -alpha, -sign))
        if alpha >= beta:
            break
    return alpha


def run_all(code: Path, chapter: str, folder: str) -> float:
    """The kernel's CPU time for Run All of a chapter, with the package and notebook in `code`."""
    notebook = nbformat.read(next(code.glob(f"notebooks/{chapter}_*.ipynb")), 4)
    clock = nbformat.v4.new_code_cell('__import__("time").process_time()')
    notebook.cells = [clock, *notebook.cells, nbformat.v4.new_code_cell(clock.source)]
    client = NotebookClient(notebook, extra_arguments=["--log-level=ERROR"])
    client.execute(env=os.environ | {"XDG_CACHE_HOME": folder, "PYTHONPATH": str(code)}, cwd=folder)
    start, end = (float(notebook.cells[i].outputs[0].data["text/plain"]) for i in (0, -1))
    return end - start


def chapters(folder: str) -> Iterator[Row]:
    with released() as old:
        for chapter in ("02", "03", "04", "05", "09"):
            rounds = [[run_all(code, chapter, folder) for code in (ROOT, old)] for _ in range(3)]
            ours, theirs = map(median, zip(*rounds, strict=True))
            yield ratio(f"Run All of chapter {int(chapter)}, CPU", ours, "first release", theirs, 3)
    times = {path.stem: run_all(ROOT, path.name[:2], folder) for path in notebooks()}
    slowest = max(times, key=times.__getitem__)
    yield Row(f"Run All of the slowest chapter, `{slowest}`, CPU", spell(times[slowest]))


def rows() -> Iterator[Row]:
    chess, four = adv.Cutoff(adv.Chess(), 6), adv.ConnectFour()
    too_large = {
        "unfolding chess": partial(adv.Tree.unfold, chess),
        "tracing minimax on chess": partial(adv.trace, adv.minimax, chess),
        "tracing alpha-beta on Connect Four": partial(adv.trace, adv.alphabeta, four),
        "the same under a `Cutoff`": partial(adv.trace, adv.alphabeta, adv.Cutoff(four, 14)),
        "tracing alpha-beta on chess": partial(adv.trace, adv.alphabeta, chess),
        "tracing one's own alpha-beta on chess": partial(adv.trace, own_search, chess),
    }
    for name, job in too_large.items():
        gc.collect()
        (seconds,) = side_by_side(partial(refused, job), rounds=3)
        yield within(f"Refusing over 100,000 nodes: {name}", seconds, 4)
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"XDG_CACHE_HOME": folder}
        solve = [sys.executable, "-c", "import adversearch; adversearch.solve_teeko()"]
        subprocess.run(solve, env=environment, check=True, capture_output=True)
        yield from chapters(folder)
