import base64
import json
import os
import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import adversearch as adv
from adversearch import cli
from adversearch.classroom import export
from adversearch.classroom.course import notebooks
from adversearch.classroom.markup import main_html
from adversearch.widgets.widget import EXPORTING


def shown(folder, *cells):
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    html, faults = main_html(new_notebook(cells=cells), folder, ["a b.html"])
    return BeautifulSoup(html, "html.parser").main, faults


def links(file, within):
    page = BeautifulSoup(file.read_bytes(), "html.parser")
    return [(link["href"], link.text) for link in page.select(f"{within} a")]


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["missing.ipynb"], "Cannot read"),
        (["text.ipynb"], "not a notebook"),
        (["fails.ipynb"], "code cell 2 (ZeroDivisionError"),
        (["fails.ipynb", "fails.ipynb"], "Two pages"),
        (["mine.ipynb"], "--force"),
    ],
)
def test_refusals_write_nothing(tmp_path, monkeypatch, capsys, names, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.ipynb").write_text("[1, 2]")
    (tmp_path / "mine.html").write_text("my own page")
    for name in ("fails.ipynb", "mine.ipynb"):
        nbformat.write(new_notebook(cells=[new_code_cell("1"), new_code_cell("1 / 0")]), name)
    with pytest.raises(SystemExit, match="1"):
        cli.main(["export", *names, "--out", "."])
    assert said in capsys.readouterr().err
    assert [page.read_text() for page in tmp_path.glob("*.html")] == ["my own page"]


@pytest.mark.parametrize("path", notebooks(), ids=lambda path: path.stem)
def test_a_chapters_solutions_stay_folded_and_its_formulas_are_typeset(path):
    notebook = nbformat.read(path, 4)
    prose = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    main, faults = shown(path.parent, *prose)
    folded = [text.partition("<details>")[2] for text in prose if "<details>" in text]
    assert sum(text.partition("</details>")[0].count("```python") for text in folded) == len(
        main.select("details pre.code")
    )
    assert all(len(fold.text) > len(fold.summary.text) + 20 for fold in main.select("details"))
    assert faults == []
    assert "$" not in main.text


def test_html_in_a_cell_keeps_its_shape(tmp_path):
    main, _ = shown(
        tmp_path,
        "# Top\n2<sup>10</sup> &lt;i&gt; <b>left open",
        "<details><summary>If $a<b$</summary>\n\n## Inside\n\nSecret\n\n</details>\n\n## Next",
        '[in](a%20b.ipynb#Top), [out](c.ipynb), <a href="./a b.ipynb">raw</a>',
    )
    assert (main.h1["id"], main.sup.text) == ("Top", "10")
    assert "<i>" in main.p.text
    assert main.b.text.strip() == "left open"
    assert main.summary.math.text == "a<b"
    assert main.details.text.split()[-2:] == ["Inside", "Secret"]
    assert [section.contents[0].text.strip() for section in main.children] == ["Top", "Next"]
    last = main.select("p")[-1]
    assert last.text == "in, out, raw"
    assert [link["href"] for link in last.select("a")] == ["a%20b.html#Top", "a%20b.html"]


def test_formulas(tmp_path):
    printed = [new_output("display_data", {"text/latex": r"$\R^2$"})]
    main, faults = shown(
        tmp_path,
        r"$\newcommand{\R}{\mathbb{R}}$ See \eqref{sum}.",
        "$$\\begin{aligned}\na &= b \\\\\nc &= d\n\\end{aligned}$$",
        r"$$\operatorname*{argmax}_{x \in \R} x$$",
        r"\begin{equation}\label{sum} 1 + 1 \end{equation}",
        new_code_cell("'$x$'", outputs=printed),
        r"$\text{<img>}$, \$5 or \\$6, `$y$`, $x^1^2$, $\nosuch$ and $\ref{lost}$",
        r"$\frac{1}{2$",
    )
    _, reference, aligned, argmax, numbered, output, text, _ = main.select("math")
    assert reference.text == numbered.mtd.text == "(1)"
    assert [[cell.text for cell in row] for row in aligned.mtable] == [["a", "=b"], ["c", "=d"]]
    assert argmax.munder.contents[0].text == "argmax"
    assert argmax.select_one("[mathvariant=double-struck]").text == output.mi.text == "R"
    assert (text.text, main.img) == ("<img>", None)
    assert r"$5 or $6, $y$, $x^1^2$, $\nosuch$" in main.text
    for fault, tex in zip(
        faults, ["x^1^2", r"\nosuch", r"\ref{lost}", r"$\frac{1}{2$"], strict=True
    ):
        assert f"formula {tex} is not" in fault


@pytest.mark.parametrize(
    ("text", "formulas", "rest"),
    [
        ("| a | b |\n|--|--|\n| $|x|$ | *$y$* |", ["|x|", "y"], "a b"),
        ("So $$\nx\n+ y\n$$ and \\begin{align*}a\\\\\n\nb\\end{align*}", ["x+y", "ab"], "So and"),
        ("> $$\n> x_1 * y_1 * z\n> $$", ["x1∗y1∗z"], ""),
        (r"\\(a\\) \\[b\\] $c \text{ if $d$}$", ["a", "b", "c\xa0if\xa0d"], ""),
        ("$5\n\nor $6, `$a` $b$ @@0@@", ["b"], "$5 or $6, $a @@0@@"),
        ("```\n$a$ \\$\n```\n\n    $b<c$", [], "$a$ \\$ $b<c$"),
    ],
)
def test_markdown_and_formulas_leave_each_other_alone(tmp_path, text, formulas, rest):
    main, faults = shown(tmp_path, text)
    assert [math.extract().text for math in main.select("math")] == formulas
    assert (" ".join(main.text.split()), faults) == (rest, [])


def test_pictures_are_embedded_or_named(tmp_path):
    (tmp_path / "notes").mkdir()
    for name in "notes/my pic é.png", "up.png", "notes/private.txt":
        (tmp_path / name).write_bytes(b"picture")
    coded = base64.b64encode(b"picture").decode()
    main, faults = shown(
        tmp_path / "notes",
        '![](my%20pic%20%C3%A9.png) ![](<my pic é.png>) <img src="../up.png?raw=1" width="9">',
        new_markdown_cell(
            '![](attachment:a%20b.png) <img src="attachment:a b.png">',
            attachments={"a b.png": {"image/png": coded}},
        ),
        "![](gone.png) ![](attachment:gone.png) ![](private.txt)",
    )
    sources = [picture["src"] for picture in main.select("img")]
    assert sources[:5] == [f"data:image/png;base64,{coded}"] * 5
    assert [fault.split()[2] for fault in faults] == sources[5:]


@pytest.fixture
def exporting(tmp_path, monkeypatch):
    """Exports notebooks of one heading each, without the wait for a kernel."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.setattr(export, "_execute", lambda chapter: None)

    def run(*stems, title="On {}"):
        for stem in stems:
            cell = new_markdown_cell("```\n# a comment\n```\n# " + title.format(stem))
            nbformat.write(new_notebook(cells=[cell]), f"{stem}.ipynb")
        assert cli.main(["export", *(f"~/{stem}.ipynb" for stem in stems), "--out=~/site"]) == 0
        return [text for _, text in links(tmp_path / "site/index.html", "main")]

    return run


def test_exporting_again_keeps_the_other_pages_in_their_order(exporting, tmp_path):
    exporting("z", "a b", "m")
    adv.step(adv.minimax, adv.Nim(2)).save("~/site/run.html")
    (tmp_path / "site/own.html").write_text("<title>My own</title>")
    assert exporting("a b", title="R & D") == ["On z", "R & D", "On m"]
    around = [("z.html", "← On z"), ("m.html", "On m →")]
    assert links(tmp_path / "site/a b.html", "nav")[1:] == around
    (tmp_path / "site/m.html").unlink()
    assert exporting("b") == ["On z", "R & D", "On b"]
    with pytest.raises(SystemExit):
        exporting("run")


def test_a_page_that_the_first_release_dropped_from_the_contents_comes_back(exporting, tmp_path):
    head = '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
    head += '<meta name="generator" content="adversearch"><title>{}</title></head>'
    (tmp_path / "site").mkdir()
    (tmp_path / "site/index.html").write_text(head.format("Contents") + '<a href="1.html">One</a>')
    (tmp_path / "site/1.html").write_text(head.format("One"))
    (tmp_path / "site/3.html").write_text(head.format("Three"))
    assert exporting("2") == ["One", "On 2", "Three"]


def test_a_locked_page_stops_the_whole_export(exporting, tmp_path, lock):
    exporting("a", "b")
    before = {file: file.read_bytes() for file in (tmp_path / "site").iterdir()}
    lock(tmp_path / "site/b.html")
    with pytest.raises(SystemExit):
        exporting("a", "b", title="Changed")
    assert {file: file.read_bytes() for file in (tmp_path / "site").iterdir()} == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
def test_an_interrupt_ends_it_in_one_line_and_leaves_nothing(tmp_path):
    code = "import os, time; os.kill(os.getppid(), 2); time.sleep(60)"
    nbformat.write(new_notebook(cells=[new_code_cell(code)]), tmp_path / "slow.ipynb")
    command = [sys.executable, "-m", "adversearch", "export", tmp_path, "--out", tmp_path / "site"]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (130, "adversearch export: interrupted.\n")
    assert not (tmp_path / "site").exists()


def test_it_runs_in_this_python_and_in_an_ascii_locale(tmp_path):
    spec = tmp_path / "data/kernels/python3/kernel.json"
    spec.parent.mkdir(parents=True)
    spec.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "Mine"}))
    cell = new_code_cell("import sys; print(sys.prefix)")
    nbformat.write(new_notebook(cells=[cell]), tmp_path / "übung.ipynb")
    theirs = {"JUPYTER_PATH": str(tmp_path / "data"), "LC_ALL": "C"}
    theirs |= {"PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    command = [sys.executable, "-m", "adversearch", "export", tmp_path, "--out", tmp_path]
    subprocess.run(command, env=os.environ | theirs, check=True)
    assert sys.prefix in (tmp_path / "übung.html").read_text("utf-8")
    assert links(tmp_path / "index.html", "main") == [("%C3%BCbung.html", "übung")]


@pytest.mark.parametrize(
    "make",
    [
        lambda: adv.step(adv.minimax, adv.Nim(3)),
        lambda: adv.step(adv.mcts, adv.Nim(3), playouts=3, seed=0),
        lambda: adv.step(adv.iesds, adv.classic("stag hunt")),
        lambda: adv.step(adv.Pirates.stages, adv.Pirates(3, 5)),
        lambda: adv.explore(lambda n: adv.step(adv.minimax, adv.Nim(n)), n=(1, 3)),
    ],
)
def test_every_kind_of_stepper_is_exported_whole(make, monkeypatch):
    monkeypatch.setenv(EXPORTING, "1")
    assert 'class="adv-offline"' in make()._repr_mimebundle_()["text/html"]


def slides_of(folder, *cells):
    """Each slide's heading, words and figure, as text. A picture is its description."""
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    html, _ = main_html(new_notebook(cells=cells), folder, [])
    page = BeautifulSoup(html.replace("template", "div"), "html.parser")
    parts = ("h1, h2, h3", ".words", "figure")
    for picture in page.select("img"):
        picture.replace_with(picture["alt"])
    return [
        tuple("".join(tag.text for tag in slide.select(part)).strip() for part in parts)
        for slide in page.select(".slide")
    ]


def ran(source, data=None, **metadata):
    outputs = [new_output("execute_result", data)] if data else []
    return new_code_cell(source, outputs=outputs, metadata=metadata)


def test_slides_put_words_with_their_picture_and_show_code_only_where_it_is_the_point(tmp_path):
    definition = "@cache\ndef half(n):\n    if n < 2:\n        return n\n    return n // 2"
    assert slides_of(
        tmp_path,
        "# Talk",
        ran("%matplotlib inline\nimport math\nsize = 3"),
        "## Growth\nDoes it double?",
        ran("plot(size)", {"image/png": "AAAA", "text/plain": "a curve"}),
        "It does.\n## Halves",
        ran(f"from functools import cache\n\n{definition}"),
        "## Sums",
        ran("import math\n1 < 2", {"text/plain": "True"}),
        ran("secret = 1\nsecret", {"text/plain": "1"}, tags=["hide-input"]),
    ) == [
        ("Talk", "", ""),
        ("Growth", "Does it double?", "a curve"),
        ("Growth", "It does.", "a curve"),
        ("Halves", "", definition),
        ("Sums", "1 < 2\nTrue\n1", ""),
    ]


def test_slides_follow_jupyters_slide_types(tmp_path):
    kinds = ["slide", "-", "notes", "fragment", "skip", "subslide", None, "slide"]
    cells = [
        new_markdown_cell(f"{n}?", metadata={"slideshow": {"slide_type": kind}} if kind else {})
        for n, kind in enumerate(kinds)
    ]
    assert [words for _, words, _ in slides_of(tmp_path, *cells)] == ["0?1?3?", "5?6?", "7?"]


def test_a_slide_keeps_a_folded_widgets_words_in_the_fold(tmp_path):
    fold = adv.folded(adv.cases(adv.alphabeta, adv.Tree.parse("[[3], [x, 4]]")))
    cells = "When?", ran("fold", {"text/html": fold._repr_mimebundle_()["text/html"]})
    ((_, words, figure),) = slides_of(tmp_path, *cells)
    assert words == "When?"
    assert "x ≤ 3" in figure


def directed(text, directions):
    return new_markdown_cell(text, metadata={"slides": directions})


def test_a_cells_metadata_breaks_and_omits(tmp_path):
    text = "## A\nOne **and. Two** too. Click *it*.\n\nThree.\n## B\nNo.\n### C\nNo.\n## D\nFour."
    cell = directed(text, {"break": ["Two too"], "omit": ["Click it", "B"]})
    assert slides_of(tmp_path, cell) == [
        ("A", "One and.", ""),
        ("A", "Two too. Three.", ""),
        ("D", "Four.", ""),
    ]
    html, faults = main_html(new_notebook(cells=[cell]), tmp_path, [])
    assert "<strong>Two</strong> too" in html
    assert "Click <em>it</em>" in html.partition("<template")[0]
    assert faults == []


def test_directions_that_cannot_be_followed_are_named(tmp_path):
    _, (fault,) = main_html(new_notebook(cells=[directed("Hi", {"omit": ["Bye"]})]), tmp_path, [])
    assert "cannot omit at 'Bye'" in fault
    for wrong in (
        ["Hi"],
        {"omit": "Hi"},
        {"skip": ["Hi"]},
        {"break": [""]},
        {"version": "1"},
        {"version": 0},
    ):
        with pytest.raises(adv.InputError, match=r"begins 'Hi'.*Write it as"):
            slides_of(tmp_path, directed("Hi", wrong))


def test_directions_from_a_later_release_are_ignored_with_a_warning(tmp_path):
    now, later = (directed("Hi. Bye.", {"version": n, "omit": ["Bye"]}) for n in (1, 2))
    later.metadata.slides["colour"] = "red"
    assert slides_of(tmp_path, now) == [("", "Hi.", "")]
    assert slides_of(tmp_path, later) == [("", "Hi. Bye.", "")]
    assert shown(tmp_path, now)[1] == []
    (fault,) = shown(tmp_path, later)[1]
    assert "version 2, from a later release" in fault


def test_a_speakers_notes_are_nowhere_in_the_page(tmp_path):
    notes = new_markdown_cell("On the exam", metadata={"slideshow": {"slide_type": "notes"}})
    html, _ = main_html(new_notebook(cells=[new_markdown_cell("Hello"), notes]), tmp_path, [])
    assert "Hello" in html
    assert "exam" not in html


def test_a_lecture_with_no_metadata_is_dealt_as_its_author_would(tmp_path):
    plot, half = ran("plt.title('t')", {"text/plain": "Text(0.5, 1.0, 't')"}), "def half(n): ..."
    plot.outputs.append(new_output("display_data", {"image/png": "AAAA", "text/plain": "a curve"}))
    sentences = "Dr. Samuel and Prof. McCarthy wrote programs, e.g. Checkers and others. " * 7
    assert slides_of(
        tmp_path,
        "# Talk\nAda, in May",
        "## Plot",
        plot,
        "## Code",
        ran(half),
        ran("half(4)", {"text/plain": "2"}),
        f"## History\n{sentences * 2}",
    ) == [
        ("Talk", "", ""),
        ("Plot", "", "a curve"),
        ("Code", "", f"{half}\nhalf(4)\n2"),
        *[("History", sentences.strip(), "")] * 2,
    ]


def test_later_main_headings_nested_lists_and_two_steppers_in_a_cell(tmp_path, monkeypatch):
    monkeypatch.setenv(EXPORTING, "1")
    stepper = adv.step(adv.minimax, adv.Tree([3, 5]))._repr_mimebundle_()["text/html"]
    both = new_code_cell("s", outputs=[new_output("display_data", {"text/html": stepper})] * 2)
    points = "# Points\n" + ("- point\n" + "  - detail\n" * 5) * 4
    slides = slides_of(tmp_path, "# Talk", "# Aim\nWin.", points, "# Runs", both)
    assert [heading for heading, _, _ in slides] == ["Talk", "Aim", *["Points"] * 2, *["Runs"] * 2]


def test_a_long_table_goes_on_over_a_lecturers_own_slides(tmp_path):
    table = "| a |\n|--|\n" + "| 1 |\n" * 40
    cell = new_markdown_cell(table, metadata={"slideshow": {"slide_type": "slide"}})
    assert [figure.count("1") for _, _, figure in slides_of(tmp_path, cell)] == [10] * 4


def test_a_folded_answer_finds_a_question_that_is_further_back(tmp_path):
    fold = "<details><summary>Show</summary>\n\nMAX.\n\n</details>"
    slides = slides_of(tmp_path, "Who wins?", *["Think hard. " * 60, fold] * 2)
    assert [words for _, words, _ in slides[2::2]] == ["Who wins?Show\nMAX.", "Show\nMAX."]


def test_a_solution_starts_a_slide_and_an_answer_brings_its_question(tmp_path, monkeypatch):
    monkeypatch.setenv(EXPORTING, "1")
    stepper = adv.step(adv.minimax, adv.Tree([3, 5]))._repr_mimebundle_()["text/html"]
    fold = "<details><summary>Show</summary>\n\n{}\n\n</details>".format
    slides = slides_of(
        tmp_path,
        "Who wins? Step on.",
        ran("stepper", {"text/html": stepper}),
        fold("MAX."),
        "## Write it\nTry.",
        fold("Like this.\n\n```python\ndef f(): ...\n```"),
    )
    assert [words for _, words, _ in slides] == [
        "Who wins? Step on.",
        "Who wins?Show\nMAX.",
        "Try.",
        "Like this.",
    ]
    assert slides[-1][2] == "def f(): ..."


def test_a_code_cell_that_is_made_a_slide_shows_its_code_unless_that_is_folded(tmp_path):
    slide, data = {"slide_type": "slide"}, {"image/png": "AAAA", "text/plain": "a curve"}
    assert slides_of(
        tmp_path,
        ran("import math\nplot(1)", data, slideshow=slide),
        ran("plot(2)", data, slideshow=slide, jupyter={"source_hidden": True}),
    ) == [("", "", "plot(1)\na curve"), ("", "", "a curve")]


def test_a_lecturers_own_slides_start_only_where_they_say(tmp_path):
    def slide(text):
        return new_markdown_cell(text, metadata={"slideshow": {"slide_type": "slide"}})

    printed = new_code_cell("print(1 + 2)", outputs=[new_output("stream", text="3")])
    cells = slide("# Talk\nAda"), slide("## A\nOne\n### B\nTwo"), slide("## C"), printed
    html, _ = main_html(new_notebook(cells=[*cells, slide("### End")]), tmp_path, [])
    slides = BeautifulSoup(html.replace("template", "div"), "html.parser").select(".slide")
    assert [("title" in s["class"], " ".join(s.stripped_strings)) for s in slides] == [
        (True, "Talk Ada"),
        (False, "A One B Two"),
        (False, "C print ( 1 + 2 ) 3"),
        (True, "End"),
    ]
