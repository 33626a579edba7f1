"""Runs in the browser, as Python starts there."""

import io
import os
import re
import sys
import sysconfig
from base64 import b64encode
from importlib import import_module, invalidate_caches
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import js
import pyodide_js
from IPython.display import display

import adversearch
from adversearch.classroom.lite.flood import Dam
from adversearch.pictures.scene import Scene
from adversearch.pictures.svg import image, still_svg
from adversearch.widgets.widget import request

_PACKAGES: dict[str, Any] = pyodide_js.lockfile.to_py()["packages"]
_HOME = Path.cwd()  # the folder of the notebooks, wherever a cell may go later
_LOCAL = "Download the notebook, under My work, and run it in JupyterLab."
_INSTALLING = re.compile(r"^(\s*)[%!](?:\S+ -m )?(?:pip3?|conda) +install\b.*")


class _OnDemand:
    """The last finder that an import asks. Pyodide itself sees only the imports in a cell."""

    def find_spec(self, module: str, *_: object) -> Any:
        for name, package in _PACKAGES.items():
            if module in package["imports"] and _install(name):
                return PathFinder.find_spec(module)
        return None


def _install(name: str) -> bool:
    if hasattr(pyodide_js.loadedPackages, name):
        return False
    ask = js.XMLHttpRequest.new()
    ask.open("GET", pyodide_js.lockfileBaseUrl + _PACKAGES[name]["file_name"], False)
    ask.responseType = "arraybuffer"
    try:
        ask.send()
        ZipFile(io.BytesIO(ask.response.to_bytes())).extractall(sysconfig.get_path("purelib"))
    except Exception:
        raise ImportError(f"{name} did not download. Check the network, and try again.") from None
    setattr(pyodide_js.loadedPackages, name, "default channel")
    invalidate_caches()
    return True


def start() -> None:
    shell = sys.modules["IPython"].get_ipython()
    sys.meta_path.append(_OnDemand())
    shell.set_custom_exc((ModuleNotFoundError,), _explain)
    shell.events.register("pre_run_cell", _note_the_notebook)
    vars(import_module("pyodide_kernel.litetransform"))["pip_magic"] = _without_installing
    if "matplotlib" not in _PACKAGES:
        vars(adversearch)["draw"] = draw
    _hold_back_floods(shell)


def _hold_back_floods(shell: Any) -> None:
    kernel = import_module("pyodide_kernel")  # which has yet to make its streams
    write = kernel.LiteStream.write
    dam = Dam(lambda text: write(kernel.stdout_stream, text))
    kernel.LiteStream.write = dam.guarding(write)
    shell.display_pub.publish = dam.guarding(shell.display_pub.publish)
    for event in "pre_execute", "post_execute":  # of a cell, or of a widget's callback
        shell.events.register(event, dam.release)


async def _without_installing(lines: list[str]) -> list[str]:
    """There is no index to install from, and the rest of the cell should still run."""
    said = r"\1print('Nothing is installed here: this site comes with its packages.')"
    return [_INSTALLING.sub(said, line) for line in lines]


def _note_the_notebook(_: object) -> None:
    """Jupyter's server would set this, and typed examples are filed under it."""
    if name := request().get("metadata", {}).get("notebook"):
        os.environ["JPY_SESSION_NAME"] = name


def _explain(shell: Any, _: type, error: ModuleNotFoundError, *__: object, **___: object) -> None:
    advice = _LOCAL
    if (error.name or "").partition(".")[0] in ("matplotlib", "PIL"):
        advice += " Or save a picture of the course's as .svg, which works here."
    said = ModuleNotFoundError(f"This site has no {error.name or 'such module'}. {advice}")
    shell.showtraceback((ModuleNotFoundError, said, None), exception_only=True)


def draw(thing: object, *, ax: object = None) -> "_NoAxes":
    """Show a tree, a small game, a board or a trace. The browser has no matplotlib, so as SVG."""
    from adversearch.pictures.stills import scene_of

    show: Any = display
    show({"text/html": image(scene := scene_of(thing))}, raw=True)
    return _NoAxes(scene)


class _NoAxes:
    """What `draw` returns. All that it can do is `ax.figure.savefig("name.svg")`."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.figure = scene, self

    def savefig(self, path: str | Path, **_: object) -> None:
        if Path(path).suffix.lower() != ".svg":
            raise ModuleNotFoundError(name="matplotlib")
        Path(path).write_text(still_svg(self.scene, themed=False), encoding="utf-8")

    def _ipython_display_(self) -> None:
        """`draw` has shown it."""

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"This site has no matplotlib, and so no axes with .{name}. {_LOCAL}")


def linked() -> object:
    """What a link holds. Its text comes beside the cell's code, never in it."""
    from adversearch.widgets.shared import shown

    return shown(request()["metadata"]["link"])


def print_zipped() -> None:
    """The reader's files, for work.js to offer as a download."""
    zipped = io.BytesIO()
    with ZipFile(zipped, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(_HOME.rglob("*")):
            name = file.relative_to(_HOME)
            if file.is_file() and not any(part.startswith((".", "__")) for part in name.parts):
                archive.write(file, name)
    print(b64encode(zipped.getvalue()).decode(), end="")
