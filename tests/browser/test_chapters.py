import ast
import json
from symtable import symtable

import pytest
from fitting import LAPTOP, PHONE, faults, screen
from lab import command, run_all
from playwright.sync_api import expect

from adversearch.classroom.course import notebooks

expect.set_options(timeout=30_000)
STILL = "adversearch-still"
BROKEN_PICTURES = (
    "() => [...document.querySelectorAll('.jp-OutputArea img')].filter((i) => "
    "!i.naturalWidth).length"
)


def globals_read(scope):
    own = {
        name.get_name() for name in scope.get_symbols() if name.is_global() and name.is_referenced()
    }
    return own.union(*map(globals_read, scope.get_children()))


def only_what_the_widgets_need(path):
    """nbval runs every cell. Here a cell is left out unless a widget is in it or depends on it."""
    notebook, needed, kept = json.loads(path.read_bytes()), set(), []
    for cell in reversed(notebook["cells"]):
        if cell["cell_type"] == "code":
            source, live = "".join(cell["source"]), STILL in json.dumps(cell["outputs"])
            if not live and any(out["output_type"] == "execute_result" for out in cell["outputs"]):
                source = ast.unparse(ast.parse(source).body[:-1])  # without what it only shows
            scope = symtable(source, "", "exec")
            defined = {name.get_name() for name in scope.get_symbols() if name.is_local()}
            if live or defined & needed or "import *" in source:
                needed |= globals_read(scope)
                kept.insert(0, cell | {"source": source})
    return json.dumps(notebook | {"cells": kept})


@pytest.mark.parametrize("path", notebooks(), ids=lambda path: path.stem)
def test_a_chapter_shows_runs_and_saves(lab, path):
    copy = lab.folder / path.stem / path.name
    copy.parent.mkdir()
    copy.write_text(only_what_the_widgets_need(path), encoding="utf-8")
    with lab.open(f"{path.stem}/{path.name}") as page:
        expect(page.locator(".jp-OutputArea img").first).to_be_attached()  # untrusted, and not run
        stills = path.read_text(encoding="utf-8").count(STILL)
        assert page.evaluate(BROKEN_PICTURES) == 0

        run_all(page)
        expect(page.locator(".jp-OutputArea-output:has(.adv-stepper, .adv-panel)")).to_have_count(
            stills
        )
        for output in page.locator(".jp-OutputArea-output").all():
            if (lid := output.locator("[data-key=open]")).count():
                lid.click()
                expect(lid).to_have_count(0)
                expect(output.locator(".adv-stepper, .adv-panel").last).to_be_visible()
        expect(page.locator(".adv-stepper").first).to_be_attached()
        for stepper in page.locator(".adv-stepper").all():
            stepper.press("Home")
            first = stepper.locator(".adv-sentence").inner_text()
            stepper.press("End")
            expect(stepper.locator(".adv-sentence")).not_to_have_text(first)
        for size in (LAPTOP, PHONE):
            with screen(page, size):
                assert faults(page, size) == []
        assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
        assert page.locator(".adv-problem:not(:empty), .jupyter-widgets-error-widget").count() == 0
        assert page.errors == []

        command(page, "docmanager:save")
    saved = json.loads(copy.read_bytes())
    assert "jupyter.widget" not in json.dumps(saved["cells"])
    assert {file.name for file in copy.parent.iterdir()} <= {copy.name, ".ipynb_checkpoints"}


def test_reopening_shows_pictures_and_no_missing_model(lab):
    name = lab.write(
        "again.ipynb",
        "adv.play(adv.Nim(5))",
        "adv.quiz('nim')",
        "adv.step(adv.minimax, adv.Nim(3))",
    )
    with lab.open(name) as page:
        run_all(page)
        expect(page.locator(".adv-stepper")).to_be_visible()
        command(page, "docmanager:save")
    with lab.open(name) as page:
        expect(page.locator(".jp-OutputArea img")).to_have_count(3)
        expect(page.get_by_text("model not found")).to_have_count(0)
