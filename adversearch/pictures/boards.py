"""Pictures of boards, small as nodes of a tree and large to play on.

Each takes a `Board`, which says how it is drawn, or plain rows of one-character cells.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations, product

from adversearch.game import Action, Board, State
from adversearch.games.go import GoBoard
from adversearch.games.grid import GridGame, LinkedBoard, RackBoard, ShapeBoard
from adversearch.pictures.scene import Mark, Point, Scene, around, label, outline
from adversearch.pictures.styles import CHESS_CELLS, LETTERS

# Every piece is the solid figure, painted white or black. U+FE0E stops the pawn being an emoji.
_FIGURES = dict(zip("kqrbnp", ("♚", "♛", "♜", "♝", "♞", "♟\ufe0e"), strict=True))
_LEAST_DISC = 16  # in a smaller cell, as in a node of a tree, a bare cross or ring reads better


def board_marks(
    rows: Sequence[str], left: float, top: float, cell: float, before: Sequence[str] = ()
) -> dict[str, Mark]:
    """The board, its pieces and a winning line. Cells that differ from `before` are lit."""
    board = Board.of(rows)
    if isinstance(board, GoBoard):
        return _go_marks(board, left, top, cell, before)
    discs = isinstance(board, RackBoard | LinkedBoard) and cell >= _LEAST_DISC
    marks = (_disc_marks if discs else _grid_marks)(board, left, top, cell, before)
    if isinstance(board, ShapeBoard) and (shape := board.winning()):
        line = tuple((left + (c + 0.5) * cell, top + (r + 0.5) * cell) for r, c in shape)
        marks["won"] = Mark("line", line, "winning" + "-heavy" * (cell > 30))
    return marks


def _grid_marks(
    board: Board, left: float, top: float, cell: float, before: Sequence[str]
) -> dict[str, Mark]:
    marks, rule = {}, "hash" if isinstance(board, ShapeBoard) and cell > 30 else "grid"
    right, bottom = left + cell * board.width, top + cell * len(board)
    for r in range(1, 0 if board.chess else len(board)):
        marks[f"row{r}"] = Mark("line", ((left, top + r * cell), (right, top + r * cell)), rule)
    for c in range(1, 0 if board.chess else board.width):
        marks[f"col{c}"] = Mark("line", ((left + c * cell, top), (left + c * cell, bottom)), rule)
    now, earlier = board.pieces(), Board.of(before or board).pieces()
    for r in range(len(board)):
        for c in range(board.width):
            x, y = left + (c + 0.5) * cell, top + (r + 0.5) * cell
            changed = now.get((r, c)) != earlier.get((r, c))
            if board.chess:
                shade = "square-latest" if changed else ("square-light", "square-dark")[(r + c) % 2]
                marks[f"square{r}.{c}"] = Mark("polygon", outline(*around(x, y, cell, cell)), shade)
            elif changed:
                marks[f"new{r}.{c}"] = Mark("box", around(x, y, cell * 0.87, cell * 0.87), "latest")
            if (r, c) in now:
                mark = piece_mark(now[r, c], x, y, cell, chess=board.chess)
                marks[f"piece{r}.{c}{mark.kind}"] = mark  # in a show, a name keeps its kind
    return marks


def _disc_marks(
    board: Board, left: float, top: float, cell: float, before: Sequence[str]
) -> dict[str, Mark]:
    """Each disc bears its X or O, so that colour is not all that tells them apart."""
    look = "rack" if isinstance(board, RackBoard) else "linked"
    cells, earlier = "".join(board), "".join(before or board)
    spots = [middle(n, board.width, (left, top), cell) for n in range(len(cells))]
    corner = left + cell * board.width, top + cell * len(board)
    marks = {"board": Mark("box", ((left, top), corner), look)}
    for a, b in combinations(spots, 2) if look == "linked" else ():
        if math.dist(a, b) < 1.5 * cell:
            marks[f"link{len(marks)}"] = Mark("line", (a, b), "edge-unseen")
    size, halo = (cell * share for share in ((0.8, 0.88) if look == "rack" else (0.7, 0.92)))
    for n, ((x, y), piece) in enumerate(zip(spots, cells, strict=True)):
        lit = f"{look}-latest" if piece != earlier[n : n + 1] else "hidden"
        marks[f"new{n}"] = Mark("oval", around(x, y, halo, halo), lit)
        body = f"{look}-{piece if piece in 'XO' else 'empty'}"
        marks[f"disc{n}"] = Mark("oval", around(x, y, size, size), body)
    for n, ((x, y), piece) in enumerate(zip(spots, cells, strict=True)):
        if piece in "XO":
            sign = piece_mark(piece, x, y, cell * 0.55)
            ink = f"on-{piece}" if look == "rack" else "on-disc"
            marks[f"piece{n}{sign.kind}"] = sign._replace(style=ink)
    return marks


def cell_numbers(board: Board, corner: Point, cell: float) -> list[Mark]:
    """Each cell's number, in its top left corner."""
    spots = (middle(n, board.width, corner, cell) for n in range(len(board) * board.width))
    return [
        label(x - cell * 0.34, y - cell * 0.36, "number", str(n)) for n, (x, y) in enumerate(spots)
    ]


