import json
import shutil

import pytest
from lab import command, run_all
from playwright.sync_api import expect

expect.set_options(timeout=15_000)
SLOW = """
import pathlib, time

def slow(game=None, state=None):
    while not pathlib.Path("finish").exists():
        time.sleep(0.02)
    pathlib.Path("finish").unlink()
    return game and game.actions(state)[0]
"""
CELLS = {
    "classic": "adv.step(adv.alphabeta, adv.Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))",
    "wide": "adv.step(adv.minimax, adv.Tree.random(3, 4))",
    "board": "adv.play(adv.TicTacToe())",
    "faulty": "adv.play(adv.Nim(5), lambda game, state: 1 / 0)",
    "quiz": "adv.quiz('pruning', game=[5, [4, [7, 8]], [6, 9]])",
    "typed": "adv.quiz('nim')",
    "box": "adv.explore(lambda tree: adv.Tree.parse(tree), tree='[1, 2]')",
    "slow": f"{SLOW}\nadv.play(adv.TicTacToe(), slow)",
    "quick": "adv.play(adv.ConnectFour(), lambda game, state: 0)",
    "button": "runs = []\nadv.explore(lambda n: runs.append(n) or slow() or f'{len(runs)} runs', "
    "n=(0, 9), button='Go')",
    "search": "adv.explore(lambda: adv.analyse(adv.ConnectFour(), depth=40), button='Go')",
}


@pytest.fixture(scope="module")
def page(lab):
    with lab.open(lab.write("widgets.ipynb", *CELLS.values())) as opened:
        run_all(opened)
        yield opened
        assert opened.errors == []
    (lab.folder / "progress.jsonl").unlink(missing_ok=True)
    shutil.rmtree(lab.folder / "typed-examples", ignore_errors=True)


def output(page, name):
    return page.locator(".jp-CodeCell").nth(list(CELLS).index(name) + 1).locator(".jp-OutputArea")


def node(area, path):
    return area.locator("rect.adv-target").filter(has_text=f"path {path}").first


def test_keys_step_without_moving_anything(page):
    stepper = output(page, "classic").locator(".adv-stepper")
    stepper.press("Home")
    start, heights = stepper.locator(".adv-canvas").inner_html(), set()
    for _ in range(13):
        page.keyboard.press("ArrowRight")
        heights.add(stepper.bounding_box()["height"])
    expect(stepper.locator(".adv-sentence")).to_contain_text("A already has 3 from B")
    expect(stepper.locator(".adv-lit")).to_contain_text("break")
    expect(stepper.locator(".adv-variables")).to_contain_text("beta = 2")
    assert len(heights) == 1
    for _ in range(13):
        page.keyboard.press("ArrowLeft")
    assert stepper.locator(".adv-canvas").inner_html() == start
    page.keyboard.press("l")
    page.keyboard.press("ArrowRight")
    expect(stepper.locator(".adv-lit")).to_contain_text("is_terminal")
    page.keyboard.press("l")
    page.keyboard.press("Tab")
    expect(stepper.get_by_label("First step")).to_be_focused()


def test_clicking_a_node_the_slider_and_play(page):
    stepper = output(page, "classic")
    node(stepper, (2,)).click()
    expect(stepper.locator(".adv-sentence")).to_contain_text("Go down to D")
    stepper.get_by_role("slider").fill("2")
    expect(stepper.locator(".adv-count")).to_have_text("3 / 27")
    stepper.get_by_label("Speed").select_option("very fast")
    stepper.get_by_label("Play or pause").click()
    expect(stepper.locator(".adv-sentence")).to_contain_text("Done. A is worth 3")


