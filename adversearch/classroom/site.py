"""`adversearch site`: notebooks that run in the browser, as a static JupyterLite site."""

import argparse
import json
import sys
from importlib.util import find_spec
from pathlib import Path
from shutil import copyfile
from tempfile import TemporaryDirectory
from urllib.parse import quote

from jupyter_core.paths import jupyter_path

from adversearch.base.disk import user_path
from adversearch.base.words import listing
from adversearch.classroom.export import Chapter, notebook_paths, read_chapter
from adversearch.classroom.lite import contents, folder, runtime
from adversearch.game import InputError
from adversearch.pictures.svg import plain
from adversearch.widgets.saving import page

_STATIC = Path(runtime.__file__).parent
_APPS = ["notebooks", "tree", "edit"]  # never "repl", which runs the code in a link unasked
_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = [_KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"]
_STORES = ["asyncStorage", "memoryStorageDriver"]  # IndexedDB, unless the browser forbids it
_WITH = "--with adds a package, if it has a wheel in pure Python or for Pyodide."
_INSTALL = 'Install them as you did the course, with the extra: pip install ".[site]"'
# JupyterLite's other pages look for this on the front page.
_ROOT = '<script id="jupyter-config-data" type="application/json">{}</script>'
_ABOUT = (
    "<p>Everything here runs in your browser, with nothing to install. The first chapter that you "
    "open downloads about 20 MB. Your work is kept in this browser alone, and a private window "
    'forgets it: you can download it from <a href="tree/index.html">your files</a>.</p>'
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "notebooks",
        nargs="*",
        type=user_path,
        metavar="NOTEBOOK",
        help="notebooks, or folders of them (default: the course); files that they name go too",
    )
    parser.add_argument(
        "--out", required=True, type=user_path, metavar="DIR", help="where the site goes"
    )
    parser.add_argument(
        "--with",
        dest="packages",
        action="append",
        default=[],
        metavar="PACKAGE",
        help="one more package for the notebooks to import; may be repeated",
    )


def run(options: argparse.Namespace) -> int:
    if not all(map(find_spec, ("jupyterlite_pyodide_kernel", "pip"))):
        raise InputError(f"Building a site needs JupyterLite and pip. {_INSTALL}")
    chapters = contents.named([read_chapter(path) for path in notebook_paths(options.notebooks)])
    folder.check(options.out, ["index.html"])  # the likeliest clash, before any download
    with TemporaryDirectory(prefix="adversearch-") as scratch:
        work, site = Path(scratch), Path(scratch, "site")
        imported = contents.gather(chapters, work / "files")
        extensions = [_extension(name) for name in _EXTENSIONS]
        modules = runtime.fetch(work, extensions[0], options.packages)
        for module in sorted(imported.keys() - modules - sys.stdlib_module_names):
            print(f"  {imported[module]} imports {module}, which the site lacks. {_WITH}")
        print("Building the site", flush=True)
        _build(work, site, extensions)
        (site / "index.html").write_text(_front_page(chapters), "utf-8", "replace")
        folder.publish(site, options.out)
    if others := folder.others(options.out):
        print(f"  {options.out} also holds {listing(others)}, which a host would publish too.")
    print(
        f"Put {options.out} on any static host that has HTTPS. To try it first, run\n"
        f'python -m http.server --bind 127.0.0.1 --directory "{options.out}"'
    )
    return 0


def _extension(name: str) -> Path:
    for place in jupyter_path("labextensions"):
        if Path(place, name, "package.json").is_file():
            return Path(place, name)
    raise InputError(f"The site needs JupyterLab extensions such as {name}. {_INSTALL}")


def _build(work: Path, site: Path, extensions: list[Path]) -> None:
    build = {
        "apps": _APPS,
        "output_dir": str(site),
        "federated_extensions": list(map(str, extensions)),
        "ignore_sys_prefix": True,  # whatever else is installed here stays out
        "ignore_contents": [],
        "no_sourcemaps": True,
    }
    settings = {
        "exposeAppInBrowser": True,
        "enableMemoryStorage": True,
        **{f"{what}StorageDrivers": _STORES for what in ("contents", "settings", "workspaces")},
        "litePluginSettings": {f"{_KERNEL}:kernel": runtime.settings()},
    }
    files = {
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings},
        # work.js saves a chapter, once it is the reader's own, and settles which tab may.
        "notebooks/overrides.json": {
            "@jupyterlab/docmanager-extension:plugin": {
                "autosave": False,
                "lastModifiedCheckMargin": 10**15,
            }
        },
    }
    (work / "notebooks").mkdir()
    for name, content in files.items():
        (work / name).write_text(json.dumps(content), encoding="utf-8")
    runtime.call([sys.executable, "-m", "jupyterlite_core", "build"], work, "JupyterLite failed.")
    for name in "chapter.js", "running.js", "work.js", "chapter.css", "open.html":
        copyfile(_STATIC / name, site / name)
    ours = '<link rel="stylesheet" href="../chapter.css"><script type="module" src="../chapter.js">'
    app = site / "notebooks" / "index.html"
    app.write_text(app.read_text("utf-8").replace("</head>", f"{ours}</script></head>"), "utf-8")
    (site / ".nojekyll").touch()


def _front_page(chapters: dict[str, Chapter]) -> str:
    entries = "".join(
        f'<h3><a href="notebooks/index.html?path={quote(name)}">{plain(chapter.title)}</a></h3>'
        f"<p><small>{plain(' · '.join(contents.sections(chapter)))}</small></p>"
        for name, chapter in chapters.items()
    )
    return page("Contents", f"{_ROOT}<main><h1>Contents</h1>{_ABOUT}{entries}</main>")
