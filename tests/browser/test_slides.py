"""The slides of exported pages: each holds to its screen, and a clicker runs through them."""

import ast
import re
from symtable import symtable

import nbformat
import pytest
from IPython.core.formatters import DisplayFormatter
from lab import local_page
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

import adversearch as adv
from adversearch.classroom.course import notebooks
from adversearch.classroom.markup import main_html
from adversearch.widgets.saving import page as whole_page
from adversearch.widgets.widget import EXPORTING

# The least type of the words on each screen, in pixels, and the least zoom of a picture or listing.
SCREENS = {(1280, 720): (21, 0.85), (390, 844): (13, 0.35)}
# For each slide, with its folds open: what is off the screen or under another part, and its sizes.
MEASURE = """async () => {
    const found = [], key = (key) => document.body.dispatchEvent(
        new KeyboardEvent('keydown', {key, shiftKey: true, bubbles: true}));
    key('Home');
    for (const slide of document.querySelectorAll('.slide')) {
        const all = (selector) => [...slide.querySelectorAll(selector)];
        await Promise.all(all('img').map((picture) => picture.decode()));
        all('details').forEach((fold) => (fold.open = true));
        if (all('.adv-stepper').length) await new Promise(  // it lays itself out
            (done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        const boxes = (selector) => all(selector).map((part) => part.getBoundingClientRect())
            .filter((box) => box.height);
        const parts = ':is(h1, h2, h3, p, li, pre, table, img, mjx-container > svg, .adv-stepper)';
        const floor = document.querySelector('.deck footer').getBoundingClientRect().top + 1;
        const [words] = boxes('.words');
        found.push({
            text: slide.textContent.slice(0, 90),
            shown: slide.offsetHeight > 0,
            off: boxes(parts + ':not(.adv-stepper *)').some((box) =>
                box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > floor),
            covered: Boolean(words) && boxes('figure ' + parts + ':not(.adv-stepper *)').some(
                (box) => box.left < words.right - 1 && box.top < words.bottom - 1),
            cut: all('.adv-say').some((part) => part.scrollHeight > part.clientHeight + 1)
                || all('.adv-view').some((part) => part.clientHeight < 120),
            zoom: Math.min(9, ...all('figure :is(img, pre, table, svg)')
                .filter((part) => part.checkVisibility() && !part.closest('.adv-stepper'))
                .map((part) => part.currentCSSZoom)),
            type: parseFloat(getComputedStyle(slide).fontSize),
        });
        key('PageDown');
    }
    return found;
}"""


@pytest.fixture
def opened(browser, tmp_path, monkeypatch):
    monkeypatch.setenv(EXPORTING, "1")
    monkeypatch.chdir(tmp_path)
    page = local_page(browser, 1280, 720)

    def open_(cells, address="#slide-1"):
        main, faults = main_html(new_notebook(cells=cells), tmp_path, [])
        assert faults == []
        html = whole_page("Test", f'<nav><button id="slides">Slides</button></nav>{main}')
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        page.goto((tmp_path / "page.html").as_uri() + address)
        return page

    yield open_
    assert page.errors == page.blocked == []
    page.close()


def output_of(thing):
    return [new_output("execute_result", DisplayFormatter().format(thing)[0])]


def names_read(scope):
    own = {name.get_name() for name in scope.get_symbols() if name.is_global()}
    return own.union(*map(names_read, scope.get_children()))


def with_live_steppers(path):
    """An export differs from the stored outputs in its steppers, so only what they need is run."""
    cells, needed, kept = nbformat.read(path, 4).cells, set(), []
    for cell in reversed([cell for cell in cells if cell.cell_type == "code"]):
        steps = "to step through it" in str(cell.outputs)
        for place, node in enumerate(reversed(ast.parse(cell.source).body)):
            scope = symtable(ast.unparse(node), "", "exec")
            defined = {name.get_name() for name in scope.get_symbols() if name.is_local()}
            if steps or defined & needed:
                needed |= names_read(scope)
                kept.insert(0, (cell, node, steps and place == 0))
    names = {}
    for cell, node, shows in kept:
        file = f"cell-{cell.id}.py"  # a stepper lists the source of what it runs
        with open(file, "w", encoding="utf-8") as source:
            source.write(cell.source)
        if shows:
            thing = eval(compile(ast.Expression(node.value), file, "eval"), names)
            cell.outputs = output_of(thing)
        else:
            exec(compile(ast.Module([node], []), file, "exec"), names)
    assert "adv-offline" in str(cells)
    return cells


def hold_to_the_screens(page, screens):
    for (width, height), (type_, zoom) in screens.items():
        page.set_viewport_size({"width": width, "height": height})
        slides = page.evaluate(MEASURE)
        assert len(slides) > 3
        assert [s for s in slides if s["off"] or s["covered"] or not s["shown"]] == [], width
        assert [s for s in slides if s["type"] < type_ or s["zoom"] < zoom or s["cut"]] == [], width