def test_editing_a_leaf(page):
    stepper = output(page, "classic")
    stepper.get_by_label("Last step").click()
    node(stepper, (1, 0)).dblclick()
    page.keyboard.type("seven\n")
    expect(stepper.get_by_role("alert")).to_contain_text("not a number")
    stepper.locator(".adv-editor").fill("7")
    page.keyboard.press("Enter")
    expect(stepper.locator(".adv-sentence")).to_contain_text("A is worth 4")
    page.keyboard.press("e")  # and by keyboard alone: the fourth leaf again
    for _ in range(3):
        page.keyboard.press("ArrowDown")
    page.keyboard.type("2\n")
    expect(stepper.locator(".adv-sentence")).to_contain_text("A is worth 3")


def test_a_wide_tree_follows_and_zooms(page):
    stepper = output(page, "wide")
    frame = stepper.locator(".adv-view")
    for place in ("5", "250"):
        stepper.get_by_role("slider").fill(place)
        here, view = stepper.locator(".s-here").bounding_box(), frame.bounding_box()
        assert view["x"] <= here["x"] <= view["x"] + view["width"] - here["width"]
    stepper.get_by_label("Fit").click()
    assert frame.evaluate("e => e.scrollWidth <= e.clientWidth")


def test_full_screen_inside_jupyterlab(page):
    stepper = output(page, "wide").locator(".adv-stepper")
    stepper.get_by_label("Full screen").click()
    expect(page.locator(".adv-stepper:fullscreen")).to_be_visible()
    page.keyboard.press("Home")
    page.keyboard.press("PageDown")
    expect(stepper.locator(".adv-count")).to_contain_text("2 / ")
    page.keyboard.press("f")
    expect(page.locator(":fullscreen")).to_have_count(0)


def test_playing_a_move(page):
    board = output(page, "board")
    board.get_by_role("button", name="cell 4").click()
    expect(board.get_by_role("status")).to_contain_text("Opponent: cell 0")
    board.get_by_role("button", name="Show values").click()
    board.get_by_role("button", name="cell 1 draw").press("Enter")
    expect(board.get_by_role("status")).to_contain_text("Opponent: cell 7")
    board.get_by_role("button", name="Undo").click()
    expect(board.get_by_role("status")).to_contain_text("Opponent: cell 0")


def test_a_failing_callback_shows(page):
    output(page, "faulty").locator("button", has_text="take 1").click()
    expect(output(page, "faulty").get_by_role("alert")).to_contain_text("ZeroDivisionError")


def test_a_pruning_quiz_wrongly_then_rightly(page, lab):
    quiz = output(page, "quiz")
    check, verdict = quiz.get_by_role("button", name="Check"), quiz.locator(".adv-verdict")
    node(quiz, (2, 1)).click()
    check.click()
    expect(verdict).to_contain_text("Look again at the leaf 7 under D")
    quiz.get_by_role("button", name="Show me").click()
    expect(quiz.locator(".adv-sentence")).to_contain_text("skip B's other child")
    quiz.get_by_role("button", name="← Back").click()
    for path in ((2, 1), (1, 1, 0), (1, 1, 1)):
        node(quiz, path).click()
    quiz.get_by_role("button", name="Fill in my working").click()
    quiz.get_by_label("beta of B").fill("inf")
    check.click()
    expect(verdict).to_contain_text("as B received it")
    quiz.get_by_label("beta of B").fill("4")
    page.keyboard.press("Enter")
    expect(verdict).to_contain_text("Right.")
    quiz.get_by_label("beta of B").fill("5")
    expect(verdict).to_be_hidden()
    lines = (lab.folder / "progress.jsonl").read_text().splitlines()
    assert [json.loads(line)["correct"] for line in lines] == [False, False, True]


def test_another_starts_clean(page):
    quiz = output(page, "typed")
    quiz.get_by_role("textbox").fill("banana")
    page.keyboard.press("Enter")
    expect(quiz.locator(".adv-verdict")).to_contain_text("cannot be read")
    quiz.get_by_role("button", name="Another").click()
    expect(quiz).to_contain_text('adv.quiz("nim", "", 1)')
    expect(quiz.get_by_role("textbox")).to_have_value("")


