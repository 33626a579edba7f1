"""The payoff table as a picture. A `Look` says what is lit, marked and struck out in it."""

import textwrap
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from adversearch.base.exact import show
from adversearch.base.limits import LimitError
from adversearch.game import shorten
from adversearch.matrix.game import Cell, MatrixGame, size
from adversearch.pictures.scene import Anchor, Mark, Point, Scene, Target, around, label, outline
from adversearch.pictures.styles import text_width

MOST_CELLS = 900
_NOTE_HIGH, _LINE, _WIDEST = 22, 24, 900
_HUES = ("max", "min", "other", "leaf")

Payoff = tuple[int, Cell]  # whose, and where
Move = tuple[int, int]  # a player and an action


@dataclass(frozen=True, kw_only=True)
class Look:
    lit: Collection[Payoff] = ()
    beaten: Collection[Payoff] = ()
    best: Collection[Payoff] = ()  # ringed as best responses
    framed: Collection[Cell] = ()
    struck: Sequence[Move] = ()
    fresh: bool = False  # whether the last of `struck` has only just gone
    notes: Sequence[Mapping[Move, str]] = ()  # for each margin
    working: Sequence[str] = ()  # equations, beside the table


def hue(player: int) -> str:
    return _HUES[min(player, 3)]


class TablePicture:
    """Rows and columns for the first two players, and a block for each choice of any others.

    `margins` head the notes beside the rows and under the columns, as a pair of words each, and
    `notes` is all that they may have to hold. With `single`, only the first payoff is written.
    There is room beside the table for any of the `workings`. Blocks stand side by side
    within the width `room`.
    """

    width: float
    height: float

    def __init__(
        self,
        game: MatrixGame,
        *,
        margins: Sequence[tuple[str, str]] = (),
        notes: Iterable[str] = (),
        single: bool = False,
        workings: Iterable[Sequence[str]] = (),
        room: float = _WIDEST,
    ) -> None:
        if prod(game.shape) > MOST_CELLS:
            raise LimitError(
                f"This {size(game.shape)} table has more than {MOST_CELLS} cells, the most that "
                "can be stepped or drawn. The solvers take it as it is, and so, with two players, "
                'does adv.diagram(game, "best responses").'
            )
        self.game, self.margins = game, margins
        self.shown = range(1 if single else len(game.players))
        self.names = [[shorten(name, 20) for name in names] for names in game.actions]
        self.who = [shorten(name, 20) for name in game.players]
        number = _widest(self._number(p, c) for c in game.cells() for p in self.shown)
        large = game.shape[0] > 9 or game.shape[1] * (number + 26) * len(self.shown) > _WIDEST
        pad, self._comma, self._high = (5, 5, 27) if large else (14, 12, 38)
        self._slot, self._ring = number + pad, min(23, self._high - 7)
        note = _widest(shorten(text, 14) for text in notes)
        self._wide = pad + max(
            (self._slot + self._comma) * len(self.shown), _widest(self.names[1]), note, 44.0
        )
        self._note = 12 + max(note, _widest(right for right, _ in margins))
        self._names = 14 + _widest([*self.names[0], *(under for _, under in margins)])
        self._blocks = self._place_blocks(room)
        self._plain = self._plain_marks()
        if written := [_written(working) for working in workings if working]:
            self._make_room(max(map(len, written)), max(map(_widest, written)))

    def _make_room(self, lines: int, width: float) -> None:
        """For equations: beside the table if they fit there, and otherwise under it."""
        x, y = self.width + 24, max(16, (self.height - _LINE * (lines - 1)) / 2)
        if x + width > _WIDEST + 80:
            x, y = 8, self.height + 16
        for n in range(lines):
            self._plain[f"working{n}"] = label(x, y + _LINE * n, "text", "", "start")
        self.width = max(self.width, x + width + 8)
        self.height = max(self.height, y + _LINE * lines)

    def _number(self, player: int, cell: Cell) -> str:
        return shorten(show(self.game.outcome(cell)[player]), 14)

    def _place_blocks(self, room: float) -> dict[Cell, Point]:
        """The top left corner of each block's payoffs."""
        rows, columns, *more = self.game.shape
        left, top = 10 + text_width(self.who[0]) + self._names, 50 + 22 * bool(more)
        rests = list(product(*map(range, more)))
        width = left + columns * self._wide + len(self.margins) * self._note + 10
        width = max(width, 12 + _widest(map(self._title, rests)), left + text_width(self.who[1]))
        height = top + rows * self._high + len(self.margins) * _NOTE_HIGH + 8
        across = max(1, min(len(rests), int(room // (width + 16))))
        self.width = across * (width + 16) - 16
        self.height = -(-len(rests) // across) * height
        self._inset = (left, top)
        return {
            rest: (left + n % across * (width + 16), top + n // across * height)
            for n, rest in enumerate(rests)
        }

    def _title(self, rest: Cell) -> str:
        return ", ".join(f"{self.who[p]} plays {self.names[p][a]}" for p, a in enumerate(rest, 2))

    def middle(self, cell: Cell) -> Point:
        left, top = self._blocks[cell[2:]]
        return left + (cell[1] + 0.5) * self._wide, top + (cell[0] + 0.5) * self._high

    def _at(self, player: int, cell: Cell) -> Point:
        x, y = self.middle(cell)
        return x + (player - (len(self.shown) - 1) / 2) * (self._slot + self._comma), y

    def _plain_marks(self) -> dict[str, Mark]:
        game, marks = self.game, {}
        for cell in game.cells():
            x, y = self.middle(cell)
            corners = outline(*around(x, y, self._wide, self._high))
            marks[f"shade{cell}"] = Mark("polygon", corners, "hidden")
            marks[f"cell{cell}"] = Mark("polygon", corners, "grid")
            marks[f"frame{cell}"] = Mark(
                "box", around(x, y, self._wide - 5, self._high - 5), "hidden"
            )
            for p in self.shown:
                x, y = self._at(p, cell)
                glow = around(x, y, self._slot + 3, self._ring + 4)
                marks[f"lit{p}{cell}"] = Mark("box", glow, "hidden")
                ring = around(x, y, self._slot - 1, self._ring)
                marks[f"best{p}{cell}"] = Mark("oval" if p == 1 else "box", ring, "hidden")
                marks[f"pay{p}{cell}"] = label(x, y, f"{hue(p)}-text", self._number(p, cell))
                if p:
                    x -= (self._slot + self._comma) / 2 + 1
                    marks[f"comma{p}{cell}"] = label(x, y, "small-muted", ",")
        for rest in self._blocks:
            marks |= self._edges(rest)
        return marks

    def _edges(self, rest: Cell) -> dict[str, Mark]:
        """A block's names, its margins, and the crosses that can strike parts of it out."""
        (left, top), (rows, columns) = self._blocks[rest], self.game.shape[:2]
        right, bottom = left + columns * self._wide, top + rows * self._high
        start = left - self._inset[0] + 6
        marks = {}

        def write(
            name: str, x: float, y: float, style: str, text: str, at: Anchor = "middle"
        ) -> None:
            marks[f"{name}{rest}"] = label(x, y, style, text, at)

        write("who0", start, (top + bottom) / 2, "max-text", self.who[0], "start")
        write("who1", (left + right) / 2, top - 37, "min-text", self.who[1])
        if rest:
            write("title", start, top - 60, "other-text", self._title(rest), "start")
            marks[f"strike{rest}"] = _cross(left, top)
        beside = [right + (k + 0.5) * self._note + 4 for k in range(len(self.margins))]
        under = [bottom + (k + 0.5) * _NOTE_HIGH + 4 for k in range(len(self.margins))]
        for k, words in enumerate(self.margins):
            write(f"margin0.{k}", beside[k], top - 14, "small-muted", words[0])
            write(f"margin1.{k}", left - 9, under[k], "small-muted", words[1], "end")
        for a, name in enumerate(self.names[0]):
            y = top + (a + 0.5) * self._high
            write(f"name0.{a}", left - 9, y, "text", name, "end")
            marks[f"strike0.{a}{rest}"] = _cross(left, y)
            for k, x in enumerate(beside):
                write(f"note{k}.0.{a}", x, y, "small", "")
        for a, name in enumerate(self.names[1]):
            x = left + (a + 0.5) * self._wide
            write(f"name1.{a}", x, top - 15, "text", name)
            marks[f"strike1.{a}{rest}"] = _cross(x, top)
            for k, y in enumerate(under):
                write(f"note{k}.1.{a}", x, y, "small", "")
        return marks

    def changes(self, look: Look) -> dict[str, Mark]:
        """The marks that differ from the plain table's."""
        styles: dict[str, str] = {}
        for order, (player, action) in enumerate(look.struck, 1):
            fresh = look.fresh and order == len(look.struck)
            line = "cross" if fresh else "edge-chosen"
            for rest in self._blocks:
                if player < 2:
                    styles[f"strike{player}.{action}{rest}"] = line
                    styles[f"name{player}.{action}{rest}"] = "text-muted"
                elif rest[player - 2] == action:
                    styles[f"strike{rest}"] = line
            alive = [[action] if p == player else range(n) for p, n in enumerate(self.game.shape)]
            for cell in product(*alive):  # shaded, since a line would run through the numbers
                styles.setdefault(f"shade{cell}", "band3" if fresh else "band4")
                styles |= {f"pay{p}{cell}": "small" for p in self.shown}
        styles |= {f"frame{cell}": "other-done" for cell in look.framed}
        styles |= {f"best{p}{cell}": f"{hue(p)}-piece" for p, cell in look.best}
        for payoffs, style in ((look.lit, "here"), (look.beaten, "reason")):
            for p, cell in payoffs:
                p = p if p in self.shown else 0
                styles |= {f"lit{p}{cell}": style, f"pay{p}{cell}": "text-strong"}
        marks = {name: self._plain[name]._replace(style=style) for name, style in styles.items()}
        for k, notes in enumerate(look.notes):
            for ((player, action), text), rest in product(notes.items(), self._blocks):
                if (name := f"note{k}.{player}.{action}{rest}") in self._plain:
                    marks[name] = self._plain[name]._replace(text=shorten(text, 14))
        for n, line in enumerate(_written(look.working)):
            marks[f"working{n}"] = self._plain[f"working{n}"]._replace(text=line)
        return marks

    def undo(self, names: Iterable[str]) -> dict[str, Mark]:
        return {name: self._plain[name] for name in names}

    def scene(self, look: Look | None = None) -> Scene:
        marks = self._plain | (self.changes(look) if look else {})
        return Scene(self.width, self.height, f"A payoff table. {self.game!r}", marks)

    def payoff_target(self, player: int, cell: Cell) -> Target:
        title = f"{self.game.players[player]}'s payoff at {self.game.cell_name(cell)}"
        return Target(f"pay{player}{cell}", around(*self._at(player, cell), self._slot, 27), title)

    def cell_target(self, cell: Cell) -> Target:
        corners = around(*self.middle(cell), self._wide - 2, self._high - 2)
        return Target(f"cell{cell}", corners, self.game.cell_name(cell))

    def name_target(self, player: int, action: int) -> Target:
        """Of a row or a column, in the first block."""
        left, top = next(iter(self._blocks.values()))
        if player == 0:
            y = top + (action + 0.5) * self._high
            corners = around(left - self._names / 2, y, self._names, self._high - 2)
        else:
            corners = around(left + (action + 0.5) * self._wide, top - 19, self._wide - 4, 36)
        title = f"{self.game.players[player]}'s {self.game.actions[player][action]}"
        return Target(f"name{player}.{action}", corners, title)


def _cross(x: float, y: float) -> Mark:
    stroke = ((x - 4, y - 4), (x + 4, y + 4), (x, y), (x - 4, y + 4), (x + 4, y - 4))
    return Mark("line", stroke, "hidden")


def _written(working: Sequence[str]) -> list[str]:
    lines = [part for line in working for part in textwrap.wrap(line, 80)]
    return lines if len(lines) <= 12 else [*lines[:10], "…", lines[-1]]


def _widest(texts: Iterable[str]) -> float:
    return max(map(text_width, texts), default=0)


def ordinal(n: int) -> str:
    return f"{n}{'th' if 10 < n % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th')}"


def in_turn(struck: Sequence[Move]) -> dict[Move, str]:
    """A note for each removed action, on when it went."""
    return {move: ordinal(n) for n, move in enumerate(struck, 1)}
