"""Saved steppers and exported pages, opened from files with every other request blocked."""

import nbformat
import pytest
from lab import local_page
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

import adversearch as adv
from adversearch import cli
from adversearch.classroom.course import notebooks


@pytest.fixture
def page(browser):
    opened = local_page(browser, 1280, 720)
    yield opened
    assert opened.errors == opened.blocked == []
    opened.close()


@pytest.fixture
def saved(page, tmp_path):
    tree = adv.Tree.parse('max("</script>" = min(3, 12), min(2, 4))')
    adv.step(adv.alphabeta, tree).save(tmp_path / "run.html")
    page.goto((tmp_path / "run.html").as_uri())
    expect(page.locator(".adv-stepper")).to_be_focused()
    return page


def test_a_saved_stepper_follows_a_clicker_and_can_ask_first(saved):
    sentence = saved.locator(".adv-sentence")
    saved.keyboard.press("p")
    saved.keyboard.press("PageDown")
    expect(sentence).to_contain_text("What happens next")
    expect(saved.locator(".adv-count")).to_contain_text("1 / ")
    saved.keyboard.press("PageDown")
    expect(sentence).to_contain_text("Go down to </script>.")
    saved.keyboard.press("PageUp")
    expect(sentence).to_contain_text("Start at A")
    expect(saved.get_by_text("Edit a leaf")).to_be_hidden()


def test_full_screen_reads_from_the_back(saved):
    saved.keyboard.press("f")
    expect(saved.locator(".adv-stepper:fullscreen")).to_be_visible()
    saved.keyboard.press("End")
    say = saved.locator(".adv-say")
    assert say.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 24
    assert say.evaluate("e => e.scrollHeight <= e.clientHeight")
    assert saved.locator(".adv-canvas text", has_text="12").bounding_box()["height"] >= 24
    lit = saved.locator(".adv-lit").bounding_box()
    assert lit["y"] + lit["height"] <= 721


def test_exported_pages(page, tmp_path):
    cells = [
        new_markdown_cell("# Mine\n![logo](http://127.0.0.1:9/logo.png)"),
        new_code_cell("import ipywidgets\nipywidgets.IntSlider()"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "my notes.ipynb")
    arguments = [notebooks()[1], tmp_path / "my notes.ipynb", "--out", tmp_path / "site"]
    assert cli.main(["export", *map(str, arguments)]) == 0
    answered = []
    page.on("requestfailed", lambda request: answered.append(request.failure))
    page.goto((tmp_path / "site" / "index.html").as_uri())
    page.get_by_role("link", name="1. Minimax").click()

    formula = page.locator('mjx-container[display="true"] > svg > g').first
    assert formula.bounding_box()["height"] > 50  # three cases, one above another
    solution = page.locator("details pre").first
    expect(solution).to_be_hidden()
    page.locator("details:has(pre) summary").first.click()
    expect(solution).to_be_visible()
    assert "$" not in page.locator("main").inner_text()
    stepper = page.locator(".adv-stepper").first
    stepper.press("End")
    expect(stepper).to_contain_text("A is worth 3")
    expect(page.get_by_text("It needs Python").first).to_be_visible()

    page.emulate_media(media="print")
    expect(stepper).to_be_hidden()
    expect(page.locator(".adv-print img").first).to_be_visible()
    page.emulate_media(media="screen")

    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    page.keyboard.press("s")
    expect(page.locator(".slide:visible")).to_have_text("1. Minimax")
    page.keyboard.press("s")

    page.get_by_role("link", name="Mine").click()
    expect(page.get_by_text("a widget, which needs Python")).to_be_visible()
    assert set(answered) <= {"csp"}  # the page's own policy stopped the picture
