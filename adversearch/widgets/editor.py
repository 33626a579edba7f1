"""A payoff table to type in, with an analysis that follows it."""

from collections.abc import Callable
from typing import Any

from adversearch.base.exact import finite, write_number
from adversearch.base.limits import LimitError
from adversearch.base.linear import lettered
from adversearch.game import InputError, brief
from adversearch.matrix.game import MatrixGame, checked
from adversearch.pictures.matrix.table import TablePicture, hue
from adversearch.pictures.svg import image, plain
from adversearch.widgets.explore import html_of
from adversearch.widgets.widget import Panel, button, button_bar, still_html

_MOST_CELLS = 144


def edit(game: MatrixGame, analysis: Callable[[MatrixGame], Any]) -> "Editor":
    """Show the payoffs in boxes, and under them `analysis(game)`, which follows each change."""
    if len(checked(game).players) != 2:
        raise InputError(
            "This is for two players. With more, edit payoffs in adv.step(adv.pure_nash, game)."
        )
    if len(game.cells()) > _MOST_CELLS:
        raise LimitError(f"At most {_MOST_CELLS} cells can be edited. Use game.with_payoff.")
    if not callable(analysis):
        raise InputError(f"Give a function of the game, such as adv.nash, not {brief(analysis)}.")
    return Editor(game, analysis)


class Editor(Panel):
    """`game` is the game as edited, and `result` is what the analysis made of it."""

    def __init__(self, game: MatrixGame, analysis: Callable[[MatrixGame], Any]) -> None:
        self.first, self.analysis = game, analysis
        self._accept(game)
        super().__init__()
        self.html = self.render()

    def _accept(self, game: MatrixGame) -> None:
        result = self.analysis(game)
        self.game, self.result, self._shown = game, result, html_of(result, live=True)
        self._typed: dict[str, str] = {}
        self._unread = ""  # the box that the error is about

    def press(self, key: str, fields: dict[str, str]) -> None:
        if key == "reset":
            return self._accept(self.first)
        self._typed, game = fields, self.game  # what cannot be read stays, to be mended
        arrays = [array.copy() for array in game.payoffs]
        for cell in game.cells():
            for p, who in enumerate(game.players):
                if (text := fields.get(name := f"pay{p}{cell}")) is not None:
                    self._unread, what = name, f"{who}'s payoff at {game.cell_name(cell)}"
                    arrays[p][cell] = finite(text, what, lettered)
        self._unread = ""
        self._accept(MatrixGame(*arrays, actions=game.actions, players=game.players))

    def _box(self, player: int, cell: tuple[int, int]) -> str:
        game, name = self.game, f"pay{player}{cell}"
        text = self._typed.get(name, write_number(game.outcome(cell)[player]))
        label = f"{game.players[player]}'s payoff at {game.cell_name(cell)}"
        return (
            f'<input data-field="{name}" data-enter="update" autocomplete="off" '
            f'aria-label="{plain(label)}" value="{plain(text)}" '
            f'aria-invalid="{str(name == self._unread).lower()}" '
            f'style="color:var(--adv-{hue(player)})">'
        )

    def render(self) -> str:
        (row, column), (rows, columns) = self.game.players, self.game.actions
        corner = (
            f'<span style="color:var(--adv-max)">{plain(row)}</span> \\ '
            f'<span style="color:var(--adv-min)">{plain(column)}</span>'
        )
        lines = [f"<th>{corner}</th>" + "".join(f"<th>{plain(name)}</th>" for name in columns)]
        for i, name in enumerate(rows):
            pairs = (
                f"{self._box(0, (i, j))} , {self._box(1, (i, j))}" for j in range(len(columns))
            )
            cells = "".join(f"<td>{pair}</td>" for pair in pairs)
            lines.append(f"<th>{plain(name)}</th>{cells}")
        table = "".join(f"<tr>{line}</tr>" for line in lines)
        note = '<span class="adv-note">Change a payoff and press Enter.</span>'
        bar = button_bar(button("update", "Update", main=True), button("reset", "Reset"), note)
        return (
            f'<div class="adv-payoffs"><div class="adv-scroll"><table>{table}</table></div>'
            f"<div><div data-problem></div>{bar}</div></div>"
            f'<div class="adv-result">{self._shown}</div>'
        )

    def still(self) -> str:
        table = image(TablePicture(self.game).scene())
        return table + html_of(self.result, live=False) + still_html(None, "", "edit the payoffs")

    def __repr__(self) -> str:
        return f"<Editor of\n{self.game!r}>"
