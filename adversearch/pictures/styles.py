"""How each kind of mark looks. Both painters read this one table.

The hues are Okabe and Ito's, which colour-blind readers can tell apart, and no meaning rests on
hue alone: each state also has its own dash, weight or shape.
"""

from math import fsum
from typing import NamedTuple

from adversearch.game import MAX, MIN

# name: (light theme, dark theme)
COLOURS = {
    "paper": ("#ffffff", "#161616"),
    "panel": ("#f5f6f7", "#222325"),
    "ink": ("#1a1a1a", "#f0f0f0"),
    "muted": ("#62676d", "#a3a8ae"),
    "faint": ("#9aa0a7", "#70757c"),
    "rule": ("#c9cdd2", "#4b4f55"),
    "max": ("#0072b2", "#56b4e9"),
    "max-tint": ("#cfe7f6", "#15405a"),
    "min": ("#b84e00", "#f09a4a"),
    "min-tint": ("#fde0c5", "#5a3210"),
    "other": ("#007a59", "#3cc79b"),
    "other-tint": ("#cdeee2", "#114636"),
    "leaf": ("#1a1a1a", "#f0f0f0"),
    "leaf-tint": ("#e7e9ec", "#3a3d42"),
    "glow": ("#fcf2a4", "#57500e"),
    "glow-edge": ("#a89400", "#f0e442"),
    "reason": ("#a8327d", "#ee9ccd"),
    "white": ("#ffffff", "#ffffff"),
    "black": ("#111111", "#111111"),
    "square-light": ("#eee6d4", "#cfc7b5"),
    "square-dark": ("#b9a684", "#9c8a6a"),
    "square-latest": ("#e6d54a", "#d4c33c"),
    "wood": ("#e8c583", "#cfab68"),
    "rack": ("#1d5bb8", "#2360ba"),
    "red": ("#d42a20", "#e03c31"),
    "yellow": ("#ffd22e", "#f5c828"),
    "prior": ("#bfe6ff", "#bfe6ff"),
    "reason-tint": ("#fbe7f3", "#47203a"),
}
FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"
SMALL, LARGE = 13, 15  # sizes of text
LEAST_ZOOM = 0.85  # which keeps small text at 11 px


class Style(NamedTuple):
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    dash: tuple[float, ...] = ()
    size: int = 0  # of text
    bold: bool = False
    opacity: float = 1


STYLES = {
    "hidden": Style(),
    "edge-unseen": Style(stroke="faint"),
    "edge-open": Style(stroke="ink", width=2.4),
    "edge-done": Style(stroke="muted", width=1.4),
    "edge-chosen": Style(stroke="ink", width=2.6),
    "edge-solution": Style(stroke="other", width=5.5),
    "edge-cut": Style(stroke="muted", dash=(3, 4)),
    "edge-pruned": Style(stroke="faint", dash=(3, 4)),
    "edge-reason": Style(stroke="reason", width=3.5, dash=(7, 3)),
    "horizon": Style(stroke="other", width=2, dash=(9, 5)),
    "cross": Style(stroke="reason", width=2.6),
    "arrow": Style(fill="reason"),
    "here": Style(fill="glow", stroke="glow-edge", width=1.5),
    "reason": Style(fill="reason-tint", stroke="reason", width=2, dash=(7, 3)),
    "pill-exact": Style(fill="ink"),
    "pill-bound": Style(fill="paper", stroke="ink", dash=(3, 2)),
    "backing": Style(fill="paper"),
    "grid": Style(stroke="faint"),
    "rule": Style(stroke="rule", width=0.6),
    "latest": Style(fill="glow"),
    "wood": Style(fill="wood"),
    "wood-line": Style(stroke="black", width=0.8),
    "wood-text": Style("black", "prior", 2.5, size=12, bold=True),
    "prior": Style("prior", "black", 0.8),
    "stone-X": Style("black", "black"),
    "stone-O": Style("white", "black"),
    "on-X": Style(stroke="white", width=2),
    "on-O": Style(stroke="black", width=2),
    "hash": Style(stroke="muted", width=3),
    "rack": Style(fill="rack"),
    "rack-empty": Style(fill="paper"),
    "rack-X": Style("red", "white", 1.2),
    "rack-O": Style("yellow", "white", 1.2),
    "rack-latest": Style(stroke="white", width=4),
    "linked": Style(fill="wood", opacity=0.25),
    "linked-empty": Style("paper", "faint", 1.2),
    "linked-X": Style(fill="max"),
    "linked-O": Style(fill="min"),
    "linked-latest": Style("glow", "glow-edge", 1.5),
    "on-disc": Style(stroke="paper", width=2.4),
    "number": Style("muted", "paper", 3, size=11),
    "counter": Style("wood", "muted"),
    "counter-offered": Style("wood", "max", 3.5),
    "counter-text": Style(fill="black", size=LARGE),
    "winning": Style(stroke="ink", width=2),
    "winning-heavy": Style(stroke="ink", width=6, opacity=0.8),
    "move-won": Style("other-tint", "other", 3),
    "move-drawn": Style("leaf-tint", "muted"),
    "move-lost": Style("reason-tint", "reason", 2, (4, 3)),
    "move-open": Style("paper", "faint"),
    "text": Style(fill="ink", size=LARGE),
    "text-strong": Style(fill="ink", size=LARGE, bold=True),
    "text-muted": Style(fill="muted", size=LARGE),
    "text-exact": Style(fill="paper", size=LARGE, bold=True),
    "small": Style(fill="ink", size=SMALL),
    "tiny": Style(fill="muted", size=11),
    "small-strong": Style(fill="ink", size=SMALL, bold=True),
    "small-muted": Style(fill="muted", size=SMALL),
}
for _hue in ("max", "min", "other", "leaf"):
    STYLES |= {
        f"{_hue}-unseen": Style("paper", _hue, 1.1),
        f"{_hue}-open": Style("paper", _hue, 3),
        f"{_hue}-done": Style(f"{_hue}-tint", _hue, 1.8),
        f"{_hue}-remembered": Style(f"{_hue}-tint", _hue, 3, (1.5, 3)),
        f"{_hue}-pruned": Style("paper", "muted", 1, (3, 3)),
        f"{_hue}-text": Style(fill=_hue, size=SMALL, bold=True),
        f"{_hue}-link": Style(stroke=_hue, width=2, dash=(5, 4)),
        f"{_hue}-piece": Style(stroke=_hue, width=2),
        f"{_hue}-piece-heavy": Style(stroke=_hue, width=4.5),
    }