@pytest.mark.parametrize("path", notebooks(), ids=lambda path: path.stem)
def test_every_slide_of_a_chapter_holds_to_its_screen(opened, path):
    page = opened(with_live_steppers(path))
    hold_to_the_screens(page, SCREENS)
    assert not re.search(r"\bimport\b|This is a picture", page.text_content(".deck"))
    page.keyboard.press("s")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_so_does_whatever_is_too_long_or_too_wide(opened):
    printed = [new_output("stream", text="".join(f"row {n}\n" for n in range(70)))]
    cells = [
        new_markdown_cell("# " + "A long title " * 8),
        new_markdown_cell("## Lists\n" + "".join(f"{n}. point {n}\n" for n in range(1, 41))),
        new_markdown_cell("| a | b |\n|--|--|\n" + "| one | two |\n" * 50),
        new_markdown_cell("Many words, " * 100),
        new_markdown_cell("$$" + "a_1 + " * 40 + "z$$"),
        new_code_cell("for n in range(70): print('row', n)", outputs=printed),
        new_code_cell("tree", outputs=output_of(adv.Tree.random(3, 4))),
    ]
    page = opened(cells)
    hold_to_the_screens(page, {(1024, 768): (18, 0), (1920, 1080): (30, 0), (390, 844): (12, 0)})
    assert re.findall(r"row (\d+)", page.text_content(".deck")) == list(map(str, range(70)))


def test_a_slide_too_full_for_legible_type_scrolls(opened):
    page = opened([new_markdown_cell("Many words, " * 900 + "**End**")])
    assert page.eval_on_selector(".current", "s => getComputedStyle(s).fontSize") == "18px"
    expect(page.locator(".current strong")).not_to_be_in_viewport()
    for _ in range(9):
        page.keyboard.press("PageDown")
    expect(page.locator(".current strong")).to_be_in_viewport()


def test_words_that_introduce_a_stepper_show_it_as_it_starts(opened):
    stepper = adv.step(adv.minimax, adv.Tree([3, 5]))
    cells = [new_markdown_cell("Many words. " * 30), new_code_cell("s", outputs=output_of(stepper))]
    page = opened(cells)
    picture = page.inner_html(".current figure svg")
    page.keyboard.press("PageDown")
    assert picture == page.inner_html(".current .adv-canvas svg")
    page.keyboard.press("End")
    assert picture != page.inner_html(".current .adv-canvas svg")


@pytest.fixture
def lecture(opened):
    stepper = adv.step(adv.minimax, adv.Tree([3, 5]))
    cells = [
        new_markdown_cell("# Trees\n## Search\nWhich leaf wins?"),
        new_code_cell("adv.step(adv.minimax, tree)", outputs=output_of(stepper)),
        new_markdown_cell("<details><summary>Show</summary>\n\nThe five.\n\n</details>"),
        new_markdown_cell("## End\nFirst this."),
        new_markdown_cell("Then that.", metadata={"slideshow": {"slide_type": "fragment"}}),
    ]
    return opened(cells), len(stepper)


def seen(page):
    """The slide's number, the stepper's, and whether an answer is in sight."""
    count = page.locator(".current .adv-count").all_inner_texts()
    answer = page.locator(".current p:visible", has_text=re.compile("The five|Then that")).count()
    return int(page.url.rpartition("-")[2]), int(count[0].split("/")[0]) if count else 0, answer


@pytest.mark.parametrize(
    ("on", "back"), [("PageDown", "PageUp"), ("ArrowRight", "ArrowLeft"), ("Space", "ArrowUp")]
)
def test_a_clicker_runs_through_steps_folds_and_fragments_and_back(lecture, on, back):
    page, steps = lecture
    way = [(1, 0, 0), *((2, n + 1, 0) for n in range(steps))]
    way += [(3, 0, 0), (3, 0, 1), (4, 0, 0), (4, 0, 1)]
    for key, places in (on, [*way[1:], way[-1]]), (back, [*way[-2::-1], way[0]]):
        for place in places:
            page.keyboard.press(key)
            assert seen(page) == place


def test_a_stepper_can_be_skipped_and_the_address_keeps_the_slide(lecture):
    page, _ = lecture
    for key in "PageDown", "PageDown", "Shift+PageDown":
        page.keyboard.press(key)
    page.reload()
    expect(page.locator(".slide:visible summary")).to_have_text("Show")
    page.get_by_title("Forward", exact=True).click()
    page.keyboard.press("Space")  # and does not press that button as well
    assert seen(page) == (4, 0, 0)
    page.keyboard.press("Escape")
    expect(page.locator("main")).to_be_visible()


def test_the_step_outlasts_a_reload_a_print_a_look_at_the_page_and_a_blank_screen(lecture):
    page, _ = lecture
    for _ in range(3):
        page.keyboard.press("PageDown")
    page.reload()
    assert seen(page) == (2, 3, 0)
    page.pdf()
    for key in "Escape", "s", ".":
        page.keyboard.press(key)
    expect(page.locator(".deck.blank")).to_be_visible()
    page.keyboard.press("PageDown")  # only brings the slide back
    assert seen(page) == (2, 3, 0)
    page.keyboard.press("PageDown")
    assert seen(page) == (2, 4, 0)


def test_print_gives_a_page_to_each_slide(lecture):
    page, _ = lecture
    sizes = re.findall(rb"/MediaBox \[(.*?)\]", page.pdf(prefer_css_page_size=True))
    assert sizes == [b"0 0 960 540"] * 4
    expect(page.locator(".slide:visible")).to_have_count(1)
