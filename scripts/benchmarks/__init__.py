"""Each module here is a section of the benchmark: its `rows()` yields the lines of the table."""

import compileall
import io
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
RELEASE = "e3be100"


class Row(NamedTuple):
    work: str
    ours: str
    peer: str = ""
    result: str = ""
    target: str = ""


def spell(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def side_by_side(*jobs: Callable[[], object], rounds: int = 5) -> list[float]:
    """Each job's median time. They take turns, so that a busy moment hurts them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            taken.append(time.perf_counter() - start)
    return [median(taken) for taken in times]


def ratio(work: str, ours: float, peer: str, theirs: float, target: float | None = None) -> Row:
    """A row saying how many times faster we are, and whether that meets the target."""
    times = theirs / ours
    verdict = "" if target is None else f"{target:g}×: {'met' if times >= target else 'MISSED'}"
    return Row(work, spell(ours), f"{peer}: {spell(theirs)}", f"{times:.3g}×", verdict)


def within(work: str, seconds: float, budget: float) -> Row:
    verdict = "met" if seconds <= budget else "MISSED"
    return Row(work, spell(seconds), target=f"{budget} s: {verdict}")


@contextmanager
def released() -> Iterator[Path]:
    """A folder with the first release in it, compiled, to go on a peer's `PYTHONPATH`."""
    archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        for code in (ROOT, Path(folder)):
            compileall.compile_dir(code / "adversearch", quiet=1)
        yield Path(folder)