CHESS_CELLS = (19, 32, 40, 48)  # the sizes of square that pieces are drawn for
for _n in CHESS_CELLS:
    STYLES[f"white{_n}"] = Style("white", "black", _n / 16 + 0.4, size=_n * 9 // 10)
    STYLES[f"black{_n}"] = Style("black", size=_n * 9 // 10)
LETTERS = (5, 7, 10, 13, 22)  # the sizes of any other piece
STYLES |= {f"letter{n}": Style("ink", size=n, bold=True) for n in LETTERS}
STYLES |= {name: Style(fill=name) for name in COLOURS if name.startswith("square")}
SERIES = 15  # lines of a chart that differ in hue or dash; the first five differ in both
_DASHES = ((), (8, 4), (2, 3), (9, 3, 2, 3), (14, 4))
for _n in range(SERIES):
    _hue = ("max", "min", "other", "reason", "muted")[_n % 5]
    STYLES |= {
        f"series{_n}": Style(stroke=_hue, width=2.4, dash=_DASHES[(_n + _n // 5) % 5]),
        f"band{_n}": Style(fill=_hue, opacity=0.2),
        f"dot{_n}": Style(fill=_hue),
    }
STYLES |= {f"border{n}": STYLES[f"series{n}"]._replace(width=3.5, dash=()) for n in range(5)}


def mover_hue(mover: int) -> str:
    return {MAX: "max", MIN: "min"}.get(mover, "other")


def text_width(text: str, size: int = LARGE) -> float:
    """A generous guess, since the reader's fonts are unknown."""
    return size * fsum(map(_letter_width, text))  # sum() rounds differently from Python 3.12 on


def _letter_width(letter: str) -> float:
    if letter in " .,:;'/()[]ijlft":
        return 0.37
    if letter == "W":
        return 1
    if ord(letter) > 0x2E80:  # East Asian scripts and emoji
        return 1.1
    return 0.9 if letter in "Mmw∞…" else 0.72 if letter.isupper() or letter in "≤≥−+=≈" else 0.62


def palette_css(selector: str, dark: bool) -> str:
    return selector + "{" + "".join(f"--adv-{n}:{pair[dark]};" for n, pair in COLOURS.items()) + "}"


def style_css(name: str) -> str:
    style = STYLES[name]
    rules = {
        "fill": f"var(--adv-{style.fill})" if style.fill else "none",
        "stroke": style.stroke and f"var(--adv-{style.stroke})",
        "stroke-width": style.stroke and style.width,
        "stroke-dasharray": " ".join(map(str, style.dash)),
        "opacity": style.opacity < 1 and style.opacity,
        "paint-order": style.size and style.stroke and "stroke",
        "font-size": style.size and f"{style.size}px",
        "font-weight": style.bold and 700,
    }
    return f".adv .s-{name}{{" + "".join(f"{k}:{v};" for k, v in rules.items() if v) + "}"
