"""What the doctests do not check: the README's cells, and the links between the pages."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_readmes_cells_run_and_give_what_it_quotes():
    text, scope = PAGES[0].read_text(encoding="utf-8"), {}
    for cell in re.findall(r"```python\n(.*?)```", text, re.S):
        *setup, last = cell.splitlines()
        exec("\n".join(setup), scope)
        shown = eval(last, scope)
    assert shown.message == " ".join(re.findall(r"^> (.*)", text, re.M))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for name, part in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        if part:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert part in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]
