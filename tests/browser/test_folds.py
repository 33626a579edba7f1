from lab import run_all, wait
from playwright.sync_api import expect

expect.set_options(timeout=30_000)
CELLS = (
    "adv.face_down([[3, 12], [2, 77]])",
    "def suspect(game, state):\n    return 0\n\nadv.check(suspect, like=adv.minimax).folded()",
    "adv.source(adv.minimax)",
)


def test_leaves_and_a_diagnosis_wait_for_a_click(lab):
    with lab.open(lab.write("folds.ipynb", *CELLS), height=720) as page:
        run_all(page)
        leaves = page.locator(".adv-panel").first
        for count, leaf in enumerate(["(1, 0)", "(0, 1)", "(0, 0)"], 1):
            leaves.locator(f'[data-key="{leaf}"]').dblclick()
            expect(leaves).to_contain_text(f"{count} of 4")
        expect(leaves).to_contain_text("Certain: the root is worth exactly 3")
        assert ">77<" not in leaves.inner_html()

        diagnosis = page.get_by_text("but the root is worth")
        opener = page.get_by_role("button", name="Show the diagnosis")
        expect(opener).to_be_visible()
        expect(diagnosis).to_have_count(0)
        opener.click()
        expect(diagnosis).to_be_in_viewport()

        listing = "document.querySelector('.jp-RenderedMarkdown pre')"
        page.set_viewport_size({"width": 390, "height": 844})
        wait(page, f"{listing}.scrollWidth > {listing}.clientWidth + 100")  # no line is broken
        assert page.errors == []
