"""Python for the browser: Pyodide from npm, wheels from pip, and the lock file that lists them."""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
from importlib.metadata import PathDistribution, version
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo
from zipfile import Path as ZipPath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from adversearch.game import InputError
from adversearch.solvers import teeko_cache
from adversearch.solvers.teeko_table import solve_teeko

_CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_AS_IN_PYODIDE = ("micropip", "ipython", "jedi")  # later ones may not run there
_AS_INSTALLED = ("anywidget", "ipywidgets")  # to fit their JavaScript, which is copied from here
# With no bound, pip takes a release candidate where that is the only wheel for Pyodide.
_LATEST = ("autograd", "beautifulsoup4", "chess", "networkx", "numpy", "openpyxl", "segno", "tqdm")
_ONLY_JAVASCRIPT = {"jupyterlab-widgets", "widgetsnbextension"}
_KERNEL = ["ipykernel", "piplite", "pyodide-kernel"]
_FIRST = [*_KERNEL, *_AS_IN_PYODIDE, "comm", "anywidget", "adversearch"]
_STARTUP = "adversearch_startup.py"
_NETWORK = "Check the network, and the registry settings of"


def call(command: list[str], folder: Path, failure: str) -> None:
    done = subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    if done.returncode:
        said = "\n".join(f"  {line}" for line in done.stdout.strip().splitlines()[-8:])
        raise InputError(f"{failure} Nothing was written. Its last words were:\n{said}")


def settings() -> dict[str, Any]:
    """For JupyterLite's kernel. Whatever is not loaded first, kernel.py fetches on import."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION as python

    environment = {"PYTHONSTARTUP": f"/lib/python{python}/site-packages/{_STARTUP}"}
    options = {"packages": _FIRST, "env": environment}
    return {"disablePyPIFallback": True, "loadPyodideOptions": options}


def fetch(work: Path, kernel: Path, extra: list[str]) -> set[str]:
    """Fill work/static/pyodide, where JupyterLite looks. Returns the modules that it holds."""
    target = work / "static" / "pyodide"
    target.mkdir(parents=True)
    lock = _pyodide(work, target)
    _download(lock, target, extra)
    for name in _KERNEL:
        (wheel,) = kernel.glob(f"static/pypi/{name.replace('-', '_')}-*.whl")
        shutil.copy(wheel, target)
    _pack(target, "adversearch", _ourselves())
    table = teeko_cache.packed(solve_teeko().tables, small=True)
    _pack(target, teeko_cache.SHIPPED, {f"{teeko_cache.SHIPPED}/{teeko_cache.NAME}": table})

    entries = [_entry(wheel, lock["info"]["python"]) for wheel in sorted(target.glob("*.whl"))]
    lock["packages"] = {entry["name"]: entry for entry in entries}
    for name in _ONLY_JAVASCRIPT:
        (target / lock["packages"].pop(name)["file_name"]).unlink()
    for entry in entries:
        entry["depends"] = [name for name in entry["depends"] if name in lock["packages"]]
    (target / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    return {"pyodide", "js", *(module for entry in entries for module in entry["imports"])}


def _pyodide(work: Path, target: Path) -> Any:
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    if not (npm := shutil.which("npm")):
        raise InputError("Pyodide is fetched with npm, which is missing. Install Node.js.")
    print(f"Fetching Pyodide {PYODIDE_VERSION} with npm", flush=True)
    command = [npm, "pack", f"pyodide@{PYODIDE_VERSION}", "--fetch-retries=0", "--loglevel=error"]
    call(command, work, f"npm could not fetch Pyodide. {_NETWORK} npm.")
    with tarfile.open(work / f"pyodide-{PYODIDE_VERSION}.tgz") as archive:
        for name in (*_CORE, "pyodide-lock.json"):
            member: Any = archive.extractfile(f"package/{name}")
            (target / name).write_bytes(member.read())
    return json.loads((target / "pyodide-lock.json").read_bytes())


def _download(lock: Any, target: Path, extra: list[str]) -> None:
    print("Fetching the packages with pip", flush=True)
    wanted = [f"{name}=={lock['packages'][name]['version']}" for name in _AS_IN_PYODIDE]
    wanted += [f"{name}=={version(name)}" for name in _AS_INSTALLED]
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--retries=1"]
    command += ["--only-binary=:all:", f"--python-version={lock['info']['python']}"]
    command += [f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32"]
    failure = f"pip could not fetch the packages. {_NETWORK} pip."
    failure += " What --with names needs a wheel in pure Python, or for Pyodide." * bool(extra)
    call([*command, f"--dest={target}", "--", *wanted, *_LATEST, *extra], Path.cwd(), failure)


def _ourselves() -> dict[str, bytes]:
    """The code that is running, however it was installed."""
    package = Path(__file__).parents[2]
    files = {
        file.relative_to(package.parent).as_posix(): file.read_bytes()
        for file in sorted(package.rglob("*.*"))
        if file.is_file() and file.suffix not in (".pyc", ".ipynb")
    }
    files[_STARTUP] = b"__import__('adversearch.classroom.lite.kernel', fromlist=['_']).start()"
    return files


def _pack(target: Path, package: str, files: dict[str, bytes]) -> None:
    stem = f"{package}-{version('adversearch')}"
    about = f"Metadata-Version: 2.1\nName: {package}\nVersion: {version('adversearch')}\n"
    files = files | {f"{stem}.dist-info/METADATA": about.encode()}
    with ZipFile(target / f"{stem}-py3-none-any.whl", "w") as wheel:
        for name, content in files.items():
            wheel.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def _entry(wheel: Path, python: str) -> dict[str, Any]:
    there = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
    there |= {"python_full_version": python, "python_version": python.rpartition(".")[0]}
    with ZipFile(wheel) as archive:
        top: list[Any] = list(ZipPath(archive).iterdir())
        about = PathDistribution(next(path for path in top if path.name.endswith(".dist-info")))
        needs = map(Requirement, about.requires or ())
        modules = [path.name.removesuffix(".py") for path in top]
        return {
            "name": canonicalize_name(about.name),
            "version": about.version,
            "file_name": wheel.name,
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
            "install_dir": "site",
            "package_type": "package",
            "imports": list(filter(str.isidentifier, modules)),
            "depends": [
                canonicalize_name(need.name)
                for need in needs
                if not need.marker or need.marker.evaluate(there)
            ],
        }
