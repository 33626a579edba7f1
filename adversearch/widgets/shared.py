"""A link, with its QR code, that opens one example on a site; and what it opens."""

import os
from typing import Any
from urllib.parse import urlsplit

from adversearch.base.disk import replacing, user_path
from adversearch.base.words import listing
from adversearch.formats import links
from adversearch.game import CHANCE, InputError, brief
from adversearch.games.tree import Tree
from adversearch.matrix.dilemma import dilemma_conditions
from adversearch.matrix.game import MatrixGame
from adversearch.matrix.zero_sum import solve_zero_sum
from adversearch.pictures.svg import plain
from adversearch.textbook import extensive, matrix, search
from adversearch.widgets.cases import cases
from adversearch.widgets.explore import explore
from adversearch.widgets.quiz import Quiz, quiz
from adversearch.widgets.step import step
from adversearch.widgets.widget import Panel

_STEPPED: list[Any] = [
    *(search.minimax, search.alphabeta, search.expectiminimax, search.expectimax, search.maxn),
    *(search.iterative_deepening, search.star1, extensive.normal_form, extensive.subgame_perfect),
    *(matrix.iesds, matrix.pure_nash, matrix.support_enumeration, matrix.is_prisoners_dilemma),
    *(solve_zero_sum, dilemma_conditions),
]
_METHODS = {method.__name__: method for method in _STEPPED}
_READERS: dict[str, Any] = {"tree": Tree, "table": MatrixGame}
_MOST_SCANNED = 1200  # characters: a denser code cannot be scanned from across a room


def link(thing: Any, site: str, *, method: Any = None, **options: Any) -> "Link":
    """A link that opens a tree, a table or a quiz's question on a site made by `adversearch site`.

    A tree or table opens in the stepper of `method`, one of the course's, with these options.
    """
    if isinstance(thing, Quiz):
        if method or options:
            raise InputError("A question has no method. Give its options to adv.quiz.")
        sheet = thing.sheet
        data = {"quiz": [sheet.kind, sheet.student, sheet.number], "options": sheet.options}
        data |= {} if sheet.own is None else _written(sheet.own)
    else:
        data = _written(thing)
        if (method := method or _usual(thing)) not in _STEPPED:
            raise InputError(
                "A link carries no code, so its method is one of the course's: "
                f"{listing((f'adv.{name}' for name in _METHODS), 'or', len(_METHODS))}."
            )
        data |= {"method": method.__name__, "options": _plain(options)}
    url = links.address(site, data)
    _opened(links.unpack(urlsplit(url).fragment)).close()  # so that an error shows here, not there
    return Link(url)


def _names_travel(game: MatrixGame) -> bool:
    try:
        read = MatrixGame.parse(str(game))
    except InputError:
        return False
    return (read.players, read.actions) == (game.players, game.actions)


def _written(game: Any) -> dict[str, Any]:
    if isinstance(game, MatrixGame) and not _names_travel(game):
        raise InputError(
            "A link carries the table as text, from which its names cannot be read back. "
            "Give the players and actions plainer names, without marks such as | or \\."
        )
    for key, kind in _READERS.items():
        if isinstance(game, kind):
            return {key: str(game)}
    raise InputError(
        f"A link carries an adv.Tree, an adv.MatrixGame or an adv.quiz, not {brief(game)}."
    )


def _usual(game: Tree | MatrixGame) -> Any:
    if isinstance(game, MatrixGame):
        return matrix.pure_nash
    if game.keeps_secrets:
        return extensive.subgame_perfect
    if game.tuple_leaves:
        return search.maxn
    chance = any(node.mover == CHANCE for node in game.nodes().values())
    return search.expectiminimax if chance else search.alphabeta


def _plain(options: dict[str, Any]) -> dict[str, Any]:
    for name, value in options.items():
        parts = value if isinstance(value, list | tuple) else [value]
        if not all(isinstance(part, int | float | str) for part in parts):
            raise InputError(f"A link cannot carry {name}={brief(value)}. Give a plain number.")
    return {n: tuple(v) if isinstance(v, list) else v for n, v in options.items()}


def _opened(data: dict[str, Any]) -> Any:
    options = _plain(data.get("options", {}))
    key = next((key for key in _READERS if key in data), None)
    if "quiz" in data:
        return quiz(*data["quiz"], game=key and _READERS[key].parse(data[key]), **options)
    if key is None or data.get("method") not in _METHODS:
        raise InputError("This link names nothing that this site can open.")

    def solve(**boxes: str) -> Any:
        game = _READERS[key].parse(boxes[key])
        return (cases if game.unknowns else step)(_METHODS[data["method"]], game, **options)

    return explore(solve, **{key: data[key]})


class _Refusal(Panel):
    def still(self) -> str:
        return f"<p>{plain(self.problem)}</p>"


def shown(text: str) -> Any:
    """The widget for what follows the # of a link, or one that says what is wrong with it."""
    panel = _Refusal()
    with panel.showing_errors():
        return _opened(links.unpack(text))
    return panel


class Link:
    """`url` is the address. In a notebook it shows as a QR code."""

    def __init__(self, url: str) -> None:
        self.url = url

    def _code(self) -> Any:
        import segno

        if len(self.url) > _MOST_SCANNED:
            raise InputError(
                f"At {len(self.url):,} characters this link is too long for a QR code. Post the "
                "link itself, or choose a smaller example."
            )
        return segno.make_qr(self.url, error="L")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the QR code as .png, .svg or .pdf."""
        file = user_path(path)
        if (ending := file.suffix.lower()) not in (".png", ".svg", ".pdf"):
            raise InputError(f"Give a name that ends in .png, .svg or .pdf, not {brief(path)}.")
        with replacing([file]) as drafts:
            self._code().save(str(drafts[file]), kind=ending[1:], scale=10, light="white")

    def _repr_html_(self) -> str:
        url = plain(self.url)
        try:
            picture = self._code().png_data_uri(scale=10)
            code = f'<img src="{picture}" alt="The QR code of the link below" width="440">'
        except InputError as error:
            code = plain(error)
        return f'<p>{code}</p><p style="overflow-wrap:anywhere"><a href="{url}">{url}</a></p>'

    def __repr__(self) -> str:
        return self.url
