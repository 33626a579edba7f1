"""What nbval does not check: how the notebooks are stored, their links, folds and solutions."""

import json
import re
from itertools import pairwise

import pytest
from bs4 import BeautifulSoup

import adversearch as adv
from adversearch.classroom.course import notebooks
from adversearch.server import STILL

each_notebook = pytest.mark.parametrize("path", notebooks(), ids=lambda path: path.stem)


def cells(path):
    return [
        (cell["cell_type"], "".join(cell["source"]), cell.get("outputs", []))
        for cell in json.loads(path.read_bytes())["cells"]
    ]


@each_notebook
def test_stored_with_pictures_and_without_widgets(path):
    text = path.read_text(encoding="utf-8")
    assert len(text.encode()) < 1_000_000
    assert "data:image/svg+xml" in text
    assert "jupyter.widget" not in text
    for _, _, outputs in cells(path):
        assert not any(o["output_type"] == "error" or o.get("name") == "stderr" for o in outputs)


@each_notebook
def test_links_lead_somewhere(path):
    for _, source, _ in cells(path):
        for name in re.findall(r"\]\((\w+\.ipynb)", source):
            assert path.with_name(name).exists()


FOLD = re.compile(r"<details><summary>(.*?)</summary>(.*?)</details>", re.S)
ASKS = re.compile(r"(?<!\| )\*\*Predict\b|Place your bet")


def in_sight(output):
    """What a stored output shows before any click: its words, and its pictures' descriptions."""
    data = output.get("data", {})
    if "text/html" not in data:
        return "".join(data.get("text/plain", output.get("text", "")))
    page = BeautifulSoup("".join(data["text/html"]), "html.parser")
    for fold in page.select("details:not([open])"):
        fold.extract()
    return page.get_text() + "".join(picture["alt"] for picture in page.select("img"))


def gives_a_result(source, output):
    """A listing, a bare tree or table, and a widget that waits for the reader, give none."""
    data = {kind: "".join(text) for kind, text in output.get("data", {}).items()}
    if not in_sight(output) or "adv.source(" in source:
        return False
    if step := re.match(r"<Stepper: .* step (\d+) of", data.get("text/plain", "")):
        return step[1] != "1"
    bare = data.get("text/plain", "").startswith(("Tree.parse(", "MatrixGame"))
    return not (bare or STILL in data.get("text/html", ""))


def spoilers(chapter):
    """Each question whose answer has no fold, or stands in sight on the way to its fold."""
    question, bets = None, []
    for kind, source, outputs in chapter:
        if kind == "code":
            if question and any(gives_a_result(source, output) for output in outputs):
                yield f"an output answers {question}"
            if any("<details>" in json.dumps(output) for output in outputs):
                question = None
            continue
        for part in re.findall(r"(?s:<details>.*?</details>)|[^\n]+", source):
            if part.startswith("<details>"):
                question = None
                bets = [] if re.search(r"\bbet\b|Show the answer", part) else bets
                continue
            if question and (ASKS.search(part) or part.startswith("## ")):
                yield f"no fold answers {question}"
                question = None
            if re.search(r"(settles the|there is your) bet", part):
                yield f"the bet is settled in sight: {part}"
            if "Place your bet" in part:
                bets.append(part)
            elif ASKS.search(part):
                question = part
    yield from (f"no fold answers {asked}" for asked in [question, *bets] if asked)


@each_notebook
def test_no_answer_is_in_sight(path):
    assert not list(spoilers(cells(path)))


def test_a_spoiler_is_found():
    ask, bet = ("markdown", "**Predict:** 6 × 7?", []), ("markdown", "Place your bet: 6 × 7?", [])
    fold = ("markdown", "<details><summary>Show the answer</summary>\n\n42\n\n</details>", [])
    printed = ("code", "print(6 * 7)", [{"text": ["42"]}])
    told = ("markdown", "That settles the bet: 42.", [])
    assert not list(spoilers([bet, ask, fold, printed]))
    for chapter in ([ask], [bet], [ask, printed, fold], [ask, ask, fold], [bet, told, fold]):
        assert list(spoilers(chapter))


@each_notebook
def test_a_bug_hunt_shows_no_diagnosis(path):
    for (_, source, outputs), (_, after, _) in pairwise(cells(path)):
        if "adv.check(" in source and after.startswith("<details><summary>Show the bug"):
            assert in_sight(outputs[-1]) == "✗ Not passed. Can you see why?"


@each_notebook
def test_markdown_in_a_fold_is_set_off_so_that_it_renders(path):
    for source in (source for kind, source, _ in cells(path) if kind == "markdown"):
        folds = FOLD.findall(source)
        assert len(folds) == source.count("<details") == source.count("</details>")
        for _, inside in folds:
            assert inside[:2] == inside[-2:] == "\n\n", inside


@each_notebook
def test_no_paragraph_runs_on_from_a_fold(path):
    """JupyterLab leaves no gap under a shut fold, so the paragraph would read as its answer."""
    for _, source, _ in cells(path):
        assert not re.search(r"</details>\s+[^#\s]", source), source


def solutions():
    """A folded solution follows the cell whose last line checks the exercise."""
    for path in notebooks():
        check, imports = None, []
        for kind, source, _ in cells(path):
            if kind == "code":
                imports += re.findall(r"^(?:from|import) .*", source, re.M)
                check = source.splitlines()[-1] if "adv.check(" in source else None
            elif check:
                code = re.search(r"<details>.*?```python\n(.*?)```", source, re.S)
                yield pytest.param("\n".join(imports), code and code[1], check, id=path.stem)
                imports.append(code[1] if code else "")  # a later exercise may call it
                check = None


@pytest.mark.parametrize(("imports", "code", "check"), list(solutions()))
def test_each_folded_solution_passes_its_check(imports, code, check):
    assert code, f"no folded solution follows {check}"
    scope = {"adv": adv}
    exec(f"{imports}\n{code}", scope)
    report = eval(check, scope)
    assert report.correct, report
