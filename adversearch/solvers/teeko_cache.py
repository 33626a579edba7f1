"""Keeps the solved tables in the user's cache folder. Any trouble with it only costs time."""

import hashlib
import os
import sys
import zlib
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from adversearch.base.disk import replacing
from adversearch.base.progress import IN_A_BROWSER
from adversearch.game import InputError
from adversearch.solvers.teeko_solver import Array, sides

HEADER = b"adversearch Teeko tables, format 1\n"  # raise the number whenever the tables change
NAME = "teeko.bin"
SHIPPED = "adversearch_teeko"  # a site's package of that one file, fetched when it is looked for
_DIGEST = hashlib.sha256().digest_size


def cache_file() -> Path:
    if IN_A_BROWSER and (shipped := find_spec(SHIPPED)) and shipped.submodule_search_locations:
        return Path(shipped.submodule_search_locations[0], NAME)
    folder = os.environ.get("XDG_CACHE_HOME", "")
    if not os.path.isabs(folder):  # the XDG standard says to ignore a relative path
        usual = {"darwin": "Library/Caches", "win32": "AppData/Local"}.get(sys.platform, ".cache")
        local = os.environ.get("LOCALAPPDATA") if sys.platform == "win32" else None
        folder = local or str(Path.home() / usual)
    return Path(folder, "adversearch", NAME)


def load() -> list[Array] | None:
    """None if the file is missing, damaged or of another format."""
    try:
        data = cache_file().read_bytes()
    except (OSError, RuntimeError):  # the second means that there is no home folder
        return None
    body, digest = data[:-_DIGEST], data[-_DIGEST:]
    if not body.startswith(HEADER) or hashlib.sha256(body).digest() != digest:
        return None
    shapes = [(len(other.masks), len(mover.shapes)) for mover, other in map(sides, range(9))]
    starts = np.cumsum([rows * columns for rows, columns in shapes[:-1]])
    try:
        parts = np.split(np.frombuffer(_inflated(body[len(HEADER) :]), np.int8), starts)
        return [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]
    except (zlib.error, ValueError):
        return None


def _inflated(data: bytes) -> bytes:
    if not data.startswith(b"\xfd7zXZ"):
        return zlib.decompress(data)
    import lzma

    return lzma.decompress(data)


def packed(tables: list[Array], *, small: bool = False) -> bytes:
    """`small` is for a download: it takes longer, and saves two fifths."""
    data = b"".join(table.tobytes() for table in tables)
    if small:
        import lzma  # not every Python is built with it

        body = HEADER + lzma.compress(data, preset=1)
    else:
        body = HEADER + zlib.compress(data, 1)
    return body + hashlib.sha256(body).digest()


def save(tables: list[Array]) -> None:
    """The file gets its name only once it is whole, so two kernels may write at once."""
    with suppress(OSError, RuntimeError, InputError):
        path = cache_file()
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing([path]) as drafts:
            drafts[path].write_bytes(packed(tables))
