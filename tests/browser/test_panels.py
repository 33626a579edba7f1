"""Panels in JupyterLab: what opens is in sight, and what is out of date looks it."""

import pytest
from lab import run_all
from playwright.sync_api import expect

CELLS = {
    "quiz": "import os; os.mkdir('panels'); os.chdir('panels')\nadv.quiz('pruning', 'ada')",
    "box": "adv.explore(lambda tree: adv.step(adv.alphabeta, adv.Tree.parse(tree)), tree='[1, 2]')",
    "editor": "adv.edit(adv.classic('stag hunt'), adv.nash)",
    "slider": """
import time
runs = []
def held(x):
    runs.append(x)
    while x and not os.path.exists('go'):
        time.sleep(0.05)
    return f'Ran {runs}'
adv.explore(held, x=(0, 20, 1, 0))""",
    "weights": """
features = {'large': lambda state: 1, 'small': lambda state: 20}
adv.tune(adv.WeightedSum(adv.TicTacToe(), features, weights={'small': 0.05}))""",
    "sparring": """
teeko = adv.Teeko()
mine = adv.WeightedSum(teeko, {'one': lambda state: 1, 'two': lambda state: 2})
def agent(game, state):
    while mine.weights['one'] != 1 and not os.path.exists('think'):
        time.sleep(0.05)
    return adv.Choice(mine.weights['one'] / 10, game.actions(state)[0])
adv.explore(lambda depth, p: adv.tune(mine, adv.play(teeko, agent)), depth=(1, 4), p=(0, 9))""",
}


@pytest.fixture(scope="module")
def shown(lab):
    with lab.open(lab.write("panels.ipynb", *CELLS.values()), height=720) as page:
        run_all(page)
        outputs = page.locator(".jp-OutputArea-output")
        yield {name: outputs.nth(place) for place, name in enumerate(CELLS)}
        assert not page.errors


def test_show_me_opens_in_sight_with_a_way_back(shown):
    quiz = shown["quiz"]
    for name in ("Nothing is pruned", "Check"):
        quiz.get_by_role("button", name=name).click()
    expect(quiz.locator(".adv-verdict")).to_be_in_viewport(ratio=0.95)
    show = quiz.get_by_role("button", name="Show me")
    show.evaluate("button => button.scrollIntoView({block: 'start'})")
    show.click()
    for part in (".adv-strip", ".adv-stepper"):
        expect(quiz.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(quiz.locator(".adv-strip")).to_contain_text("You have pruned nothing")
    assert quiz.bounding_box()["height"] <= 560
    quiz.get_by_role("button", name="← Back").click()
    expect(show).to_be_focused()
    expect(quiz.locator(".adv-stepper")).to_have_count(0)


def test_a_box_grows_and_its_error_stands_under_it_over_a_dimmed_result(shown):
    box, error = shown["box"].locator("textarea"), shown["box"].get_by_role("alert").first
    result = shown["box"].locator(".adv-explorer > :last-child")
    box.fill("[" + "1, " * 100 + "\n2,\n3,\n4")
    expect(error).to_contain_text("never closed")
    expect(result).to_have_css("opacity", "0.35")
    assert box.evaluate("box => box.scrollHeight <= box.clientHeight")
    above = box.bounding_box()
    assert 0 <= error.bounding_box()["y"] - above["y"] - above["height"] < 24
    box.fill("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]")
    expect(result).to_have_css("opacity", "1")
    assert shown["box"].bounding_box()["height"] <= 560


def test_the_editor_keeps_the_caret_and_marks_the_box_that_it_cannot_read(shown):
    box, result = shown["editor"].locator("input").first, shown["editor"].locator(".adv-result")
    box.fill("125")
    for key in ("ArrowLeft", "Enter"):
        box.press(key)
    expect(result).to_contain_text("125")
    box.page.keyboard.type("//\n")
    expect(box).to_have_attribute("aria-invalid", "true")
    expect(box).to_have_value("12//5")
    expect(result).to_have_css("opacity", "0.35")


def test_a_slow_slider_looks_busy_and_works_only_on_the_first_and_the_last_value(shown, lab):
    result = shown["slider"].locator(".adv-body")
    for _ in range(10):
        shown["slider"].get_by_role("slider").press("ArrowRight")
    expect(result).to_have_css("opacity", "0.35")
    (lab.folder / "panels/go").touch()
    expect(result).to_have_text("Ran [0, 1, 10]")
    expect(result).to_have_css("opacity", "1")


def test_ten_pixels_are_one_notch_of_a_small_weight(shown):
    handle, mouse = shown["weights"].get_by_role("slider").last, shown["weights"].page.mouse
    handle.hover()
    at = handle.bounding_box()
    mouse.down()
    mouse.move(at["x"] + at["width"] / 2 + 10, at["y"])
    mouse.up()
    expect(shown["weights"].locator(".widget-readout").last).to_have_text("0.10")
    expect(shown["weights"]).to_contain_text("The estimate is 0.75")


def test_sparring_looks_busy_while_a_weight_changes_its_values(shown, lab):
    spar = shown["sparring"]
    spar.get_by_role("button", name="Show values").click()
    expect(spar.locator(".adv-ranked")).to_contain_text("cell 0: 0.1 ")
    for _ in range(4):
        spar.locator(".adv-notched").first.get_by_role("slider").press("ArrowRight")
    expect(spar.get_by_role("status")).to_contain_text("Working out the values")
    (lab.folder / "panels/think").touch()
    expect(spar.locator(".adv-ranked")).to_contain_text("cell 0: 0.2 ")
    assert spar.bounding_box()["height"] <= 560


def test_a_phone_shows_a_whole_board_and_a_small_table_without_scrolling_sideways(shown):
    page = shown["editor"].page
    page.evaluate("jupyterapp.shell.collapseLeft()")
    page.set_viewport_size({"width": 390, "height": 844})
    try:
        expect(shown["editor"]).to_have_css("width", "312px")
        whole = (shown[name].locator(".adv-scroll").first for name in ("editor", "sparring"))
        for box in (*shown.values(), *whole):
            assert box.evaluate("e => e.scrollWidth <= e.clientWidth"), box
    finally:
        page.set_viewport_size({"width": 1280, "height": 720})
        page.evaluate("jupyterapp.shell.expandLeft()")
