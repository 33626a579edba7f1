"""Steppers on large inputs. Those of the chapters are held to the screen in test_chapters.py."""

import pytest
from fitting import LAPTOP, PHONE, faults, screen
from lab import local_page
from playwright.sync_api import expect

import adversearch as adv
from adversearch.widgets import saving

HORSE = """EFG 2 R "Selten's horse" { "P1" "P2" "P3" } ""
p "" 1 1 "" { "C" "D" } 0  p "" 2 1 "" { "c" "d" } 0  t "" 1 "" { 1, 1, 1 }
p "" 3 1 "" { "L" "R" } 0  t "" 2 "" { 4, 4, 0 }  t "" 3 "" { 0, 0, 1 }
p "" 3 1 "" { "L" "R" } 0  t "" 4 "" { 3, 3, 2 }  t "" 5 "" { 0, 0, 0 }"""
CUBE = adv.Tree.from_leaves([n * 17 % 41 - 12 for n in range(27)], 3)
TABLE = "\n".join(
    " ".join(f"{r * c % 17},{(r + 3 * c) % 19}" for c in range(13)) for r in range(13)
)
WHOLE = {  # on a laptop, these need no panning
    "3 x 3 x 3": lambda: adv.step(adv.alphabeta, CUBE),
    "13 x 13": lambda: adv.step(adv.pure_nash, adv.MatrixGame.parse(TABLE)),
    "the horse": lambda: adv.step(adv.subgame_perfect, adv.Tree.parse(HORSE)),
    "20 pirates": lambda: adv.step(adv.Pirates.stages, adv.Pirates(20, 100)),
}
LARGER = {
    "81 leaves": lambda: adv.step(adv.alphabeta, adv.Tree.random(3, 4)),
    "nine plies": lambda: adv.step(adv.alphabeta_with_table, adv.Nim(8)),
    "long values": lambda: adv.step(adv.alphabeta, adv.Cutoff(adv.ConnectFour(), 2)),
    "40 pirates": lambda: adv.step(adv.Pirates.stages, adv.Pirates(40, 10)),
    "empty board": lambda: adv.step(adv.mcts, adv.TicTacToe(), playouts=60, seed=1),
}
PANS = "e => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight"


@pytest.fixture
def shown(browser):
    page = local_page(browser, 1280, 720)

    def show(stepper):
        """No wider than a notebook leaves it, on either screen."""
        data = stepper.data.replace("<", "\\u003c")
        body = (
            '<div class="adv-offline" data-index="0" style="width:min(848px,100vw - 116px)">'
            f'<script type="application/json">{data}</script></div>'
        )
        page.set_content(saving.page("fit", body))
        expect(page.locator(".adv-stepper")).to_be_visible()
        return page

    yield show
    assert page.errors == []
    page.close()


@pytest.mark.parametrize("name", WHOLE | LARGER)
def test_a_large_input_fits(shown, name):
    page = shown((WHOLE | LARGER)[name]())
    assert page.locator(".adv-view").evaluate(PANS) == (name in LARGER)
    zoom = page.locator(".adv-canvas > svg").evaluate(
        "e => e.clientWidth / e.viewBox.baseVal.width"
    )
    assert zoom > 0.8
    for size in (LAPTOP, PHONE):
        with screen(page, size):
            assert faults(page, size, steps=12) == []


def test_a_cube_is_whole_in_full_screen(shown):
    page = shown(WHOLE["3 x 3 x 3"]())
    page.locator(".adv-stepper").press("f")
    expect(page.locator(".adv-stepper.adv-filling")).to_be_visible()
    assert not page.locator(".adv-view").evaluate(PANS)
    assert page.locator(".adv-canvas").bounding_box()["width"] > 1100


def test_mcts_ends_with_the_root_in_view(shown):
    page = shown(LARGER["empty board"]())
    for size in (LAPTOP, PHONE):
        with screen(page, size):
            page.locator(".adv-stepper").press("End")
            for mark in ("[data-id=n0s]", ".s-here"):
                expect(page.locator(f".adv-canvas {mark}")).to_be_in_viewport(ratio=0.99)


def test_a_finger_pans_and_edits(shown):
    page = shown(WHOLE["3 x 3 x 3"]())
    view, editor = page.locator(".adv-view"), page.locator(".adv-editor")
    with screen(page, PHONE) as devtools:

        def touch(*points):
            for index, (x, y) in enumerate(points):
                kind = "touchMove" if index else "touchStart"
                devtools.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
                )
            devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        def tap(path):
            box = page.locator(".adv-target", has_text=f"path {path}").bounding_box()
            touch((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))

        tap((1, 1, 0))
        expect(page.locator(".adv-count")).not_to_contain_text("1 /")
        tap((1, 1, 0))
        expect(editor).to_have_value(str(12 * 17 % 41 - 12))
        tap((1, 1, 2))
        expect(editor).to_have_value(str(14 * 17 % 41 - 12))
        start = view.evaluate("e => e.scrollLeft")
        touch(*((x, 110) for x in range(250, 70, -20)))
        page.wait_for_function(
            f"() => document.querySelector('.adv-view').scrollLeft > {start + 99}"
        )


def test_a_clicker_goes_on_past_either_end(shown):
    stepper = shown(adv.step(adv.minimax, adv.Tree([1, 2]))).locator(".adv-stepper")
    taken = "(e, key) => !e.dispatchEvent(new KeyboardEvent('keydown', {key, cancelable: true}))"
    keys = ("PageUp", "PageDown", "End", "PageDown", "PageUp")
    assert [stepper.evaluate(taken, key) for key in keys] == [False, True, True, False, True]
