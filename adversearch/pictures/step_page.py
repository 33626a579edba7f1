"""One step of a show as a 16:9 page: its picture, its sentence and its lit line."""

import textwrap
from functools import partial

from matplotlib.figure import Figure

from adversearch.pictures.figure import paint
from adversearch.pictures.show import Show
from adversearch.pictures.styles import COLOURS

_LETTERS = 88  # on a line of the sentence


def step_page(show: Show, name: str, index: int, caption: bool) -> Figure:
    """The picture has the same place on every page, so that only the step changes."""
    frame, page = show.frames[show.events[index]], Figure(figsize=(40 / 3, 7.5), facecolor="white")
    write = partial(page.text, parse_math=False, usetex=False, va="top", size=18)
    write(0.04, 0.965, name, weight="bold", color=COLOURS["max"][0])
    write(0.96, 0.965, f"{index + 1} / {len(show.events)}", ha="right", color=COLOURS["muted"][0])
    bottom = 0.1 if show.listing.lines else 0.03
    if line := textwrap.shorten(show.listing.text(frame.row), 100, placeholder=" …"):
        lit = {"facecolor": COLOURS["glow"][0], "edgecolor": "none"}
        write(0.044, 0.07, line, family="monospace", size=14, bbox=lit)
    if caption:
        longest = max((show.frames[event].say for event in show.events), key=len)
        bottom += 0.045 * len(textwrap.wrap(longest, _LETTERS))
        write(0.04, bottom, textwrap.fill(frame.say, _LETTERS), linespacing=1.3)
    paint(show.scene_at(index), page.add_axes((0.04, bottom + 0.025, 0.92, 0.88 - bottom)))
    return page
