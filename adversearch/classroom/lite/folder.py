"""Puts a built site in its folder, where it may replace only what an earlier build wrote."""

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from shutil import copyfile

from adversearch.base.disk import replacing
from adversearch.game import InputError

_MANIFEST = ".adversearch-site.json"  # {"version": 1, "files": {name: digest}}


def check(out: Path, names: Iterable[str]) -> None:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Give --out a folder.")
    written = _written(out)
    for name in names:
        if os.path.lexists(out / name) and not _untouched(out / name, written.get(name)):
            raise InputError(
                f"{out / name} is not as this command wrote it, so it would be lost. "
                "Move it, or choose another folder. Nothing was written."
            )


def publish(site: Path, out: Path) -> None:
    files = sorted(file for file in site.rglob("*") if file.is_file())
    new = {file.relative_to(site).as_posix(): _digest(file) for file in files}
    changed = [name for name in new if not _untouched(out / name, new[name])]
    check(out, changed)
    old = _written(out)
    with replacing(out / name for name in [_MANIFEST, *changed]) as drafts:
        drafts[out / _MANIFEST].write_text(json.dumps({"version": 1, "files": new}), "utf-8")
        for name in changed:
            copyfile(site / name, drafts[out / name])
    ours = {name.casefold() for name in new}  # on some disks, Week1 and week1 are one file
    for name, digest in old.items():
        file = out / name
        inside = file.resolve().is_relative_to(out.resolve())
        if name.casefold() not in ours and inside and _untouched(file, digest):
            file.unlink()
            with suppress(OSError):
                os.removedirs(file.parent)  # as far as they are empty


def others(out: Path) -> list[str]:
    """The files there that no build wrote, except hidden ones such as git's."""
    names = (file.relative_to(out).as_posix() for file in out.rglob("*") if file.is_file())
    return sorted(name for name in set(names) - set(_written(out)) if "/." not in f"/{name}")


def _written(out: Path) -> dict[str, str]:
    try:
        return dict(json.loads((out / _MANIFEST).read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def _untouched(file: Path, digest: str | None) -> bool:
    return file.is_file() and _digest(file) == digest


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
