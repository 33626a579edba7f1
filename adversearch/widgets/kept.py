"""What the reader types into `explore`, kept beside the notebook. docs/widgets.md has its form."""

import hashlib
import json
import os
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from adversearch.widgets.widget import request

FOLDER = "typed-examples"
VERSION = 1


class Typed(NamedTuple):
    """The content of one file."""

    notebook: str  # its name, or "" where the front end does not tell
    cell: str  # its id, likewise
    function: str
    samples: dict[str, Any]  # the controls as the cell sets them
    values: dict[str, Any]  # and as the reader left them
    shown: bool  # False once the reader has gone back to the sample
    earlier: list[dict[str, str]]  # by box, texts that others displaced, the latest first


_made: Counter[str] = Counter()  # how many examples each run of a cell has made
_unsaved: dict[Path, Typed] = {}  # these last until the kernel stops


class Kept:
    """One example's file. `trouble` is what the reader should be told about it."""

    def __init__(self, function: str, samples: dict[str, Any], boxes: list[str]) -> None:
        asked, notebook = request(), Path(os.environ.get("JPY_SESSION_NAME", ""))
        # Where nobody could type, as in nbval and `adversearch export`, the samples stand.
        self.live = bool(boxes and asked and asked.get("content", {}).get("allow_stdin", True))
        self.boxes, self.trouble = boxes, ""
        cell = asked.get("metadata", {}).get("cellId", "")
        self.typed = Typed(notebook.name, cell, function, samples, {}, False, [])
        self._blank = self.typed
        if self.live:
            run = asked["header"]["msg_id"]
            _made[run] += 1
            place = [notebook.name, *([cell, _made[run]] if cell else [function, samples])]
            digest = hashlib.sha256(json.dumps(place).encode()).hexdigest()[:12]
            folder = notebook.parent if notebook.is_absolute() else Path.cwd()
            self.file = folder / FOLDER / f"{notebook.stem[:40] or 'notebook'}-{digest}.json"
            self.typed = _unsaved.get(self.file) or self._load() or self.typed
            if self.file in _unsaved and self.typed.shown:
                self.trouble = f"Your text is not saved yet. {_ADVICE}"
        self._seen = self.opening()  # what the controls last held

    def opening(self) -> dict[str, Any]:
        """The values to open with. Where the cell now sets a control differently, the cell wins."""
        typed, samples = self.typed, self._blank.samples
        return {
            name: value
            for name, value in typed.values.items()
            if typed.shown and name in samples and typed.samples.get(name) == samples[name]
        }

    def own(self) -> dict[str, str]:
        """The reader's text, in each box that they changed."""
        typed = self.typed
        return {
            box: text
            for box in self.boxes
            if isinstance(text := typed.values.get(box), str) and text != typed.samples.get(box)
        }

    def earlier(self) -> dict[str, str]:
        """The next of the displaced texts, round and round."""
        own, texts = self.own(), self.typed.earlier
        at = texts.index(own) if own in texts else 0
        fitting = (text for text in texts[at:] + texts[:at] if text.keys() <= set(self.boxes))
        return next((text for text in fitting if text != own), {})

    def keep(self, values: dict[str, Any], *, displacing: bool = False) -> None:
        """Only text that the reader saw in its box, and changed there, is ever let go."""
        if self.live:  # the notebook may be open twice
            self.typed = _unsaved.get(self.file) or _read(self.file) or self.typed
        before, samples, own = self.typed, self._blank.samples, self.own()
        if any(values[box] != samples[box] for box in self.boxes):
            unseen = any(text not in (self._seen.get(b), values[b]) for b, text in own.items())
            displaced = [own] if own and (unseen or displacing) else []
            gone = {n: v for n, v in before.values.items() if n not in samples and type(v) is str}
            displaced += [gone] if gone else []  # the cell no longer has these boxes
            self.typed = self._blank._replace(
                values={name: values[name] for name in samples},
                shown=True,
                earlier=[text for text in displaced if text not in before.earlier] + before.earlier,
            )
        else:
            self.typed = before._replace(shown=False)
        self._seen = values
        by_hand = request().get("header", {}).get("msg_type") == "comm_msg"
        if self.live and by_hand and self.typed != before:
            self._save()

    def set_aside(self) -> None:
        """Open at the sample next time, so that text which never finishes can be mended."""
        if self.typed.shown:
            _unsaved[self.file] = self.typed._replace(shown=False)

    def _load(self) -> Typed | None:
        if not os.path.exists(self.file):
            return self._left_behind()
        if (typed := _read(self.file)) is None:
            self.trouble = (
                f"{FOLDER}/{self.file.name} holds what you typed here, but it is damaged or from "
                "a later release, so this is the sample. If you type, that file is kept as .old."
            )
        return typed

    def _left_behind(self) -> Typed | None:
        """The same example's latest text, from before its notebook or its cell got a new name."""
        here, found = self._blank, []
        with suppress(OSError):
            for file in self.file.parent.glob("*.json"):
                old = _read(file)
                if old and (old.function, old.samples) == (here.function, here.samples):
                    notebook = file.parent.parent / old.notebook
                    if old.notebook == here.notebook:
                        moved = (
                            notebook.is_file() and old.cell.encode() not in notebook.read_bytes()
                        )
                    else:
                        moved = old.cell == here.cell and not notebook.exists()
                    found += [(file.stat().st_mtime, old)] * moved
        return max(found, key=lambda pair: pair[0])[1] if found else None

    def _save(self) -> None:
        file, draft = self.file, self.file.with_suffix(f".{os.getpid()}.draft")
        try:
            file.parent.mkdir(exist_ok=True)
            draft.write_text(json.dumps({"version": VERSION} | self.typed._asdict(), indent=1))
            if file.exists() and _read(file) is None:
                names = (file.with_suffix(f".{number}.old") for number in count(1))
                file.rename(next(name for name in names if not name.exists()))
            draft.replace(file)
        except OSError as error:
            _unsaved[file] = self.typed
            self.trouble = f"Your text cannot be saved in {FOLDER}: {error.strerror}. {_ADVICE}"
            with suppress(OSError):
                draft.unlink()
        else:
            _unsaved.pop(file, None)
            self.trouble = ""


_ADVICE = "It lasts until the kernel stops. To keep it, copy it into the cell."


def _read(file: Path) -> Typed | None:
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        stored = {"earlier": []} | json.loads(file.read_bytes())
        typed = Typed(*(stored[field] for field in Typed._fields))
        types = [type(field) for field in typed]
        if stored["version"] == VERSION and types == [str, str, str, dict, dict, bool, list]:
            texts = (text for boxes in typed.earlier for text in dict.values(boxes))
            return typed if all(type(text) is str for text in texts) else None
    return None
