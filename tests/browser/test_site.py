"""The built site, under a subpath, on a phone. Python takes some 20 seconds to start each time."""

import json
import os
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from lab import ELSEWHERE
from playwright.sync_api import expect

import adversearch as adv
from adversearch.cli import main

CHAPTER = "01_minimax.ipynb"
SLOW = 200_000
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
CELLS = "jupyterapp.shell.currentWidget.content.widgets"
SAVED = "path => jupyterapp.serviceManager.contents.get(path, {content: true})"


class Host(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.asked.append(self.path)

    def log_error(self, *_):
        pass


@pytest.fixture(scope="module")
def folder(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "course"
    try:
        main(["site", "--out", str(folder)])
    except SystemExit as stop:
        if os.environ.get("CI") or "JupyterLite failed" in str(stop.__context__):
            raise
        pytest.skip(str(stop.__context__).splitlines()[0])  # no npm, no network or no extra
    return folder


@pytest.fixture
def page(browser, folder):
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=folder.parent))
    host.asked, elsewhere = [], []
    threading.Thread(target=host.serve_forever, daemon=True).start()
    context = browser.new_context(**PHONE)
    context.set_default_timeout(SLOW)
    context.route(ELSEWHERE, lambda route: (elsewhere.append(route.request.url), route.abort()))
    page = context.new_page()
    page.site, page.asked = f"http://127.0.0.1:{host.server_port}/course/", host.asked
    yield page
    context.close()
    host.shutdown()
    assert not elsewhere


def run_to_the_end(page):
    page.wait_for_function(
        f"""() => {{
            {CELLS}.at(-1).node.scrollIntoView();
            return document.querySelector('#site[data-ready=true]')
                && !document.querySelector('.adversearch-still');
        }}""",
        polling=1000,
    )


def test_a_chapter_runs_as_it_is_read_and_the_work_is_kept(page, folder):
    assert not (folder / "repl").exists()
    page.goto(page.site)
    page.get_by_role("link", name="1. Minimax").tap()
    page.locator(".adversearch-still img").first.wait_for()
    expect(page.locator("#site")).to_contain_text("Loading")
    run_to_the_end(page)
    page.locator("[data-mime-type='text/html'] img").last.wait_for()
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    assert not [path for path in page.asked if any(n in path for n in ("chess", "teeko", "soup"))]

    page.locator(".adv-paste textarea").first.fill("[[41, 42], [43, 44]]")
    code = "%pip install scipy\n!pip install scipy\n"
    code += "adv.solve_teeko(); adv.draw(adv.Nim(2)).figure.savefig('tree.svg')"
    code += "; adv.quiz('nim', 'ada')"
    page.evaluate(f"code => {CELLS}.at(-1).model.sharedModel.setSource(code)", code)
    page.evaluate(f"{CELLS}.at(-1).parent.activeCellIndex = {CELLS}.length - 1")
    page.get_by_role("button", name="Run cell").tap()
    quiz = page.locator(".adv-panel", has_text="There are 18 objects")
    quiz.get_by_role("textbox").fill("6")
    quiz.get_by_role("button", name="Check").tap()
    quiz.get_by_text("Right.").wait_for()
    assert [path for path in page.asked if "teeko" in path]
    page.locator("#site summary").tap()
    with page.expect_download() as download:
        page.get_by_text("Download all my work").tap()
    with zipfile.ZipFile(download.value.path()) as work:
        assert b'"nim"' in work.read("progress.jsonl") and b"<svg" in work.read("tree.svg")
        assert b"'ada'" in work.read(CHAPTER) and b"widget-view" not in work.read(CHAPTER)

    newer = json.loads((folder / "files" / CHAPTER).read_bytes())
    newer["cells"][0]["source"] = "# Second edition"
    newer["metadata"]["adversearch"]["edition"] = "second"
    (folder / "files" / CHAPTER).write_text(json.dumps(newer))
    page.reload()
    page.locator(".adversearch-still", has_text="There are 18 objects").wait_for()
    page.get_by_role("button", name="Take it, and keep mine").tap()
    page.get_by_role("heading", name="Second edition").wait_for()
    assert "'ada'" in json.dumps(page.evaluate(SAVED, "01_minimax (mine 1).ipynb"))
    assert page.evaluate(SAVED, "progress.jsonl")["size"]
    run_to_the_end(page)
    expect(page.locator(".adv-paste textarea").first).to_have_value("[[41, 42], [43, 44]]")


