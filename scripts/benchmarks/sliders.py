"""How long the chapters' sliders take to answer, beside the first release's."""

import ast
import inspect
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from adversearch.classroom.course import notebooks
from benchmarks import ROOT, Row, ratio, released, spell

SLIDER = re.compile(r"adv\.tune\(|adv\.explore\(.*=\(\d")
TEEKO = "Teeko's weights at depth {}, with values shown"
COMPARED = {
    "Chapter 3's matches against a careless opponent": ("03", "matches(p)"),
    "The chess weights": ("04", "shares(material, mobility, king_safety, centre)"),
    **{TEEKO.format(depth): ("04", f"weights at depth {depth}") for depth in (2, 4)},
}


def moves() -> dict[str, float]:
    """Each example's slowest move, in CPU time, across its sliders' ranges. Runs in the kernel."""
    import gc
    from time import process_time

    def slowest(explorer: "Any") -> float:
        times = [0.0]
        for slider in (c for c in explorer.controls.values() if hasattr(c, "step")):
            ends = (slider.min + (slider.max - slider.min) * third / 3 for third in range(4))
            for value in (*ends, slider.value):
                start, slider.value = process_time(), type(slider.value)(value)
                times.append(process_time() - start)
                assert not explorer.panel.problem, explorer.panel.problem
        return max(times)

    found = {}
    for explorer in [thing for thing in gc.get_objects() if type(thing).__name__ == "Explorer"]:
        name = explorer.function.__name__
        if explorer.comm:  # moving one example's slider may close another
            found[f"{name}({', '.join(explorer.controls)})"] = slowest(explorer)
        for depth in (2, 4) if name == "spar" else ():
            explorer.controls["depth"].value = depth
            shown = explorer.result.result
            (shown[-1] if type(shown) is tuple else shown).receive({"key": "values"})
            found[f"weights at depth {depth}"] = slowest(explorer.result)
    return found


def measured(code: Path, chapters: set[str], folder: str) -> dict[tuple[str, str], float]:
    """By chapter and example, with the package and the notebooks in `code`."""
    found = {}
    for chapter in sorted(chapters):
        notebook = nbformat.read(next(code.glob(f"notebooks/{chapter}_*.ipynb")), 4)
        notebook.cells.append(nbformat.v4.new_code_cell(f"{inspect.getsource(moves)}\nmoves()"))
        client = NotebookClient(notebook, extra_arguments=["--log-level=ERROR"])
        client.execute(env=os.environ | {"PYTHONPATH": str(code)}, cwd=folder)
        times = ast.literal_eval(notebook.cells[-1].outputs[-1].data["text/plain"])
        found |= {(chapter, example): seconds for example, seconds in times.items()}
    return found


def verdict(seconds: float) -> str:
    return f"0.3 s: {'met' if seconds <= 0.3 else 'MISSED, so shown as busy'}"


def rows() -> Iterator[Row]:
    sliding = {p.name[:2] for p in notebooks() if SLIDER.search(p.read_text(encoding="utf-8"))}
    with tempfile.TemporaryDirectory() as folder, released() as old:
        ours = measured(ROOT, sliding, folder)
        theirs = measured(old, {chapter for chapter, _ in COMPARED.values()}, folder)
    for work, key in COMPARED.items():
        seconds = ours.pop(key)
        row = ratio(f"{work}: a slider's move, CPU", seconds, "first release", theirs[key])
        yield row._replace(target=verdict(seconds))
    seconds, (chapter, example) = max((seconds, key) for key, seconds in ours.items())
    work = f"The slowest other slider, of `{example}` in chapter {int(chapter)}, CPU"
    yield Row(work, spell(seconds), target=verdict(seconds))