def _go_marks(
    board: GoBoard, left: float, top: float, cell: float, before: Sequence[str]
) -> dict[str, Mark]:
    """Stones stand on the crossings, and the latest has a ring. Each point always has its marks."""
    side, earlier = cell * len(board), Board.of(before or board).pieces()
    marks = {"wood": Mark("box", ((left, top), (left + side, top + side)), "wood")}
    xs, ys = ([start + cell * (n + 0.5) for n in range(len(board))] for start in (left, top))
    for n, (x, y) in enumerate(zip(xs, ys, strict=True)):
        marks[f"row{n}"] = Mark("line", ((xs[0], y), (xs[-1], y)), "wood-line")
        marks[f"col{n}"] = Mark("line", ((x, ys[0]), (x, ys[-1])), "wood-line")
    for (r, y), (c, x) in product(enumerate(ys), enumerate(xs)):
        stone = board[r][c] if board[r][c] in "XO" else ""
        ring = f"on-{stone}" if stone and (r, c) not in earlier else "hidden"
        body = f"stone-{stone}" if stone else "hidden"
        marks[f"stone{r}.{c}"] = Mark("oval", around(x, y, cell * 0.9, cell * 0.9), body)
        marks[f"ring{r}.{c}"] = Mark("oval", around(x, y, cell * 0.4, cell * 0.4), ring)
    return marks


def prior_marks(
    game: GridGame, state: State, priors: Mapping[Action, float], corner: Point, cell: float
) -> dict[str, Mark]:
    """On each cell, a disc that grows with the prior of landing there, and that in hundredths."""
    board, shares = Board.of(game.appearance(state).board), defaultdict[int, float](float)
    for move, prior in priors.items():
        for way in game.cells_for(state, move)[:1]:
            shares[way[-1]] += prior
    marks = {}
    for n in range(len(board) * board.width):
        x, y = middle(n, board.width, corner, cell)
        size, percent = cell * (0.3 + 0.6 * math.sqrt(shares[n])), round(100 * shares[n])
        marks[f"prior{n}"] = Mark(
            "oval", around(x, y, size, size), "prior" if percent else "hidden"
        )
        marks[f"percent{n}"] = label(x, y, "wood-text", str(percent or "") * (cell > 20))
    return marks


def middle(number: int, width: int, corner: Point, cell: float) -> Point:
    """Of a cell, numbered row by row on a board of this `width`."""
    return corner[0] + cell * (number % width + 0.5), corner[1] + cell * (number // width + 0.5)


def piece_mark(piece: str, x: float, y: float, cell: float, *, chess: bool = False) -> Mark:
    if chess:
        size = min(CHESS_CELLS, key=lambda known: abs(known - cell))
        style = f"{'white' if piece.isupper() else 'black'}{size}"
        return label(x, y, style, _FIGURES.get(piece.lower(), piece))
    (x0, y0), (x1, y1) = corners = around(x, y, cell * 0.54, cell * 0.54)
    weight = "-heavy" if cell > 30 else ""
    if piece == "X":
        return Mark("line", ((x0, y0), (x1, y1), (x, y), (x1, y0), (x0, y1)), f"max-piece{weight}")
    if piece == "O":
        return Mark("oval", corners, f"min-piece{weight}")
    size = max((size for size in LETTERS if size < cell), default=LETTERS[0])
    return label(x, y, f"letter{size}", piece)


def board_scene(rows: Sequence[str], cell: float = 40, before: Sequence[str] = ()) -> Scene:
    """The board's top left corner is at (4, 4)."""
    board = Board.of(rows)
    width, height = cell * board.width, cell * len(board)
    said = "A board, row by row: " + " / ".join(board)
    scene = Scene(width + 8 + 18 * bool(board.ranks), height + 8 + 18 * bool(board.files), said)
    if not isinstance(board, ShapeBoard):
        scene.box((4, 4), (width + 4, height + 4), "leaf-unseen")
    scene.marks |= board_marks(board, 4, 4, cell, before)
    for index in range(max(board.width, len(board))):
        along = 4 + cell * (index + 0.5)
        for name in board.files[index : index + 1]:
            scene.text(along, height + 15, "small-muted", name)
        for name in board.ranks[index : index + 1]:
            scene.text(width + 14, along, "small-muted", name)
    return scene


def move_marks(
    way: Sequence[int], width: int, corner: Point, cell: float, *, good: bool
) -> list[Mark]:
    """A diamond where the piece lands, and a line from where it stood. A bad move is dashed.

    `way` has the move's cells, numbered row by row on a board of this `width`.
    """
    start, end = way[0], way[-1]
    (x0, y0), (x1, y1) = middle(start, width, corner, cell), middle(end, width, corner, cell)
    reach = cell * (0.22 if good else 0.38)  # both show, if two moves land on one cell
    corners = (x1 - reach, y1), (x1, y1 - reach), (x1 + reach, y1), (x1, y1 + reach)
    diamond = Mark("polygon", corners, "dot2" if good else "edge-reason")  # unlike any piece
    length = math.hypot(x1 - x0, y1 - y0) or 1
    dx, dy = (x1 - x0) / length, (y1 - y0) / length
    leave = cell * 0.3
    arrive = 0 if good else reach / (abs(dx) + abs(dy) or 1)
    ends = (x0 + dx * leave, y0 + dy * leave), (x1 - dx * arrive, y1 - dy * arrive)
    line = "hidden" if start == end else "edge-solution" if good else "edge-reason"
    return [Mark("line", ends, line), diamond]
