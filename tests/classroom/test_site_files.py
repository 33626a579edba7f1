"""What `adversearch site` publishes and where, without the network. tests/browser runs a site."""

import json
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import adversearch as adv
from adversearch.base import progress
from adversearch.classroom.export import read_chapter
from adversearch.classroom.lite import contents, flood, folder
from adversearch.cli import main


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


def read(root):
    files = (f for f in root.rglob("*") if f.is_file() and f.name != ".adversearch-site.json")
    return {file.relative_to(root).as_posix(): file.read_text("utf-8") for file in files}


def chapter(path, prose="", code=""):
    nbformat.write(new_notebook(cells=[new_markdown_cell(prose), new_code_cell(code)]), path)
    return read_chapter(path)


def test_only_the_files_that_a_notebook_names_are_published(tmp_path, capsys):
    public = ["img/a tree.png", "poll.csv", "data/1.txt", "helper.py", "deep.py"]
    private = ["marks.csv", "data/.token", "data/solutions.ipynb", "../above.png"]
    home = write(tmp_path / "home", dict.fromkeys(public + private, ""))
    write(home, {"helper.py": "import deep, scipy.stats"})
    prose = "![](img/a%20tree.png) ![](../above.png) [key](key.ipynb) [top](#top)"
    code = "%aimport pandas\nimport helper, pandas\n"
    code += "open('poll.csv'), f'data/{1}.txt', '.', '..', '/', ''"
    chapters = contents.named([chapter(home / "Week #1, 50%.ipynb", prose, code)])

    imported = contents.gather(chapters, tmp_path / "files")
    published = read(tmp_path / "files")
    assert set(published) == {*public, "Week _1, 50_.ipynb", "adversearch-link.ipynb"}
    assert set(imported) == {"pandas", "scipy"}
    assert json.loads(published["Week _1, 50_.ipynb"])["cells"][1]["source"] == code
    said = capsys.readouterr().out
    assert "data/1.txt, because Week _1, 50_.ipynb names the whole folder data/." in said
    lacking = [line for line in said.splitlines() if "lacks" in line]
    assert len(lacking) == 2 and "above.png" in lacking[0] and "key.ipynb" in lacking[1]


def test_links_between_notebooks_follow_them_to_the_site(tmp_path, capsys):
    one, two = (write(tmp_path / name, {"x": ""}) for name in "12")
    links = '[on]({0}#Part) ([on](<{0}>)) <a href="{0}">on</a>'
    prose = links.format("../2/week%20%232(1).ipynb")
    chapters = [chapter(one / "a.ipynb", prose), chapter(two / "week #2(1).ipynb")]
    contents.gather(contents.named(chapters), tmp_path / "files")
    linked = json.loads(read(tmp_path / "files")["a.ipynb"])["cells"][0]["source"]
    assert linked == links.format("week%20_2%281%29.ipynb")
    assert not capsys.readouterr().out


def test_two_files_may_not_share_a_name(tmp_path):
    one, two = (write(tmp_path / name, {"poll.csv": name}) for name in "12")
    a, b = (chapter(path, code="'poll.csv'") for path in (one / "a.ipynb", two / "b.ipynb"))
    with pytest.raises(adv.InputError, match=r"would be called poll\.csv"):
        contents.gather(contents.named([a, b]), tmp_path / "files")
    with pytest.raises(adv.InputError, match=r"would be called A\.ipynb"):
        contents.named([a, chapter(two / "A.ipynb")])


def test_a_rebuild_replaces_only_what_a_build_wrote(tmp_path):
    out = write(tmp_path / "out", {"CNAME": "mine"})
    folder.publish(write(tmp_path / "1", {"index.html": "1", "old/a": "1", "edited": "1"}), out)
    write(out, {"edited": "mine"})
    folder.publish(write(tmp_path / "2", {"index.html": "2"}), out)
    after = {"CNAME": "mine", "edited": "mine", "index.html": "2"}
    assert read(out) == after and not (out / "old").exists()
    assert folder.others(out) == ["CNAME", "edited"]
    for theirs in "CNAME", "edited":
        with pytest.raises(adv.InputError, match=f"{theirs} is not as this command wrote it"):
            folder.publish(write(tmp_path / theirs, {"index.html": "3", theirs: "3"}), out)
        assert read(out) == after


def test_a_flood_of_output_loses_its_middle_and_a_trickle_nothing(monkeypatch):
    now, shown = 0, []
    monkeypatch.setattr(flood.time, "monotonic", lambda: now)
    dam = flood.Dam(shown.append)
    send = dam.guarding(shown.append)
    for number in range(5000):
        send(number)
    dam.release()
    assert "Too much output" in shown.pop(1001)
    assert shown == [*range(1001), *range(4960, 5000)]
    shown.clear()
    send("x" * 10**6), send("\n")
    assert shown[1:] == ["\n"]
    shown.clear()
    for number in range(5000):
        now += 0.1
        send(number)
    assert shown == list(range(5000))


def test_a_mistyped_option_gets_its_spelling():
    with pytest.raises(adv.InputError, match=r"no option prune_tie\. Did you mean prune_ties"):
        adv.link(adv.Tree([1, 2]), "https://example.org/", prune_tie=False)


def test_without_npm_nothing_is_written(tmp_path, monkeypatch, capsys):
    pytest.importorskip("jupyterlite_pyodide_kernel")
    monkeypatch.setattr(shutil, "which", lambda _: None)
    with pytest.raises(SystemExit):
        main(["site", "--out", str(tmp_path / "out"), str(chapter(tmp_path / "a.ipynb").path)])
    assert "Install Node.js" in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_a_browser_refuses_a_search_that_only_an_interrupt_can_end(monkeypatch):
    monkeypatch.setattr(progress, "IN_A_BROWSER", True)
    with pytest.raises(adv.InputError, match="seconds=5"):
        adv.mcts(adv.Nim(5), seconds=float("inf"))