def test_a_box_shows_its_error_as_you_type(page):
    box = output(page, "box")
    box.get_by_role("textbox").fill("[1, [2, 3]")
    expect(box.get_by_role("alert")).to_contain_text("never closed")
    box.get_by_role("textbox").fill("[1, [2, 77]]")
    expect(box.locator("svg text", has_text="77")).to_be_visible()


def test_letters_never_reach_the_notebook_but_shift_enter_does(page):
    cells, box = page.locator(".jp-CodeCell"), output(page, "box")
    for target in (
        output(page, "classic").locator(".adv-stepper"),
        output(page, "classic").get_by_label("Speed"),
        output(page, "board").get_by_role("button", name="New game"),
        output(page, "button").locator(".noUi-handle"),
        box.get_by_role("button", name="Back to"),
    ):
        target.focus()
        page.keyboard.type("xmddaM1")
        expect(target).to_be_focused()
    expect(cells).to_have_count(len(CELLS) + 1)
    prompt = cells.nth(1).locator(".jp-InputPrompt")
    output(page, "classic").locator(".adv-say").click()
    page.keyboard.press("Shift+Enter")
    expect(prompt).to_contain_text(f"[{len(CELLS) + 2}]")


def test_a_board_shows_the_move_and_takes_no_click_while_the_opponent_thinks(page, lab):
    board = output(page, "slow")
    status, corner = board.get_by_role("status"), board.get_by_role("button", name="cell 8")
    corner.scroll_into_view_if_needed()
    spot = corner.bounding_box()
    board.get_by_role("button", name="cell 4").dblclick()
    expect(status).to_have_text("You: cell 4. The opponent is thinking…")
    page.mouse.click(spot["x"] + 20, spot["y"] + 20)
    board.get_by_role("button", name="New game").click()
    (lab.folder / "finish").touch()
    expect(status).to_contain_text("Opponent: cell 0. Your move.")
    corner.press("Enter")
    expect(status).to_have_text("You: cell 8. The opponent is thinking…")
    command(page, "notebook:interrupt-kernel")
    expect(board.get_by_role("alert")).to_have_text("Stopped before it finished.")
    expect(board.locator(".adv-panel :focus")).to_have_count(1)


def test_a_double_click_is_one_move_however_quick_the_opponent(page):
    board = output(page, "quick")
    board.locator("[data-key=cell3]").dblclick(delay=100)
    undo = board.get_by_role("button", name="Undo")
    undo.click()
    expect(undo).to_be_disabled()


def test_a_double_click_is_one_run_and_the_stop_button_ends_it(page, lab):
    area = output(page, "button")
    go = area.get_by_role("button", name="Go")
    go.dblclick()
    expect(area).to_contain_text("Working…")
    go.click()
    (lab.folder / "finish").touch()
    expect(area).to_contain_text("1 runs")
    expect(area.locator(".adv-busy")).to_have_count(0)
    go.click()
    expect(area).to_contain_text("Working…")
    command(page, "notebook:interrupt-kernel")
    expect(area.get_by_role("alert")).to_contain_text("Stopped before it finished. The result")
    expect(area).to_contain_text("1 runs")
    expect(area.locator(".adv-busy")).to_have_count(0)


def test_a_stopped_search_gives_no_answer(page):
    area = output(page, "search")
    area.get_by_role("button", name="Go").click()
    expect(area).to_contain_text("Working…")
    command(page, "notebook:interrupt-kernel")
    expect(area.get_by_role("alert")).to_have_text("Stopped before it finished.")
    expect(area).not_to_contain_text("Analysis")


def test_the_theme_is_followed(page):
    stepper = output(page, "classic").locator(".adv-stepper")
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    expect(stepper).to_have_css("background-color", "rgb(22, 22, 22)")
    command(page, "apputils:change-theme", theme="JupyterLab Light")
    expect(stepper).to_have_css("background-color", "rgb(255, 255, 255)")
