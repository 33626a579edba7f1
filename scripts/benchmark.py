"""Measures adversearch beside its peers, in one run, and prints the figures of docs/performance.md.

pip install -e ".[dev,peers]"
python scripts/benchmark.py [SECTION ...]
"""

import argparse
import os
import platform
from importlib import import_module
from pathlib import Path

SECTIONS = sorted(p.stem for p in Path(__file__).with_name("benchmarks").glob("[!_]*.py"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", help=f"some of {', '.join(SECTIONS)}; default: all")
    sections = parser.parse_args().sections or SECTIONS
    if unknown := set(sections) - set(SECTIONS):
        parser.error(f"no section is called {min(unknown)}; choose from {', '.join(SECTIONS)}")
    python = f"{platform.python_implementation()} {platform.python_version()}"
    print(f"{python}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | Ours | Peer | Result | Target |\n|---|---|---|---|---|")
    for section in sections:
        for row in import_module(f"benchmarks.{section}").rows():
            print("| " + " | ".join(row) + " |", flush=True)


if __name__ == "__main__":
    main()
