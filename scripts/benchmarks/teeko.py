"""Solving Teeko from nothing, and loading the result, each in a Python of its own."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import Row, within

# Linux's ru_maxrss can be the parent's, so ask /proc where there is one. macOS counts bytes.
JOB = """
import pathlib, re, sys, time
import adversearch as adv
start = time.perf_counter()
adv.solve_teeko()
seconds, status, peak = time.perf_counter() - start, pathlib.Path("/proc/self/status"), "nan"
if status.exists():
    peak = 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1])
elif sys.platform == "darwin":
    import resource
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(seconds, peak)
"""


def measure(folder: str) -> tuple[float, float]:
    """Seconds, and the peak memory in MB; NaN on Windows."""
    environment = os.environ | {"XDG_CACHE_HOME": folder}
    printed = subprocess.check_output([sys.executable, "-c", JOB], env=environment, text=True)
    seconds, peak = map(float, printed.split())
    return seconds, peak / 1e6


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        seconds, peak = measure(folder)
        yield within("Teeko, solved and saved", seconds, 60)
        if peak > 0:
            target = f"1 GB: {'met' if peak <= 1000 else 'MISSED'}"
            yield Row("Teeko, peak memory of the solve", f"{peak:.0f} MB", target=target)
        size = sum(path.stat().st_size for path in Path(folder).rglob("*.bin")) / 1e6
        seconds, _ = measure(folder)
        yield within(f"Teeko, loaded from its {size:.1f} MB file", seconds, 1)
