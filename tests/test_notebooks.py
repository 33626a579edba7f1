"""What nbval does not check: how the notebooks are stored, their links and their solutions."""

import json
import re

import pytest

import adversearch as adv
from adversearch.classroom.course import notebooks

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
