"""`adversearch export`: notebooks as linked pages that need no kernel and no network."""

import argparse
import os
import signal
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

import nbformat
from bs4 import BeautifulSoup
from bs4.filter import SoupStrainer
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from adversearch.base.disk import on_disk, readable, replacing, user_path
from adversearch.classroom.course import notebooks
from adversearch.classroom.markup import main_html, title
from adversearch.game import InputError
from adversearch.pictures.svg import plain
from adversearch.widgets.saving import ALONE, GENERATOR, page
from adversearch.widgets.widget import EXPORTING

_INDEX = "index.html"


class Chapter(NamedTuple):
    path: Path
    notebook: Any
    title: str
    file: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "notebooks",
        nargs="*",
        type=user_path,
        metavar="NOTEBOOK",
        help="notebooks, or folders of them (default: the course)",
    )
    parser.add_argument(
        "--out", required=True, type=user_path, metavar="DIR", help="where the pages go"
    )
    parser.add_argument(
        "--force", action="store_true", help="replace files that this command did not write"
    )


def run(options: argparse.Namespace) -> int:
    out: Path = options.out
    chapters = [read_chapter(path) for path in notebook_paths(options.notebooks)]
    names = [_INDEX, *(chapter.file for chapter in chapters)]
    files = {name: out / on_disk(name) for name in names}
    for name, file in files.items():
        if [other.casefold() for other in names].count(name.casefold()) > 1:
            raise InputError(f"Two pages would be called {name}. Rename one of the notebooks.")
        if not options.force and file.exists() and not _is_ours(file):
            raise InputError(f"{file} is not a page of ours. Move it, or add --force.")
    titles = _merged(_exported(out), {chapter.file: chapter.title for chapter in chapters})

    with replacing(files.values()) as drafts:
        links = "".join(f"<p>{_link(name, titles)}</p>" for name in titles)
        pages = {_INDEX: page("Contents", f"<main><h1>Contents</h1>{links}</main>")}
        for place, chapter in enumerate(chapters, 1):
            print(f"Running {chapter.path.name} ({place} of {len(chapters)})", flush=True)
            _execute(chapter)
            main, faults = main_html(chapter.notebook, chapter.path.parent, titles)
            for fault in faults:
                print(f"  {fault}")
            pages[chapter.file] = page(chapter.title, _nav(chapter.file, titles) + main)
        for name, html in pages.items():
            drafts[files[name]].write_text(html, encoding="utf-8", errors="replace")
    print(f"Open {out / _INDEX} in a browser.")
    return 0


def notebook_paths(given: list[Path]) -> list[Path]:
    paths = []
    for path in given:
        paths += sorted(path.glob("*.ipynb")) if path.is_dir() else [path]
    if given and not paths:
        raise InputError(f"There is no notebook in {given[0]}. Name one that ends in .ipynb.")
    return paths or notebooks()


def _is_ours(file: Path) -> bool:
    """Whether an export wrote it. A saved stepper is the user's own."""
    html = file.read_bytes() if file.is_file() and os.access(file, os.R_OK) else b""
    return GENERATOR.encode() in html[:200] and ALONE.encode() not in html


def _exported(out: Path) -> dict[str, str]:
    """The title of each page that is there already, by its name, in the order of the contents."""
    found = {
        readable(file.name): BeautifulSoup(
            file.read_text("utf-8", "replace"),
            "html.parser",
            parse_only=SoupStrainer(["title", "a"]),
        )
        for file in sorted(out.glob("*.html"))
        if _is_ours(file)
    }
    links = found.pop(_INDEX).select("a[href]") if _INDEX in found else []
    order = [*(unquote(str(link["href"])) for link in links), *found]
    return {name: tag.get_text() for name in order if name in found and (tag := found[name].title)}


def _merged(old: dict[str, str], new: dict[str, str]) -> dict[str, str]:
    """A page keeps its place. A new one goes by its name if all the others do, and else last."""
    if old.keys() <= new.keys():
        return new
    by_name = list(old) == sorted(old) and list(new) == sorted(new)
    return dict(sorted((old | new).items())) if by_name else old | new


def read_chapter(path: Path) -> Chapter:
    reads: Any = nbformat.reads
    try:
        notebook = reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the name.") from None
    except Exception:  # nbformat fails in many ways on what is not a notebook
        raise InputError(
            f"{path} is not a notebook. Give a .ipynb file saved by Jupyter."
        ) from None
    stem = readable(path.stem)
    return Chapter(path, notebook, title(notebook) or stem, f"{stem}.html")


def _execute(chapter: Chapter) -> None:
    """In this Python, whichever kernel the notebook names. The notebook's file is not changed."""
    client = NotebookClient(
        chapter.notebook,
        kernel_name="python3",
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
        on_notebook_start=_take_back_interrupts,
        resources={"metadata": {"path": str(chapter.path.parent)}},
    )
    # With no folder to look in, the only kernel is that of the running Python.
    client.create_kernel_manager().kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
    try:
        client.execute(env=os.environ | {EXPORTING: "1"})
    except KeyboardInterrupt:
        client.shutdown_kernel = "immediate"  # with no wait for the cell that is running
        raise
    except (CellExecutionError, DeadKernelError) as error:
        why = (
            f"{error.ename}: {error.evalue}"
            if isinstance(error, CellExecutionError)
            else "Python died"
        )
        raise InputError(
            f"{chapter.path} fails in code cell {client.code_cells_executed} ({why}). Mend the "
            "cell, or give it the tag raises-exception if the error is meant. No page was written."
        ) from None


def _take_back_interrupts(**_: Any) -> None:
    """nbclient takes Ctrl+C for itself, and would report it as a dead kernel."""
    with suppress(ValueError):  # signals belong to the main thread
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _nav(name: str, titles: dict[str, str]) -> str:
    names = list(titles)
    at = names.index(name)
    return (
        f'<nav><a href="{_INDEX}">Contents</a>'
        + "".join(_link(other, titles, "← {}") for other in names[:at][-1:])
        + "".join(_link(other, titles, "{} →") for other in names[at + 1 : at + 2])
        + '<button id="slides">Slides (S)</button></nav>'
    )


def _link(name: str, titles: dict[str, str], pattern: str = "{}") -> str:
    return f'<a href="{quote(name)}">{pattern.format(plain(titles[name]))}</a>'
