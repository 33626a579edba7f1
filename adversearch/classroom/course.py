"""Giving a learner their own copy of the notebooks, without ever overwriting a file."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

# Beside the copies: {"version": 1, "given": {name: digest of the edition handed out}}.
_MANIFEST = ".adversearch.json"


def notebooks() -> list[Path]:
    """The originals: inside the package once it is installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    folder = package / "notebooks"
    return sorted((folder if folder.is_dir() else package.parent / "notebooks").glob("*.ipynb"))


def copy_course(folder: Path) -> list[str]:
    """Copy the notebooks that `folder` lacks, and return what there is to tell the learner."""
    folder.mkdir(parents=True, exist_ok=True)
    given, copied, news = _read_manifest(folder), 0, []
    for original in notebooks():
        name, content = original.name, original.read_bytes()
        latest = edition(content)
        if _create(folder / name, content):
            given[name], copied = latest, copied + 1
        elif name not in given and edition(_read(folder / name)) == latest:
            given[name] = latest
        elif given.get(name) != latest:
            news.append(
                f"A newer copy of {name} exists. Yours is untouched. "
                "To get the new one, rename yours and run this command again."
            )
    if given != _read_manifest(folder):
        with suppress(OSError):  # it only serves the notice above
            text = json.dumps({"version": 1, "given": given}, indent=1)
            (folder / _MANIFEST).write_text(text, encoding="utf-8")
    if copied:
        return [f"Copied {copied} notebook{'s' * (copied > 1)} into {folder}.", *news]
    return [f"Your notebooks are in {folder}.", *news]


def _create(path: Path, content: bytes) -> bool:
    if path.exists() or path.is_symlink():
        return False
    with path.open("xb") as file:
        try:
            file.write(content)
            file.flush()
        except OSError:
            file.close()
            path.unlink()  # half a notebook would pass for the learner's own next time
            raise
    return True


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def edition(content: bytes) -> str:
    """A digest of the cells' text, so that running a notebook does not make it another edition."""
    try:
        text = ["".join(cell["source"]) for cell in json.loads(content)["cells"]]
    except (ValueError, KeyError, TypeError):
        return ""
    return hashlib.sha256(json.dumps(text).encode()).hexdigest()


def _read_manifest(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads(_read(folder / _MANIFEST))["given"])
    except (ValueError, KeyError, TypeError):
        return {}
