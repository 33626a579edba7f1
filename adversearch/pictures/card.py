"""A report card, with its grades and worst blunders, and a network's opinion on its board."""

from adversearch.base.exact import show
from adversearch.game import Board, Game, Number, shorten
from adversearch.games.grid import GridGame
from adversearch.learning.grades import Blunder, Impression, ReportCard
from adversearch.pictures.boards import (
    board_marks,
    board_scene,
    cell_numbers,
    move_marks,
    prior_marks,
)
from adversearch.pictures.scene import Scene
from adversearch.pictures.styles import SMALL, text_width

_ROW, _BAR, _COLUMN, _SIDE, _SLOT = 26, 110, 170, 210, 230
_WORDS: dict[Number, str] = {1: "win", 0: "draw", -1: "loss"}


def card_scene(card: ReportCard) -> Scene:
    names = list(dict.fromkeys(grade.name for grade in card.grades))
    depths = sorted({grade.depth for grade in card.grades if grade.depth})
    left = 28 + max(text_width(shorten(name, 24)) for name in names)
    title = f"How often the move keeps the true value, in {card.positions:,} positions"
    width = max(left + _COLUMN * max(len(depths), 2), 3 * _SLOT, 16 + text_width(title))
    top, last = 76 + _ROW * len(names), card.grades[-1]
    scene = Scene(width, top + 16, repr(card))
    scene.text(8, 14, "text-strong", title, "start")
    for column, depth in enumerate(depths):
        scene.text(left + _COLUMN * column, 42, "small-strong", f"Depth {depth}", "start")
    for row, name in enumerate(names):
        y, hue = 66 + _ROW * row, "max" if row > 1 else "leaf"
        scene.text(8, y, "text", shorten(name, 24), "start")
        for grade in (grade for grade in card.grades if grade.name == name):
            x = left + _COLUMN * (depths.index(grade.depth) if grade.depth else 0)
            scene.box((x, y - 8), (x + _BAR, y + 8), "rule")
            scene.box((x, y - 8), (x + _BAR * grade.kept, y + 8), f"{hue}-done")
            scene.text(x + _BAR + 6, y, "text", f"{grade.kept:.0%}", "start")
            if grade.depth is None:
                scene.text(x + _COLUMN, y, "small-muted", "(no depth to set)", "start")
    who = shorten(last.name, 24) + f" at depth {last.depth}" * bool(last.depth)
    heading = "The worst blunders" if last.blunders else "No blunders"
    scene.text(8, top, "small-strong", f"{heading}: {who}", "start")
    for slot, blunder in enumerate(last.blunders[:3]):
        _blunder(scene, card.game, blunder, 8 + _SLOT * slot, top + 16)
    return scene


def _blunder(scene: Scene, game: Game, blunder: Blunder, x: float, y: float) -> None:
    state, look = blunder.state, game.appearance(blunder.state)
    if look.board:
        y += _board(scene, game, blunder, x, y)
    else:
        scene.text(x, y + 4, "small", shorten(look.name or look.note, 24), "start")
        y += 8
    mover = shorten(game.players[game.to_move(state)], 16)
    scene.text(x, y + 15, "small", f"{mover} to move", "start")
    for line, word, move, value, style in (
        (1, "played", blunder.move, blunder.after, "edge-reason"),
        (2, "better", blunder.better, blunder.before, "edge-solution"),
    ):
        level, name = y + 15 + (SMALL + 6) * line, game.action_label(state, move) or f"move {move}"
        worth = _WORDS.get(value) if game.utility_range == (-1, 1) else None
        scene.line((x, level), (x + 17, level), style)
        words = f"{word} {shorten(name, 12)}: {worth or show(value)}"
        scene.text(x + 23, level, "small", words, "start")
    scene.height = max(scene.height, y + 68)


def _board(scene: Scene, game: Game, blunder: Blunder, x: float, y: float) -> float:
    """Draw the position, with both moves if the game knows their cells, and return its height."""
    board = Board.of(game.appearance(blunder.state).board)
    cell = min(42, _SIDE / max(board.width, len(board)))
    scene.box((x, y), (x + cell * board.width, y + cell * len(board)), "leaf-unseen")
    scene.add(*board_marks(board, x, y, cell).values())
    if isinstance(game, GridGame):
        for move, good in ((blunder.move, False), (blunder.better, True)):
            way = game.cells_for(blunder.state, move)[0]
            scene.add(*move_marks(way, board.width, (x, y), cell, good=good))
        scene.add(*cell_numbers(board, (x, y), cell) if not board.files else ())
    return cell * len(board)


def opinion_scene(opinion: Impression) -> Scene:
    board = Board.of(opinion.game.appearance(opinion.state).board)
    cell = min(52, 330 // len(board))
    scene = board_scene(board, cell)
    scene.marks |= prior_marks(opinion.game, opinion.state, opinion.priors, (4, 4), cell)
    scene.description += f". {opinion}"
    return scene.caption([repr(opinion)], width=max(scene.width, 200))
