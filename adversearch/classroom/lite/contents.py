"""The files that a site's readers get: the notebooks, and whatever beside them they name."""

import ast
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup
from IPython.core.inputtransformer2 import TransformerManager

from adversearch.base.disk import on_disk, readable
from adversearch.classroom.course import edition
from adversearch.classroom.export import Chapter
from adversearch.classroom.markup import markdown_html
from adversearch.game import InputError, shorten
from adversearch.server import keep_pictures

_LINK = "adversearch-link.ipynb"  # open.html shows this, and chapter.js gives it its one cell
_UNFIT = re.compile(r"[%#?:\\]|^\.")  # JupyterLite cannot open a file that has these in its name
_TO_A_NOTEBOOK = re.compile(
    r'(?:(?<=\]\()|(?<=\]\(<)|(?<=href="))(?:[^()<"\n]|\([^()\n]*\))+\.ipynb'
)
_KERNEL = {"name": "python", "display_name": "Python", "language": "python"}


def named(chapters: list[Chapter]) -> dict[str, Chapter]:
    found: dict[str, Chapter] = {}
    for chapter in chapters:
        name = _UNFIT.sub("_", readable(chapter.path.stem)) + ".ipynb"
        if name.casefold() in map(str.casefold, [_LINK, *found]):
            raise InputError(f"Two notebooks would be called {name}. Rename {chapter.path}.")
        found[name] = chapter
    return found


def sections(chapter: Chapter) -> list[str]:
    return [heading.get_text() for heading in _prose(chapter).select("h2")]


def gather(chapters: dict[str, Chapter], target: Path) -> dict[str, str]:
    """Write the files, and say what is amiss. Returns each module needed, and who imports it."""
    files = {_LINK: _stored({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": []})}
    imported: dict[str, str] = {}
    for name, chapter in chapters.items():
        _relink(chapter, chapters)
        files[name], home = _stored(chapter.notebook), chapter.path.parent
        code = [cell.source for cell in chapter.notebook.cells if cell.cell_type == "code"]
        names = set(_addresses(chapter, chapters))
        seen: set[str] = set()
        for source in code:  # which grows by the modules beside the notebook
            strings, modules = _mentions(source)
            names |= strings
            for module in modules - seen:
                seen.add(module)
                own = [*_files(home, f"{module}.py"), *_files(home, module)]
                code += [f.read_text("utf-8", "replace") for f in own if f.suffix == ".py"]
                if own:
                    names |= {module, f"{module}.py"}
                else:
                    imported.setdefault(module, name)
        found = {file: named for named in sorted(names) for file in _files(home, named)}
        for file, named in sorted(found.items()):
            place, content = readable(file.relative_to(home).as_posix()), file.read_bytes()
            if _UNFIT.search(place):
                raise InputError(f"A site cannot hold {file}. Rename it, without % # ? or :.")
            if place not in files:
                whole = f"the whole folder {named}" if (home / on_disk(named)).is_dir() else "it"
                print(f"  Publishing {place}, because {name} names {whole}.")
            if files.setdefault(place, content) != content:
                raise InputError(f"Two different files would be called {place}. Rename {file}.")
    for name, content in files.items():
        (target / on_disk(name)).parent.mkdir(parents=True, exist_ok=True)
        (target / on_disk(name)).write_bytes(content)
    return imported


def _stored(notebook: Any) -> bytes:
    keep_pictures(notebook)
    for cell in notebook["cells"]:
        cell["metadata"]["trusted"] = True  # or Jupyter hides its SVG; the site runs it anyway
    stamp = {"version": 1, "edition": edition(json.dumps(notebook).encode())}
    notebook["metadata"] |= {"kernelspec": _KERNEL, "adversearch": stamp}
    return json.dumps(notebook).encode()  # with lines joined, which JupyterLite expects


def _prose(chapter: Chapter) -> BeautifulSoup:
    texts = (cell.source for cell in chapter.notebook.cells if cell.cell_type == "markdown")
    return BeautifulSoup("".join(map(markdown_html, texts)), "html.parser")


def _relink(chapter: Chapter, chapters: dict[str, Chapter]) -> None:
    """Lead its links to other notebooks to the names that those have on the site."""
    names = {os.path.abspath(other.path): quote(name) for name, other in chapters.items()}

    def moved(link: re.Match[str]) -> str:
        return names.get(os.path.abspath(chapter.path.parent / on_disk(unquote(link[0]))), link[0])

    for cell in chapter.notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _TO_A_NOTEBOOK.sub(moved, cell.source)


def _addresses(chapter: Chapter, chapters: dict[str, Chapter]) -> Iterator[str]:
    """The files that its pictures and links lead to."""
    for tag in _prose(chapter).select("[src], a[href]"):
        address = str(tag.get("src") or tag.get("href", ""))
        name = unquote(re.split("[?#]", address)[0]).removeprefix("./")
        if "//" in name and tag.name != "a":
            print(f"  {chapter.path.name} makes readers fetch {shorten(name, 80)} from elsewhere.")
        elif _files(chapter.path.parent, name):
            yield name
        elif name and ":" not in name and name not in chapters:
            print(f"  {chapter.path.name} links to {shorten(name, 80)}, which the site lacks.")


def _mentions(source: str) -> tuple[set[str], set[str]]:
    """The strings in some code, and the modules that it imports."""
    transformer: Any = TransformerManager
    try:
        nodes = list(ast.walk(ast.parse(transformer().transform_cell(source))))
    except (SyntaxError, ValueError):  # an exercise with gaps, say
        return set(), set()
    modules = [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    modules += [n.module or "" for n in nodes if isinstance(n, ast.ImportFrom) and not n.level]
    strings = {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}
    return strings, {module.partition(".")[0] for module in modules}


def _files(home: Path, name: str) -> list[Path]:
    """The file, or all in the folder. Never a hidden one, a notebook, or one outside `home`."""
    path = Path(on_disk(name))
    if path.anchor or not path.parts or not os.path.exists(home / path):
        return []
    return [
        file
        for file in [home / path, *(home / path).rglob("*")]
        if file.is_file() and file.suffix not in (".ipynb", ".pyc")
        if not any(part.startswith(".") for part in file.relative_to(home).parts)
    ]