def test_an_endless_loop_that_prints_can_be_stopped(page):
    def run(code):
        last = page.evaluate(f"{CELLS}.findLastIndex(cell => cell.model.type === 'code')")
        page.evaluate(f"code => {CELLS}[{last}].model.sharedModel.setSource(code)", code)
        page.evaluate(f"{CELLS}[0].parent.activeCellIndex = {last}")
        page.get_by_role("button", name="Run cell").tap()

    page.goto(f"{page.site}notebooks/index.html?path=00_start_here.ipynb")
    page.locator(".adversearch-still img").first.wait_for()
    run_to_the_end(page)
    assert page.locator("head title").text_content() == "00_start_here"
    run("for n in range(50_000): print(n + 1)")
    page.locator(".jp-OutputArea", has_text="50000").wait_for()
    run("while True: print('again'); display('and again')")
    outputs = f"JSON.stringify({CELLS}[0].parent.activeCell.model.outputs)"  # Jupyter shows 50
    page.wait_for_function(f"/and again.*Too much output/.test({outputs})", polling=500)
    page.get_by_role("button", name="Stop", exact=True).tap()
    page.locator(".adversearch-still img").first.wait_for()
    expect(page.locator(".adv-stepper")).to_have_count(0)
    page.locator(".site-halted", has_text="while True").wait_for()


def test_an_edit_outlives_its_tab_and_another_tab_does_not_undo_it(page):
    other = page.context.new_page()
    for tab in page, other:
        tab.goto(f"{page.site}notebooks/index.html?path=00_start_here.ipynb")
        tab.locator("#site[data-ready]").wait_for()
    other.evaluate("void (jupyterapp.serviceManager.contents.save = () => new Promise(() => {}))")
    other.evaluate(f"{CELLS}[0].model.sharedModel.setSource('# Last words')")
    other.close()
    page.get_by_role("button", name="Go on here").tap()
    page.get_by_role("heading", name="Last words").wait_for()
    assert page.evaluate("""async () => {  // a save that ends late must not raise "File Changed"
        const { context, model } = jupyterapp.shell.currentWidget;
        const after = (time) => new Promise((resolve) => setTimeout(resolve, time));
        await after(1500);
        const file = { type: "notebook", format: "json", content: model.toJSON() };
        await jupyterapp.serviceManager.contents.save(context.path, file);
        return Promise.race([context.save().then(() => true), after(60000)]);
    }""")


def test_a_browser_that_stores_nothing_shows_the_chapter_and_says_so(page):
    page.add_init_script("""for (const store of ["indexedDB", "localStorage", "sessionStorage"]) {
        Object.defineProperty(window, store, { get() { throw new DOMException("denied"); } });
    }""")
    page.goto(f"{page.site}notebooks/index.html?path=00_start_here.ipynb")
    page.get_by_role("heading", name="Start here").wait_for()
    page.get_by_role("alert").get_by_text("cannot keep all your work").wait_for()


def test_a_link_shows_its_widget_alone_and_carries_no_code(page):
    page.goto(f"{page.site}open.html#');import os;('")
    expect(page.get_by_text("This link is damaged")).to_be_visible()
    assert not page.locator("iframe").get_attribute("src")

    shown = page.frame_locator("iframe")
    page.goto(adv.link(adv.Tree([[31, 12], [2, 4]]), page.site).url)
    shown.locator(".adv-stepper svg text", has_text="31").first.wait_for()
    for chrome in ".jp-InputArea", "#site", "#menu-panel":
        expect(shown.locator(chrome)).to_be_hidden()
    url = adv.link(adv.quiz("nim", "ada", 0), page.site).url
    page.goto(f"{url[:-9]}\\{url[-9:]}).")
    shown.get_by_text("There are 18 objects").wait_for()
    expect(shown.locator(".adv-stepper")).to_have_count(0)
    page.goto(url[:-9])
    expect(page.get_by_text("This link is damaged")).to_be_visible()
    assert not [path for path in page.asked if "numpy" in path]
