"""A show is all that the browser needs to step on its own: one picture, and each step's changes."""

import json
from typing import NamedTuple

from adversearch.base.collector import collector_paused
from adversearch.pictures.scene import Mark, Scene
from adversearch.pictures.source import highlighted
from adversearch.pictures.svg import attributes, live_svg
from adversearch.steps.listing import Listing


class Frame(NamedTuple):
    kind: str  # its label
    say: str
    marks: dict[str, Mark]  # the marks as this frame leaves them; a show keeps those that changed
    focus: str = ""  # the key of the target to keep in view
    row: int | None = None
    heading: str = ""  # over the variables
    variables: tuple[tuple[str, str, bool], ...] = ()  # name, value, and whether it just changed


class Show:
    def __init__(self, scene: Scene, listing: Listing, legend: str) -> None:
        self.scene, self.listing, self.legend = scene, listing, legend
        self.frames: list[Frame] = []
        self.events: list[int] = []  # the frames that are not mere lines
        self.jumps: dict[str, int] = {}  # from a target's key to a frame
        self.editable: dict[str, str] = {}  # from a target's key to its text
        self.words: dict[str, str] = {}  # other labels for the "lines" and "edit" buttons
        self.landmarks: list[str] = []  # marks to keep in view with what glows, if they fit
        self._latest: dict[str, Mark] = {}  # each mark that a frame has changed

    def add(self, frame: Frame, *, finer: bool = False) -> None:
        """A `finer` frame, like one of kind "line", shows only when the reader asks for those."""
        if frame.kind != "line" and not finer:
            self.events.append(len(self.frames))
        changed = {
            name: mark
            for name, mark in frame.marks.items()
            if mark != self._latest.get(name, self.scene.marks[name])
        }
        self._latest |= changed
        self.frames.append(frame._replace(marks=changed))

    def scene_at(self, event: int) -> Scene:
        marks = dict(self.scene.marks)
        for frame in self.frames[: self.events[event] + 1]:
            marks |= frame.marks
        return Scene(self.scene.width, self.scene.height, self.scene.description, marks)

    @collector_paused()
    def to_json(self, *, editable: bool = True) -> str:
        """Sentences, rows of variables and changes repeat, so frames refer to them by number."""
        pool: dict[object, int] = {}

        def number(item: object) -> int:
            return pool.setdefault(item, len(pool))

        marks, frames = dict(self.scene.marks), []
        for frame in self.frames:
            changes = []
            for name, mark in frame.marks.items():
                old, new = attributes(marks[name]).items(), attributes(mark).items()
                changes += [number((name, *pair)) for pair in new if pair not in old]
            marks |= frame.marks
            words = map(number, (frame.kind, frame.say, frame.heading))
            frames.append(
                [*words, frame.focus, frame.row, list(map(number, frame.variables)), changes]
            )
        lines = self.listing.lines
        indents = (len(line) - len(line.lstrip()) for line in lines)
        show = {
            "svg": live_svg(self.scene),
            "legend": self.legend,
            "code": list(zip(self.listing.numbers, indents, highlighted(lines), strict=True)),
            "pool": list(pool),
            "frames": frames,
            "events": self.events,
            "jumps": self.jumps,
            "editable": self.editable if editable else {},
            "words": self.words,
            "landmarks": self.landmarks,
        }
        return json.dumps(show, separators=(",", ":"))
